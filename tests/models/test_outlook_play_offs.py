import numpy as np
import pandas as pd
import pytest

from homeadv.catalogue.phases import Round
from homeadv.models.outlook.knock_outs import Referee
from homeadv.models.outlook.play_offs import Entrants, play_out, promotion_play_off
from homeadv.models.outlook.simulation import as_it_ended
from homeadv.reports.outlook_rows import outlook_rows
from homeadv.seasons.schedule import remaining_schedule
from tests.support.outlooks import (
    YEAR,
    Scripted,
    Toy,
    chances,
    day,
    knock_out,
    phases,
    round_robin,
    typed,
)

RNG = np.random.default_rng(0)
UPPER = "clubs = 4\nmeetings = 1\nrelegated = 1\nrelegation_play_off = 1"
LADDER = "clubs = 5\npromoted = 1\npromotion_play_off = 3\n" + phases(
    knock_out("joining = [3, 4]", "joining = [2]", "from_above = 3"), meetings=1
)
SIX = "clubs = 8\npromoted = 1\npromotion_play_off = 6\n" + phases(
    knock_out("joining = [4, 5, 6, 7], legs = 1", "joining = [2, 3], legs = 1, %s", "legs = 1"),
    meetings=1,
)
FINAL = "clubs = 4\npromoted = 1\npromotion_play_off = 2\n"


def finished(rules, clubs, first=0, runs=1):
    """A division that ended in alphabetical order, three points between neighbours."""
    season = Toy({"T1": rules}, typed(round_robin(clubs, 1))).seasons()["T1", YEAR]
    schedule = remaining_schedule(season)
    return Entrants(schedule, as_it_ended(schedule.clubs, schedule.final, runs), first)


def named(division, flags):
    return "".join(np.array(division.schedule.clubs)[flags[0]])


def winner_is(club, runs=1):
    return Scripted(lambda home, away: (home == club, away == club), runs)


def pyramid(upper=None):
    halves = [typed(upper or round_robin("ABCD", 1)), typed(round_robin("VWXYZ", 1), "T2")]
    return Toy({"T1": UPPER, "T2": LADDER}, pd.concat(halves))


@pytest.mark.parametrize(("winner", "up", "down"), [(2, "", ""), (5, "W", "C"), (7, "Y", "C")])
def test_a_ladder_ends_against_the_club_from_above(winner, up, down):
    upper, lower = finished(UPPER, "ABCD"), finished(LADDER, "VWXYZ", first=4)
    going_up, going_down = promotion_play_off(lower, upper, winner_is(winner), RNG)
    assert (named(lower, going_up.moved), named(upper, going_down.moved)) == (up, down)
    assert (named(lower, going_up.played), named(upper, going_down.played)) == ("WXY", "C")


@pytest.mark.parametrize(
    ("seeding", "semi_finals"), [("reseeded = false", "BE CG"), ("reseeded = true", "BG CE")]
)
def test_the_best_seed_hosts_the_worst(seeding, semi_finals):
    def g_then_the_hosts_win(home, away):
        ties.append(
            " ".join("ABCDEFGH"[h] + "ABCDEFGH"[a] for h, a in zip(*home, *away, strict=True))
        )
        return 1, 2 * (away == 6)

    ties = []
    promotion_play_off(
        finished(SIX % seeding, "ABCDEFGH"), None, Scripted(g_then_the_hosts_win, 1), RNG
    )
    assert ties[:2] == ["DG EF", semi_finals]


@pytest.mark.parametrize(("level", "share"), [("better seed", 1), ("penalties", 0.5)])
def test_two_legs_are_added_up_and_a_level_tie_follows_the_rule(level, share):
    division = finished(
        FINAL + phases(knock_out(f"joining = [2, 3], level = '{level}'"), meetings=1),
        "ABCD",
        runs=4000,
    )
    going_up, _ = promotion_play_off(division, None, Scripted(lambda *_: (2, 0), 4000), RNG)
    assert going_up.moved.mean(axis=0) == pytest.approx([0, share, 1 - share, 0], abs=0.03)


@pytest.mark.parametrize(("gap", "promoted", "played"), [(2, "B", ""), (3, "C", "BC")])
def test_a_big_enough_lead_waives_the_play_off(gap, promoted, played):
    division = finished(FINAL + phases(knock_out("joining = [2, 3]", gap=gap), meetings=1), "ABCD")
    going_up, _ = promotion_play_off(division, None, winner_is(2), RNG)
    assert (named(division, going_up.moved), named(division, going_up.played)) == (promoted, played)


@pytest.mark.parametrize(("gap", "relegated"), [(2, "C"), (3, "B")])
def test_a_play_out_is_held_only_between_close_clubs(gap, relegated):
    rules = "clubs = 4\nrelegated = 1\nrelegation_play_off = 2\n"
    division = finished(
        rules + phases(knock_out("", decides="relegation", gap=gap), meetings=1), "ABCD"
    )
    assert named(division, play_out(division, winner_is(2), RNG).moved) == relegated


def test_a_bracket_that_names_no_play_off_place_of_the_division_above_is_not_played():
    shrunk = finished("clubs = 2\nmeetings = 1\nrelegated = 1", "AB")
    lower = finished(LADDER, "VWXYZ", first=2)
    assert promotion_play_off(lower, shrunk, winner_is(3), RNG) == (None, None)


def test_as_many_go_down_as_come_up():
    found = pyramid().outlooks(day(5)).found
    up, down = chances(found["T2"], "up"), chances(found["T1"], "down")
    assert 1 < sum(up.values()) < 2
    assert sum(down.values()) == pytest.approx(sum(up.values()), abs=1e-3)
    assert all(up[club] >= own for club, own in chances(found["T2"], "promotion").items())


def test_no_overall_chance_is_given_when_an_entrant_is_not_in_the_data():
    alone = Toy({"T1": UPPER}, typed(round_robin("ABCD", 1))).outlook()
    assert "down" not in alone.races
    assert chances(alone, "relegation-play-off") == {"A": 0, "B": 0, "C": 1, "D": 0}
    assert [row["p_down"] for row in outlook_rows([alone])] == [None] * 4


def test_play_offs_stay_open_until_the_next_membership_shows_who_won():
    toy = pyramid()
    in_summer = chances(toy.outlooks().found["T2"], "up")
    assert (in_summer["V"], in_summer["Z"]) == (1, 0)
    assert all(0 < in_summer[club] < 1 for club in "WXY")

    next_season = typed("A 1-0 V, B 1-0 X", season=YEAR + 1, first_day=365)
    later = Toy(toy.rules, pd.concat([toy.matches, next_season])).outlooks(day(370))
    assert chances(later.found["T2"], "up") == {"V": 1, "W": 0, "X": 1, "Y": 0, "Z": 0}


@pytest.mark.parametrize(("legs", "leads"), [(1, [None]), (2, [None, -3]), (3, [None] * 3)])
def test_only_a_second_leg_is_played_with_the_first_legs_lead(legs, leads):
    told = []

    class HostsWinByThree:
        def play(self, home, away, rng, neutral, carried):
            told.append(None if carried is None else carried.item())
            return np.full((1, 1), 3), np.zeros((1, 1), int)

    Referee(HostsWinByThree(), RNG).higher_wins(Round(legs=legs), np.array([0]), np.array([1]))
    assert told == leads
