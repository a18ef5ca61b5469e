"""What a match is worth and what a club needs, against sums done in full or by hand."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from itertools import product
from math import prod
from types import SimpleNamespace

import numpy as np
import pytest

from homeadv.models.outlook.ledger import Matches
from homeadv.models.outlook.matches import run_ins
from homeadv.models.outlook.needs import live_prizes, needs
from homeadv.models.outlook.prizes import with_routes
from homeadv.models.outlook.rerank import rerank
from homeadv.models.outlook.runs import Division
from homeadv.models.outlook.season_end import play_to_the_end
from homeadv.models.outlook.swings import swings
from homeadv.models.ratings.forecast import GOALS
from homeadv.reports.outlook_rows import match_rows, stake_rows
from tests.support import real_formats as real
from tests.support.outlooks import (
    FORMATS,
    LAST_ROUND,
    YEAR,
    Scripted,
    Toy,
    day,
    four,
    groups,
    phases,
    random_season,
    round_robin,
    typed,
)

SCORES = {(1, 0): 0.5, (1, 1): 0.3, (0, 2): 0.2}
# B v A, D v C, C v A, D v B and D v A are left.
CLOSE = "A 1-0 B, C 2-1 D, A 0-0 C, B 3-0 D, A 1-2 D, B 1-1 C, C 0-1 B"


@dataclass(frozen=True)
class Dice:
    """A belief, and its sides, by which every match has the chances in SCORES."""

    runs: int = 0

    def draw(self, clubs, runs, rng):
        return Dice(runs)

    def drifted(self, days, rng):
        return self

    def play(self, home, away, rng, neutral=False, carried=None):
        thrown = rng.choice(3, (self.runs, home.shape[-1]), p=list(SCORES.values()))
        return tuple(np.array(list(SCORES), dtype=np.int8).T[:, thrown])


def every_ending(left):
    """Its chance, the scores, and each club's share of the title and of last place."""
    played = [(one[0], one[6], int(one[2]), int(one[4])) for one in CLOSE.split(", ")]
    for scores in product(SCORES, repeat=len(left)):
        totals = {club: np.zeros(3, dtype=int) for club in "ABCD"}
        for home, away, ours, theirs in played + [
            (*pair, *score) for pair, score in zip(left, scores, strict=True)
        ]:
            for club, lead, goals in ((home, ours - theirs, ours), (away, theirs - ours, theirs)):
                totals[club] += (3 * (lead > 0) + (lead == 0), lead, goals)
        rows = [tuple(total) for total in totals.values()]
        shares = [
            [(row == end) / rows.count(end) for row in rows] for end in (max(rows), min(rows))
        ]
        yield prod(SCORES[score] for score in scores), scores, np.array(shares), rows


@pytest.fixture(scope="module")
def close():
    schedule = four(CLOSE).schedule(day(7))
    ending = play_to_the_end({0: schedule.season}, Dice(), 40_000, np.random.default_rng(0))[0]
    left = [("ABCD"[h], "ABCD"[a]) for h, a in zip(schedule.home, schedule.away, strict=True)]
    return ending, list(every_ending(left))


def test_chances_agree_with_counting_every_way_the_season_can_end(close):
    ending, every = close
    exact = sum(chance * shares for chance, _, shares, _ in every)
    assert len(every) == 3**5 and (exact[0] > 0.05).sum() >= 2
    assert np.array(list(ending.chances().values())) == pytest.approx(exact, abs=0.007)


def test_so_do_the_chances_after_each_result_of_each_match(close):
    ending, every = close
    exact = np.zeros((5, 3, 2, 4))
    for chance, scores, shares, _ in every:
        for match, score in enumerate(scores):
            exact[match, list(SCORES).index(score)] += chance / SCORES[score] * shares
    grid = np.zeros((5, len(GOALS), len(GOALS)))
    grid[:, *zip(*SCORES, strict=True)] = list(SCORES.values())
    worths, rng = ending.worths.values(), np.random.default_rng(1)
    found = swings(ending.division, Dice(), worths, np.arange(5), grid, rng).shares
    assert np.ptp(found, axis=1) == pytest.approx(np.ptp(exact, axis=1), abs=0.007)
    assert found == pytest.approx(exact, abs=0.012)


def test_so_does_the_chance_by_points_from_here(close):
    ending, every = close
    taken, won = Counter(), Counter()
    for chance, _, shares, rows in every:
        taken[rows[0][0] - 4] += chance
        won[rows[0][0] - 4] += chance * shares[0, 0]
    found = needs(ending.schedule, ending.finishes, 0, ending.prizes[0], ending.worths["title"])
    assert found.matches == 3 and [step.points for step in found.steps] == sorted(taken)
    for points, chance, share in found.steps:
        assert share == pytest.approx(taken[points], abs=0.01)
        assert chance == pytest.approx(won[points] / taken[points], abs=0.03)
    # With three wins A has 13, and B, who are then beaten once, 10 at most. Seven can fall short,
    # and three matches cannot bring eight.
    assert found.sure == 9


@pytest.mark.parametrize("rules", FORMATS)
@pytest.mark.parametrize("played", [14, 27])
def test_changing_one_score_gives_what_playing_the_runs_with_that_score_would(rules, played):
    division, rng = (
        Division(random_season(rules, 0).schedule(day(played))),
        np.random.default_rng(0),
    )
    runs = division.play([Dice(512)], 0, 512, rng)
    was, (home_goals, away_goals) = runs.matches, rng.integers(4, size=(2, 512), dtype=np.int8)
    changed = Matches(
        was.home, was.away, was.home_goals.copy(), was.away_goals.copy(), was.switched
    )
    changed.home_goals[0], changed.away_goals[0] = home_goals, away_goals
    added = division.add_up(changed)
    ledger = {name: figures + added.get(name, 0) for name, figures in division.so_far.items()}
    afresh = replace(runs, ledger=ledger).finish().place.T
    agreed = (rerank(runs).with_score(0, home_goals, away_goals) == afresh).mean()
    # The quick way reads head-to-head records two clubs at a time, though three may be level.
    assert agreed > 0.97 if "h2h" in rules else agreed == 1


@pytest.mark.parametrize(
    "tie_breaks", ["'goal difference', 'away goals'", "'h2h points', 'h2h goal difference', 'wins'"]
)
def test_simulated_tables_are_ordered_as_real_ones_are(tie_breaks):
    rules, level = f"clubs = 6\ntie_breaks = [{tie_breaks}, 'goals', 'away wins']", 0
    for seed in range(6):
        toy = random_season(rules, seed)
        schedule, rows = toy.schedule(day(28)), toy.table().rows
        real = np.zeros((2, 6, 6), dtype=int)
        for match in toy.matches.itertuples():
            pair = map("ABCDEF".index, (match.home, match.away))
            real[:, *pair] = match.home_goals, match.away_goals
        sides = Scripted(lambda home, away, real=real: real[:, home, away], 1)
        place = Division(schedule).play([sides], 0, 1, np.random.default_rng(0)).finish().place
        assert ["ABCDEF"[club] for club in place[0].argsort()] == [row.club for row in rows]
        level += len({row.points for row in rows}) < 6
    assert level >= 3


@pytest.fixture(scope="module")
def last_round():
    return four(LAST_ROUND).outlook(day(12), listed=typed("B 0-0 A, D 0-0 C", first_day=13))


def test_a_result_that_settles_a_prize_gives_exactly_nought_or_one(last_round):
    match = last_round.clubs["A"].next_match
    leaders, chasers = (match.seen_by(club, match.move(club, "title").after) for club in "AB")
    assert (leaders.win, leaders.draw, chasers.draw, chasers.loss) == (1, 1, 0, 0)
    assert 0 < chasers.win < 1 and leaders.loss + chasers.win == pytest.approx(1)


def test_a_match_moves_only_the_clubs_that_it_can_touch(last_round):
    rows = {(row["home"], row["club"], row["prize"]) for row in stake_rows([last_round])}
    assert rows == {
        ("B", "A", "title"),
        ("B", "B", "title"),
        ("D", "C", "relegation"),
        ("D", "D", "relegation"),
    }


def test_importance_is_how_much_is_expected_to_change_hands(last_round):
    for match in last_round.coming:
        move = match.moves[0]
        expected = np.dot(match.chances, np.abs(np.array(move.after) - move.now))
        assert match.importance == pytest.approx(expected, abs=1e-3)


def test_a_club_cheers_for_whoever_plays_its_rival():
    listed = typed("D 0-0 B, C 0-0 A", first_day=8)
    club = four(CLOSE).outlook(day(7), listed, runs=4000).clubs["B"]
    (cheer,) = club.cheer_for
    assert (club.live, cheer.match.home, cheer.match.away) == ("title", "C", "A")
    assert cheer.side != "C" and cheer.gain == pytest.approx(max(cheer.move.after) - cheer.move.now)


def test_two_seeds_agree_within_a_point_on_every_swing():
    toy, listed = four(CLOSE), typed("D 0-0 B, C 0-0 A", first_day=8)
    one, other = (toy.outlook(day(7), listed, runs=20_480, seed=seed).coming for seed in (1, 2))
    gaps = [
        abs(move.swing - again.move(move.club, move.prize).swing)
        for match, again in zip(one, other, strict=True)
        for move in match.moves
        if move.swing > 0.02
    ]
    assert len(gaps) > 8 and 0 < max(gaps) < 0.01


@pytest.mark.parametrize("rules", [FORMATS[0], FORMATS[4]])
def test_the_three_results_average_to_todays_chance(rules):
    coming = random_season(rules, 0).outlook(day(16), runs=20_480).coming
    moves = [(match, move) for match in coming for move in match.moves]
    assert {move.prize for _, move in moves} >= {"title", "up", "play-offs", "relegation"}
    for match, move in moves:
        assert np.dot(match.chances, move.after) == pytest.approx(move.now, abs=0.01)


def test_an_unknown_ground_favours_neither_club():
    # Whoever won last is a little better, so the clubs change roles while A stays first in the row.
    toy, mirrored = (
        Toy({"T1": "clubs = 2\nmeetings = 21"}, typed(", ".join([pair] * 10)))
        for pair in ("A 2-0 B, B 2-0 A", "B 2-0 A, A 2-0 B")
    )
    row, other = match_rows([toy.outlook(day(21)), mirrored.outlook(day(21))])
    assert row["ground_known"] == "false" and row["home"] == other["home"]
    assert row["p_home"] == pytest.approx(other["p_away"])
    hosts_win = Scripted(lambda home, away: (1, 0), 1000)
    runs = Division(toy.schedule(day(21))).play([hosts_win], 0, 1000, np.random.default_rng(0))
    assert runs.finish().place.mean(axis=0).tolist() == [0.5, 0.5]


def test_a_match_listed_for_neutral_ground_has_no_host():
    schedule = four(CLOSE).schedule(day(7), typed("D 0-0 B", first_day=8).assign(neutral=True))
    assert schedule.ground_known.tolist() == np.isnat(schedule.dates).tolist()


def test_conferences_are_played_through_to_one_champion(tmp_path):
    east, west = real.named(15, "E"), real.named(15, "W")
    rounds = [list(zip(east, west[n:] + west[:n], strict=True)) for n in range(3)]
    rounds += real.side_by_side(real.round_robin(east, 2), real.round_robin(west, 2))[:22]
    played = {2030: real.weekly(rounds, date(2030, 2, 2))}
    season = real.extra_league(tmp_path, "USA", "USA", date(2030, 9, 1), played)[2030]
    drawn = Scripted(lambda home, away: (0, 0), 64)
    rng = np.random.default_rng(0)
    level = Division(season.schedule).play([drawn], 0, 64, rng).finish()
    # A point for each of the 34 matches that is left, those with the other conference included.
    assert (level.earned == 34 - season.met.sum(axis=1)).all()
    chances = play_to_the_end({0: season}, Dice(), 1000, rng)[0].chances()
    assert chances["title"].sum() == pytest.approx(1)
    assert np.bincount(season.conference, chances["play-offs"]) == pytest.approx([9, 9], abs=0.01)
    assert (chances["title"] <= chances["play-offs"] + 1e-3).all()


def test_a_stray_date_far_ahead_is_not_taken_for_the_next_match():
    outlook = four(round_robin("ABCD", 1)).outlook(day(7), typed("B 0-0 A", first_day=60))
    assert len(outlook.coming) == 2


def test_a_place_in_the_top_group_needs_points_before_the_split_only():
    # A has 15 points, B 9, C 6 and D 0. C v B and D v A are left, and B have the better goals.
    text = round_robin("ABCD", 1) + ", B 0-5 A, C 0-1 A, D 0-9 B, D 0-1 C"
    season = Toy({"T1": "clubs = 4\n" + phases(groups(2))}, typed(text)).schedule(day(10)).season
    ending = play_to_the_end({0: season}, Dice(), 2000, np.random.default_rng(0))[0]
    title, top_two = (
        needs(ending.schedule, ending.finishes, 1, prize, ending.worths[prize.key])
        for prize in ending.prizes
    )
    assert (top_two.matches, top_two.sure) == (1, 1)
    assert [step.points for step in top_two.steps] == [0, 1, 3]
    assert (title.matches, title.sure) == (3, None)


def test_a_club_plays_for_a_play_off_place_until_it_is_nearly_sure_of_one():
    prizes = with_routes(random_season(FORMATS[0], 0).seasons()["T1", YEAR], ["up"])
    given = {
        "up": [0.8, 0.26, 0.16, 0],
        "promotion": [0.7, 0.05, 0, 0],
        "play-offs": [0.3, 0.93, 0.54, 0.01],
    }
    live = live_prizes({key: np.array(row) for key, row in given.items()}, prizes)
    assert live == ["up", "up", "play-offs", None]


def test_a_run_in_is_what_the_average_club_would_take_from_it():
    def forecast(homes, aways):
        # A side takes 1 point off A, 1.5 off B and 2 off C at home, and half as many away.
        given = {"A": 1.0, "B": 1.5, "C": 2.0}
        return SimpleNamespace(
            home_points=np.array([given[club] for club in aways]),
            away_points=np.array([given[club] / 2 for club in homes]),
        )

    schedule = Toy({"T1": "clubs = 3"}, typed("A 1-0 B, B 0-0 A, C 2-1 A")).schedule(day(3))
    # A v C, B v C and C v B are left.
    found = run_ins(schedule, (), SimpleNamespace(forecast=forecast)).values()
    assert [one.ease for one in found] == pytest.approx([2, (2 + 1) / 2, (0.5 + 0.75 + 1.5) / 3])
    assert [one.rank for one in found] == [3, 2, 1]
