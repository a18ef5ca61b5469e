"""The European scale, on simulated countries whose true strengths are known."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import pandas as pd
import pytest

from homeadv.commands.support import loading
from homeadv.commands.support.europe import europe_results
from homeadv.commands.support.inputs import Inputs
from homeadv.models.europe import NationalScale, national_scale, rate_europe
from homeadv.models.europe.settings import TUNED
from homeadv.models.ratings import AVERAGE, POINTS_PER_GOAL, rate
from homeadv.results.europe import CupResults

COUNTRIES = np.array(list("abcdefghijkl"))
CLUBS, ENTRANTS = 10, 4
SEASONS = range(2019, 2023)
NATIONAL_SD = 0.15
# The first country plays sixteen times as often as the last.
APPEARANCES = np.geomspace(16, 1, len(COUNTRIES))


@dataclass(frozen=True)
class World:
    cups: CupResults
    scales: list[NationalScale]
    truth: dict[int, np.ndarray]
    """Each season's true ratings, by [country, club]."""


def simulate(seed):
    random = np.random.default_rng(seed)
    shape = len(COUNTRIES), CLUBS
    national = np.linspace(0.9, -0.9, CLUBS)
    offset = random.normal(0, TUNED.country_sd, (len(COUNTRIES), 1))
    lead = random.normal(0, TUNED.lead_sd, offset.shape) * national.clip(0)
    lasting = random.normal(0, TUNED.club_sd, shape)
    matches, truth = [], {}
    for season in SEASONS:
        error = random.normal(0, NATIONAL_SD, shape)
        strength = national + error - error.mean(axis=1, keepdims=True) + offset + lead
        truth[season] = AVERAGE + POINTS_PER_GOAL * (strength - strength.mean())
        matches.append(play(strength + lasting, season, random))
        offset = offset + random.normal(0, TUNED.country_drift, offset.shape)
        renewed = TUNED.club_sd * np.sqrt(1 - TUNED.club_memory**2)
        lasting = TUNED.club_memory * lasting + random.normal(0, renewed, shape)
    cups = CupResults(pd.concat(matches, ignore_index=True))
    return World(cups, [scale_of(country, national) for country in COUNTRIES], truth)


def play(strength, season, random, count=120):
    country = random.choice(len(COUNTRIES), (2, count), p=APPEARANCES / APPEARANCES.sum())
    club = random.integers(ENTRANTS, size=(2, count))
    margin = np.subtract(*strength[country, club]) + 0.35
    total = np.maximum(TUNED.match_sd**2, abs(margin))
    columns = {"league": "cl", "season": season, "neutral": False, "closed_doors": False}
    columns["first_leg_lead"] = 0
    columns["date"] = np.datetime64(f"{season}-09-15", "s") + np.timedelta64(30, "D") * (
        np.arange(count) // 30
    )
    for index, (side, sign) in enumerate((("home", 1), ("away", -1))):
        columns[f"{side}_country"] = COUNTRIES[country[index]]
        columns[f"{side}_code"] = np.char.upper(COUNTRIES[country[index]])
        columns[side] = columns[f"source_{side}"] = club[index].astype(str)
        columns[f"{side}_goals"] = random.poisson((total + sign * margin) / 2)
    return pd.DataFrame(columns)


def scale_of(country, national):
    seasons = np.repeat(SEASONS, CLUBS)
    rows = pd.DataFrame(
        {
            "country": country,
            "club": np.tile(np.arange(CLUBS).astype(str), len(SEASONS)),
            "league": country.upper(),
            "tier": 0,
            "season": seasons,
            "date": np.array([f"{season}-09-01" for season in seasons], "datetime64[s]"),
            "strength": np.tile(national, len(SEASONS)),
            "sd": NATIONAL_SD,
        }
    )
    now, past = rows[-CLUBS:], rows[:-CLUBS]
    return NationalScale(str(country), rows[["club", "date", "strength"]], now, now, past)


@pytest.fixture(scope="module")
def worlds():
    return [(world, rate_europe(world.cups, world.scales)) for world in map(simulate, range(20))]


def covered(table, truth):
    return ((table["low"] <= truth) & (truth <= table["high"])).to_numpy()


def place(table):
    return COUNTRIES.searchsorted(table["country"])


def test_intervals_cover_the_truth_nine_times_in_ten(worlds):
    leagues, seasons, clubs = [], [], []
    for world, europe in worlds:
        now = world.truth[SEASONS[-1]]
        leagues += [covered(europe.leagues, now.mean(axis=1)[place(europe.leagues)])]
        clubs += [covered(europe.clubs, now[place(europe.clubs), europe.clubs["club"].astype(int)])]
        first = europe.seasons[europe.seasons["season"] == SEASONS[0]]
        seasons += [covered(first, world.truth[SEASONS[0]].mean(axis=1)[place(first)])]
    for hits in (leagues, seasons, clubs):
        assert np.concatenate(hits).mean() == pytest.approx(0.9, abs=0.05)


def test_conversions_give_the_clubs_ratings_and_keep_compatriots_in_order(worlds):
    world, europe = worlds[0]
    for scale in world.scales:
        national = AVERAGE + POINTS_PER_GOAL * scale.clubs["strength"]
        rating, sd = europe.conversions[scale.country](national, POINTS_PER_GOAL * NATIONAL_SD)
        clubs = europe.clubs[europe.clubs["country"] == scale.country]
        assert clubs["club"].tolist() == scale.clubs["club"].tolist()
        np.testing.assert_allclose(clubs[["rating", "sd"]].T, [rating, sd])


def test_a_country_that_plays_few_matches_has_a_wider_interval(worlds):
    leagues = worlds[0][1].leagues.set_index("country")
    assert leagues.at["l", "matches"] < leagues.at["a", "matches"]
    assert leagues.at["l", "sd"] > 1.3 * leagues.at["a", "sd"]


def test_finishing_ranges_hold_nine_seasons_in_ten(worlds):
    random, hits = np.random.default_rng(0), []
    for world, europe in worlds:
        luck = random.normal(0, POINTS_PER_GOAL * TUNED.match_sd / 30**0.5, (len(COUNTRIES), CLUBS))
        form, finishes = world.truth[SEASONS[-1]] + luck, europe.finishes
        guest = form[place(finishes), finishes["club"].astype(int)]
        rivals = form[COUNTRIES.searchsorted(finishes["host_country"])]
        position = np.minimum(1 + (rivals > guest[:, None]).sum(axis=1), CLUBS)
        hits.append(((finishes["best"] <= position) & (position <= finishes["worst"])).mean())
    # Whole positions make a range a little wider than it need be.
    assert 0.9 <= np.mean(hits) <= 0.98


def test_among_many_leagues_clubs_are_placed_only_in_the_strongest(worlds, monkeypatch):
    world, europe = worlds[0]
    monkeypatch.setattr("homeadv.models.europe.rate.MOST_HOSTS", 3)
    strongest = europe.finishes[europe.finishes["league"].isin(europe.leagues["league"][:3])]
    found = rate_europe(world.cups, world.scales).finishes
    pd.testing.assert_frame_equal(found, strongest.reset_index(drop=True))


def test_a_forecast_uses_nothing_from_its_own_day_or_later(worlds):
    world, europe = worlds[0]
    day = pd.Timestamp("2021-09-15")
    matches = world.cups.matches.copy()
    matches.loc[matches["date"] >= day, "home_goals"] += 3
    scales = [
        replace(
            one, history=pd.concat([one.history, one.history[:1].assign(date=day, strength=-2.0)])
        )
        for one in world.scales
    ]
    changed = rate_europe(CupResults(matches), scales).forecasts
    so_far = changed["date"] <= day
    assert changed[so_far].equals(europe.forecasts[so_far])
    assert not np.allclose(changed["p_home"][~so_far], europe.forecasts["p_home"][~so_far])


def test_forecasts_beat_base_rates_and_chances_follow_the_gap(worlds):
    europe = worlds[0][1]
    # One world's two hundred matches would be mostly luck.
    scores = pd.concat(one.scores for _, one in worlds).groupby("tuning").mean()
    assert (scores["ours"] < scores["base_rates"] - 0.01).all()
    assert europe.scores["last_season"].tolist() == [2020, 2022]
    behind, level, ahead = europe.chances([-200, 0, 200], neutral=True)
    assert behind == pytest.approx(ahead[::-1])
    assert ahead[0] > europe.chances([0])[0, 0] > level[0] == pytest.approx(level[2])


def test_a_country_with_no_link_stays_off_the_scale(worlds):
    world = worlds[0][0]
    matches = world.cups.matches
    linked = matches[(matches["home_country"] != "c") & (matches["away_country"] != "c")]
    assert rate_europe(CupResults(linked), world.scales[:3]).countries == ("a", "b")
    assert rate_europe(CupResults(linked), world.scales[1:3]) is None
    assert rate_europe(CupResults(), world.scales) is None


def test_matches_against_unrated_clubs_narrow_intervals_that_still_hold(worlds):
    """Only the four countries that play least have ratings."""
    hits, narrowing = [], []
    for world, _ in worlds:
        scales, matches = world.scales[-4:], world.cups.matches
        among = matches[["home_country", "away_country"]].isin(COUNTRIES[-4:]).all(axis=1)
        europe = rate_europe(world.cups, scales)
        if europe is not None:
            alone = rate_europe(CupResults(matches[among]), scales)
            assert europe.forecasts[["date", "home"]].equals(alone.forecasts[["date", "home"]])
            truth = world.truth[SEASONS[-1]].mean(axis=1)[place(europe.leagues)]
            hits.append(covered(europe.leagues, AVERAGE + truth - truth.mean()))
            narrowing.append(europe.leagues["sd"].mean() / alone.leagues["sd"].mean())
    assert np.mean(narrowing) < 0.8
    assert np.concatenate(hits).mean() == pytest.approx(0.9, abs=0.07)


def test_it_learns_that_a_side_ahead_after_the_first_leg_eases_off(worlds):
    world, europe = worlds[0]
    matches = world.cups.matches.copy()
    leading = matches.index % 2 == 0
    matches.loc[leading, "first_leg_lead"] = 2
    matches.loc[leading, "away_goals"] += 1
    change = rate_europe(CupResults(matches), world.scales).forecasts["p_home"]
    change = (change - europe.forecasts["p_home"])[matches["season"] == SEASONS[-1]]
    assert change[::2].mean() < -0.1 < change[1::2].mean()


def test_a_crowded_day_teaches_the_same_in_any_order(worlds):
    world = worlds[0][0]
    matches = world.cups.matches
    matches = matches.assign(date=matches.groupby("season")["date"].transform("min"))
    forwards, backwards = (
        rate_europe(CupResults(rows.sort_values("date", kind="stable")), world.scales).clubs
        for rows in (matches, matches[::-1])
    )
    pd.testing.assert_frame_equal(forwards, backwards)


def test_a_link_to_an_unknown_club_is_named(worlds):
    world = worlds[0][0]
    matches = world.cups.matches.copy()
    matches.loc[0, ["source_home", "home"]] = ["Alba FC", "Alba"]
    (notice,) = rate_europe(CupResults(matches), world.scales).notices
    assert notice.detail == "Alba FC is linked to Alba, which has no results."


def test_the_demos_cup_puts_its_stronger_country_first():
    inputs = Inputs(date(2026, 2, 1), demo=True)
    countries = loading.countries(inputs)
    source, scales = loading.prepare(inputs, countries), []
    for country in countries:
        results = loading.load(source, country, inputs.as_of)
        newest = results.matches[results.matches["season"] == 2025]
        members = {code: sorted(set(rows["home"])) for code, rows in newest.groupby("league")}
        scales.append(national_scale(results, rate(results), members))
    europe = rate_europe(europe_results(inputs, countries), scales)
    assert europe.leagues["league"].iloc[0] == "NL0"
    assert (len(europe.leagues), len(europe.clubs)) == (3, 28)
    assert europe.clubs["sd"].gt(0).all()
