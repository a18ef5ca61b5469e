from itertools import permutations
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from homeadv.catalogue.phases import Group, RoundRobin, Split
from homeadv.catalogue.rules import Rules, TieBreak
from homeadv.seasons.ordering import Scores, rank

CLUBS = 5
HOME, AWAY = np.array(list(permutations(range(CLUBS), 2))).T


def scores(*matches):
    return Scores(*np.array(matches).T)


def order(rules, *matches, **options):
    return rank(rules, rules.clubs, scores(*matches), **options).order[0].tolist()


def record(club, matches):
    games = [(hg, ag, False) for home, _, hg, ag in matches if home == club]
    games += [(ag, hg, True) for _, away, hg, ag in matches if away == club]
    return {
        "points": sum(3 * (us > them) + (us == them) for us, them, _ in games),
        "goal difference": sum(us - them for us, them, _ in games),
        "goals": sum(us for us, _, _ in games),
        "wins": sum(us > them for us, them, _ in games),
        "away goals": sum(us for us, _, away in games if away),
        "away wins": sum(us > them for us, them, away in games if away),
        "fewer matches": -len(games),
    }


def plain_order(tie_breaks, matches):
    """The same rules, one club and one match at a time."""
    keys = {club: [record(club, matches)["points"]] for club in range(CLUBS)}
    level = {}
    for name in tie_breaks:
        if name.startswith("h2h") and not level:
            level = {club: [c for c in keys if keys[c] == keys[club]] for club in keys}
        for club, key in keys.items():
            among = level[club] if name.startswith("h2h") else keys
            counted = [match for match in matches if match[0] in among and match[1] in among]
            key.append(record(club, counted).get(name.removeprefix("h2h "), 0))
    return sorted(keys, key=lambda club: [-value for value in keys[club]])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    tie_breaks=st.lists(st.sampled_from(get_args(TieBreak)), unique=True),
    seed=st.integers(0, 999),
    played=st.integers(0, len(HOME)),
)
def test_the_order_agrees_with_a_plain_table(tie_breaks, seed, played):
    rng = np.random.default_rng(seed)
    chosen = rng.permutation(len(HOME))[:played]
    results = Scores(HOME[chosen], AWAY[chosen], *rng.integers(0, 3, (2, played)))

    standings = rank(Rules(clubs=CLUBS, tie_breaks=tuple(tie_breaks)), CLUBS, results)

    matches = np.transpose(results.columns).tolist()
    assert standings.order[0].tolist() == plain_order(tie_breaks, matches)
    assert standings.points[0].tolist() == [record(c, matches)["points"] for c in range(CLUBS)]


# Clubs 0 and 1 have three points each: 0 has the better goal difference, and 1 won their match.
ONE_MEETING = ((0, 2, 5, 0), (1, 0, 1, 0))


@pytest.mark.parametrize(
    ("when", "meetings", "finished", "leader"),
    [
        ("always", 2, False, 1),
        ("once all have met", 2, False, 0),
        ("once all have met", 1, False, 1),
        ("at the end", 1, False, 0),
        ("at the end", 1, True, 1),
    ],
)
def test_head_to_head_waits_as_long_as_the_rules_say(when, meetings, finished, leader):
    tie_breaks = ("h2h points", "goal difference")
    rules = Rules(clubs=3, phases=(RoundRobin(meetings),), tie_breaks=tie_breaks, head_to_head=when)
    assert order(rules, *ONE_MEETING, finished=finished)[0] == leader


def test_two_points_for_a_win_lets_three_draws_beat_a_win():
    matches = ((0, 2, 1, 0), (1, 2, 0, 0), (1, 3, 0, 0), (3, 1, 0, 0))
    assert order(Rules(clubs=4), *matches)[0] == 0
    assert order(Rules(clubs=4, win=2), *matches)[0] == 1


def test_points_per_game_applies_only_once_the_season_is_over():
    rules = Rules(clubs=3, points_per_game=True)
    matches = ((0, 2, 1, 0), (0, 2, 0, 0), (1, 2, 1, 0))
    assert order(rules, *matches, finished=False) == [0, 1, 2]
    assert order(rules, *matches, finished=True) == [1, 0, 2]


@pytest.mark.parametrize(("halved", "points"), [("up", [5, 6]), ("down", [4, 6]), (None, [9, 9])])
def test_a_split_halves_points_and_keeps_the_groups_apart(halved, points):
    groups = (Group("Top", 2, 1, halved), Group("Bottom", 2, 3))
    rules = Rules(clubs=4, phases=(RoundRobin(1), Split(groups)))
    regular = [(a, b, 1, 0) for a, b in permutations(range(4), 2) if a < b]
    later = [(1, 0, 1, 0), *[(3, 2, 9, 0)] * 3]

    final = rank(rules, 4, scores(*regular, *later), split=rank(rules, 4, scores(*regular)))

    assert final.points[0].tolist() == [*points, 3, 9]
    assert final.order[0, 2:].tolist() == [3, 2]


def test_a_club_whose_points_were_rounded_up_loses_a_tie():
    groups = (Group("All", 2, 1, "up"),)
    rules = Rules(
        clubs=2, phases=(RoundRobin(1), Split(groups)), tie_breaks=("rounding", "goal difference")
    )
    regular, later = [(0, 1, 5, 0)], [(0, 1, 0, 0)]
    bonus = np.array([0, -4])  # three points against four: both halve to two

    split = rank(rules, 2, scores(*regular), bonus)
    final = rank(rules, 2, scores(*regular, *later), bonus, split=split)

    assert final.points[0].tolist() == [3, 3]
    assert final.order[0].tolist() == [1, 0]


def test_lots_settle_only_a_complete_tie():
    matches = ((0, 2, 1, 0), (1, 2, 1, 0))
    assert order(Rules(clubs=3), *matches) == [0, 1, 2]
    assert order(Rules(clubs=3), *matches, lots=np.arange(3)) == [1, 0, 2]


def test_huge_scores_under_many_tie_breaks_do_not_overflow():
    rules = Rules(clubs=3, tie_breaks=("goals", "goal difference", "away goals", "h2h goals") * 3)
    assert order(rules, (0, 2, 900, 0), (0, 1, 0, 0), (2, 1, 0, 999)) == [1, 0, 2]
