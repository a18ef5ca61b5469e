"""What clubs have to play for, on hand-written seasons."""

from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from homeadv.models.ratings import rate
from homeadv.models.ratings.matches import as_arrays
from homeadv.models.ratings.second_legs import first_leg_leads
from homeadv.models.ratings.settings import TUNED
from tests.support.league_tables import as_it_stood, country_with, entry, finishing, played


def motivations(tmp_path, rules, matches, **dates):
    results, seasons = as_it_stood(country_with(tmp_path, rules), matches, **dates)
    belief = rate(results, seasons=seasons).now
    return dict(zip(belief.clubs, belief.figures["motivation"], strict=True))


def test_a_club_fighting_for_the_title_has_an_edge_over_one_with_nothing_to_play_for(tmp_path):
    # A and B are level on 18 points with one match left; C can neither catch them nor be caught.
    season = played(
        "A 1-0 B, B 1-0 A, A 1-0 C, B 1-0 C, C 0-1 B, A 1-0 D, D 0-1 A, A 1-0 E, E 0-1 A, "
        "B 1-0 D, D 0-1 B, B 1-0 E, C 1-0 D, D 0-1 C, C 1-0 E, E 0-1 C, D 0-0 E, E 0-0 D, "
        "C 0-0 A, E 0-0 B"
    )

    results, seasons = as_it_stood(country_with(tmp_path, entry("clubs = 5")), season)
    ruled, unruled = rate(results, seasons=seasons), rate(results, seasons={})
    edge = (ruled.forecasts - unruled.forecasts)["p_away"]
    assert edge.iloc[0] == 0
    assert edge.iloc[-2] > 0.1
    # Once the season is over nothing is at stake, so only the ratings matter.
    assert not ruled.now.figures["motivation"].any()


@pytest.mark.parametrize(("third", "champions"), [("B 0-0 A", False), ("B 0-1 A", True)])
def test_champions_ease_off_once_nobody_can_catch_them(tmp_path, third, champions):
    # A lead B by three points or by six, and both have one match left.
    season = played(
        f"A 1-0 B, A 1-0 C, {third}, C 0-1 A, A 1-0 D, B 1-0 C, C 0-1 B, B 1-0 D, C 0-0 D, D 0-0 C"
    )
    motivation = motivations(tmp_path, entry("clubs = 4"), season)
    assert (motivation["A"] < motivation["D"] - 0.1) == champions


def with_a_round_left(order, drawn=()):
    """Each club has beaten those after it twice, and the first has yet to visit the last, and so
    on inwards. The `drawn` pair drew both their matches."""
    last_round = {(order[-1 - at], order[at]) for at in range(len(order) // 2)}
    return [
        (*match[:5], 0, 0) if set(match[3:5]) == set(drawn) else match
        for match in finishing(order)
        if match[3:5] not in last_round
    ]


def test_a_top_division_races_for_continental_places_that_are_not_on_record(tmp_path):
    # Of ten clubs, about three go abroad. C and D are level, and G has nothing within reach.
    season = with_a_round_left("ABCDEFGHIJ", drawn="CD")
    guessed = motivations(tmp_path, entry("clubs = 10"), season)
    assert min(guessed["C"], guessed["D"]) > guessed["G"] + 0.3
    on_record = motivations(tmp_path, entry("clubs = 10; lines = [2]"), season)
    assert on_record["D"] == pytest.approx(on_record["G"], abs=0.1)


def test_a_doomed_club_tries_less_than_a_safe_one(tmp_path):
    rules = entry("clubs = 10; relegated = 3; lines = [2]")
    motivation = motivations(tmp_path, rules, with_a_round_left("ABCDEFGHIJ"))
    assert motivation["J"] == pytest.approx(motivation["E"] - TUNED.doomed_ease_off, abs=0.01)


def knock_out(tmp_path, ties, rules="clubs = 4"):
    """The leads that the home sides take into these matches, which follow a whole season."""
    league = finishing("ABCD")
    after = [
        (*match[:2], date(2021, 5, 10 + day), *match[3:]) for day, match in enumerate(played(ties))
    ]
    results, seasons = as_it_stood(country_with(tmp_path, entry(rules)), league + after)
    matches = as_arrays(results)
    matches = replace(matches, in_table=np.arange(len(matches.day)) < len(league))
    leads = first_leg_leads(matches, seasons).tolist()
    assert not any(leads[: len(league)])
    return leads[len(league) :]


@pytest.mark.parametrize(
    ("ties", "leads"),
    [
        ("D 2-0 A, C 0-1 B, A 3-0 D, B 0-0 C", [0, 0, -2, 1]),
        ("A 2-0 B, B 3-0 A, A 1-0 B", [0, -2, 0]),
        ("A 2-0 B, A 1-0 B", [0, 0]),
        ("A 2-0 B, A 1-0 C, B 1-0 A", [0, 0, 0]),
        # They met at the other ground in the league's last match.
        ("C 1-0 D", [0]),
    ],
)
def test_only_a_second_leg_starts_with_a_lead(tmp_path, ties, leads):
    assert knock_out(tmp_path, ties) == leads


def test_goals_do_not_carry_over_in_a_best_of_three(tmp_path):
    final = '{ kind = "knock-out", decides = "title", rounds = [{ joining = [1, 2], legs = 3 }] }'
    rules = f'clubs = 4; phases = [{{ kind = "round robin" }}, {final}]'
    assert knock_out(tmp_path, "A 2-0 B, B 1-0 A", rules) == [0, 0]
