import pickle
from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from homeadv.models.evaluation.scoring import outcomes
from homeadv.models.ratings import POINTS_PER_GOAL, rate
from homeadv.models.ratings.forecast import GOALS, USUAL_PACE, forecast
from homeadv.models.ratings.settings import TUNED
from tests.support.true_strengths import simulate

RUNS = 40_000


@pytest.fixture(scope="module")
def belief():
    return pickle.loads(pickle.dumps(rate(simulate(0)[0]).now))


@pytest.fixture(scope="module")
def top(belief):
    return belief.table().query("league == 'L1'").index.tolist()


def test_chances_and_goals_by_hand():
    # The margin's sd is 2, so a win needs a quarter of one below the mean, and a loss three.
    variance = 4 - TUNED.goal_variance * USUAL_PACE
    ahead = forecast([1.0], USUAL_PACE, variance, draw_width=0.5)
    assert ahead.chances[0] == pytest.approx([0.5987, 0.1747, 0.2266], abs=1e-4)
    assert (ahead.home_goals[0], ahead.away_goals[0]) == pytest.approx((1.8695, 0.8695), abs=1e-4)
    assert ahead.home_points[0] == pytest.approx(3 * 0.5987 + 0.1747, abs=1e-3)


def test_the_same_gap_makes_a_wider_margin_where_goals_are_many():
    ahead = forecast(1.0, [1.8, USUAL_PACE, 3.6], 0.0, 0.5)
    few, usual, many = ahead.home_goals - ahead.away_goals
    assert few < usual == pytest.approx(1)
    assert 1.05 < many < 3.6 / USUAL_PACE


@settings(derandomize=True, deadline=None, database=None)
@given(st.floats(-8, 8), st.floats(0, 9), st.floats(0, 1), st.floats(0.1, 1))
def test_scorelines_add_up_to_the_chances(margin, pace, variance, draw_width):
    ahead = forecast([margin], pace, variance, draw_width)
    grid = ahead.scorelines()[0]
    assert grid.min() >= 0
    sums = [np.tril(grid, -1).sum(), np.trace(grid), np.triu(grid, 1).sum()]
    assert sums == pytest.approx(ahead.chances[0], abs=1e-12)
    assert grid.sum() == pytest.approx(1)


def test_scorelines_average_about_the_expected_goals(belief, top):
    ahead = belief.forecast(top, top[::-1])
    grid = ahead.scorelines()
    assert grid.sum(axis=2) @ GOALS == pytest.approx(ahead.home_goals, abs=0.08)
    assert grid.sum(axis=1) @ GOALS == pytest.approx(ahead.away_goals, abs=0.08)


def test_neutral_ground_is_fair_and_gaps_are_in_goals(belief, top):
    there, back = (
        belief.forecast(*pair, neutral=True) for pair in [(top, top[::-1]), (top[::-1], top)]
    )
    assert there.p_home == pytest.approx(back.p_away)
    rating = belief.table().loc[top, "rating"].to_numpy()
    gaps = rating - rating[::-1]
    assert there.home_goals - there.away_goals == pytest.approx(gaps / POINTS_PER_GOAL, rel=0.06)
    assert belief.forecast_by_gap(gaps, neutral=True).p_home == pytest.approx(
        there.p_home, abs=0.03
    )
    assert (belief.forecast(top, top[::-1]).p_home > there.p_home).all()


@pytest.mark.parametrize("neutral", [False, True])
@pytest.mark.parametrize("per_run", [False, True])
def test_simulated_matches_agree_with_the_forecasts(belief, top, neutral, per_run):
    random = np.random.default_rng(0)
    home, away = np.arange(len(top)), np.arange(len(top))[::-1]
    pairs = (np.tile(side, (RUNS, 1)) if per_run else side for side in (home, away))
    home_goals, away_goals = belief.draw(top, RUNS, random).play(*pairs, random, neutral)
    ahead = belief.forecast(top, top[::-1], neutral)
    assert outcomes(home_goals, away_goals).mean(axis=0) == pytest.approx(ahead.chances, abs=0.012)
    assert home_goals.mean(axis=0) == pytest.approx(ahead.home_goals, abs=0.1)


def test_drawn_strengths_drift_as_the_filter_does(top):
    results = simulate(0)[0]
    start, end = date(2020, 5, 1), date(2020, 11, 17)
    before, random = rate(results, [start, end]).before, np.random.default_rng(0)
    drawn = before[start].draw(top, RUNS, random).drifted(50, random).drifted(150, random)
    gaps = np.diff(drawn.lasting + drawn.form, axis=1)
    rating = before[end].table().loc[top, "rating"]
    assert gaps.mean(axis=0) == pytest.approx(np.diff(rating) / POINTS_PER_GOAL, abs=0.01)
    direct = before[end].draw(top, RUNS, random)
    assert gaps.std(axis=0) == pytest.approx(
        np.diff(direct.lasting + direct.form).std(axis=0), rel=0.03
    )


def test_the_chance_of_being_better_is_that_of_the_draws(belief, top):
    drawn = belief.draw(top, RUNS, np.random.default_rng(0), blind_spot=0)
    share = (np.diff(drawn.lasting + drawn.form, axis=1) < 0).mean(axis=0)
    assert belief.chance_better(top[:-1], top[1:]) == pytest.approx(share, abs=0.01)
    assert belief.chance_better(top[:1], top[:1]) == pytest.approx([0.5])


def test_a_season_is_played_with_more_doubt_than_a_rating_has(belief, top):
    random = np.random.default_rng(0)
    narrow, wide = (belief.draw(top, RUNS, random, blind_spot=sd) for sd in (0, 0.3))
    added = (wide.lasting + wide.form).var(axis=0) - (narrow.lasting + narrow.form).var(axis=0)
    assert added == pytest.approx(0.3**2, rel=0.1)


def test_hardest_to_visit_is_about_what_the_division_takes_at_each_ground(belief, top):
    grounds = belief.hardest_to_visit(top, np.zeros(len(top)), 0.05)
    taken = [belief.forecast([host] * len(top), top).away_points.mean() for host in grounds.index]
    assert grounds["visitor_points"].to_numpy() == pytest.approx(taken, abs=0.08)
    assert grounds["visitor_points"].is_monotonic_increasing
    assert grounds.eval("low < visitor_points < high").all()


def test_a_ground_with_a_bigger_home_boost_is_harder_by_about_half_of_it(belief, top):
    middling, boosts = top[7], 0.2 * (np.arange(len(top)) == 7)
    usual, boosted = (belief.hardest_to_visit(top, own, 0.05) for own in (0 * boosts, boosts))
    change = (boosted - usual).loc[middling, "visitor_points"]
    assert change == pytest.approx(-0.1, abs=0.015)


def test_a_new_season_widens_an_interval_once_and_an_old_one_changes_nothing(belief, top):
    promoted = belief.table().query("league == 'L2'").index[0]
    moved = belief.with_members("L1", 2020, [promoted])
    was, now = (one.table().loc[promoted] for one in (belief, moved))
    assert (now["league"], now["season"], now["rating"]) == ("L1", 2020, was["rating"])
    assert now["sd"] > was["sd"]
    for league, season in (("L1", 2020), ("L2", 2019)):
        assert moved.with_members(league, season, [promoted]).table().equals(moved.table())


def test_a_side_that_carries_a_lead_into_a_second_leg_eases_off(belief, top):
    random = np.random.default_rng(0)
    sides, pair = belief.draw(top, RUNS, random), (np.array([6]), np.array([7]))
    level, leading = (
        np.subtract(*sides.play(*pair, random, carried=np.full((RUNS, 1), lead))).mean()
        for lead in (0, 2)
    )
    assert level - leading == pytest.approx(2 * TUNED.first_leg_ease, abs=0.05)
