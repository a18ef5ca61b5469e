from collections import Counter
from datetime import date

import numpy as np
import pandas as pd
import pytest

from homeadv.commands.support import loading
from homeadv.commands.support.inputs import Inputs
from homeadv.demo.schedule import round_robin
from homeadv.demo.simulation import simulate
from homeadv.demo.source import write_source
from homeadv.results.cleaning.phases import OUTSIDE_TABLE
from homeadv.seasons.assembly import league_seasons
from homeadv.seasons.checks import table_notices
from homeadv.seasons.membership import Status, current_membership
from tests.support.catalogue import CATALOGUE

GERMANY, AUSTRIA = (CATALOGUE.choose([name])[0] for name in ("germany", "austria"))


def load(inputs):
    countries = loading.countries(inputs)
    source = loading.prepare(inputs, countries)
    return [loading.load(source, country, inputs.as_of) for country in countries]


@pytest.mark.parametrize("clubs", [2, 5, 10, 21])
def test_every_club_hosts_every_other_once_and_never_plays_twice_in_a_round(clubs):
    games = round_robin(clubs, meetings=2).tolist()
    pairs = [(home, away) for home in range(clubs) for away in range(clubs) if home != away]
    assert sorted((home, away) for _, home, away in games) == pairs
    assert max(Counter((turn, club) for turn, *pair in games for club in pair).values()) == 1


def test_more_seasons_leave_the_earlier_ones_alone():
    short, long = (simulate(GERMANY, range(2020, end), [6, 6]).matches for end in (2022, 2024))
    pd.testing.assert_frame_equal(short, long[long["season"] < 2022])


def test_results_come_as_often_as_their_true_chances_say():
    matches = simulate(AUSTRIA, range(2012, 2022), [30]).matches
    margin = matches["home_goals"] - matches["away_goals"]
    for chance, happened in [(matches["p_home"], margin > 0), (matches["p_draw"], margin == 0)]:
        for half in (chance > chance.median(), chance <= chance.median()):
            assert happened[half].mean() == pytest.approx(chance[half].mean(), abs=0.02)


@pytest.mark.parametrize(("country", "sizes"), [(GERMANY, [6, 5]), (AUSTRIA, [6])])
def test_the_reader_gets_back_what_was_played_and_the_next_round(tmp_path, country, sizes):
    as_of = date(2024, 11, 1)
    simulation = simulate(country, range(2023, 2025), sizes, meetings=4)
    write_source(tmp_path, [simulation], as_of)
    [results] = load(Inputs(as_of, str(tmp_path)))
    columns = ["league", "season", "date", "home", "away", "home_goals", "away_goals"]
    played = simulation.matches[simulation.matches["date"] < np.datetime64(as_of)]
    assert sorted(results.matches[columns].to_numpy().tolist()) == sorted(
        played[columns].to_numpy().tolist()
    )
    assert len(results.fixtures) == sum(size // 2 for size in sizes)


@pytest.mark.parametrize("as_of", ["2027-01-04", "2026-07-21", "2026-07-22", "2040-06-10"])
def test_the_demo_is_sound_and_in_mid_season_on_any_date(as_of):
    for results in load(Inputs(date.fromisoformat(as_of), demo=True)):
        seasons = league_seasons(results, results.country.rulebook)
        for division in current_membership(results, seasons).divisions.values():
            assert division.membership_known
            assert not seasons[division.league, division.season].current.over
            assert not division.overdue
        assert set(results.fixtures["league"]) == set(results.country.codes)
        assert {one.kind for one in (*results.notices, *table_notices(seasons))} <= {OUTSIDE_TABLE}


def test_the_demo_holds_the_awkward_cases():
    norland, sudmark, _ = load(Inputs(date(2027, 1, 4), demo=True))
    now = current_membership(norland, league_seasons(norland, norland.country.rulebook))
    assert Status.LEFT in {club.status for club in now.clubs.values()}
    assert norland.matches.groupby("home")["season"].nunique().min() == 1
    assert 0 < norland.matches["closed_doors"].mean() < 0.25
    assert norland.matches["home_shots"].notna().all()
    assert sudmark.matches["home_shots"].isna().all()
