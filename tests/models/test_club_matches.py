"""Clubs' matches beside what was expected, against hand-worked cases."""

import numpy as np
import pandas as pd
import pytest

from homeadv.reports.club import matches, past
from homeadv.results.matches import SHARED_COLUMNS, Club, as_match_table
from tests.support.league_tables import played


def sides_of(results, p_home=0.5, **columns):
    """Unless told otherwise, every match was forecast as 50% home win, 25% draw, 25% away win."""
    rows = pd.DataFrame(played(results), columns=[*SHARED_COLUMNS, "home_goals", "away_goals"])
    table = as_match_table(rows.assign(**columns))
    chances = {"p_home": p_home, "p_draw": 0.25, "p_away": 0.75 - np.asarray(p_home)}
    return matches.club_matches(table, pd.DataFrame(chances, index=table.index))


def test_the_latest_results_are_seen_from_each_clubs_side_newest_first():
    latest = matches.latest(sides_of("A 2-1 B, B 0-0 A"))
    seen = [(one.letter, one.scored, one.conceded, one.at_home, one.p_win) for one in latest["B"]]
    assert seen == [("D", 0, 0, True, 0.5), ("L", 1, 2, False, 0.25)]


def test_a_bogey_team_is_sought_among_every_opponent_and_must_stand_out_among_them():
    drawn = [f"{club} 1-1 A" for club in "CDEFGHIJK" for _ in range(9)]
    bogey = matches.bogeys(sides_of(",".join([*drawn, *["B 1-0 A"] * 8, "Z 9-0 A"])))["A"]
    assert (bogey.opponent, bogey.played, bogey.points, bogey.expected) == ("B", 8, 0, 8)
    # No points from an expected 8, with variance 8 × 1.5, is 2.31 standard deviations short.
    assert bogey.beyond_luck == pytest.approx(0.98954**10, abs=1e-4)


def test_upsets_are_wins_on_the_pitch_as_the_underdog_least_likely_first():
    sides = sides_of(
        "A 1-0 B, A 1-0 C, A 1-0 D, A 1-1 E, A 3-0 F",
        p_home=[0.25, 0.1, 0.5, 0.05, 0.05],
        awarded=[False] * 4 + [True],
    )
    assert [one.opponent for one in matches.biggest_upsets(sides)["A"]] == ["C", "B"]


def test_an_old_name_is_one_that_was_dropped_and_is_more_than_a_short_spelling():
    sides = sides_of(
        "Ebbsfleet 1-0 Boston, Ebbsfleet 1-0 Boston",
        season=[2006, 2007],
        source_home=["Gravesend", "Ebbsfleet"],
        source_away=["Boston Utd", "Boston"],
    )
    clubs = {key: Club(key, f"{key} United", key) for key in ("Ebbsfleet", "Boston")}
    assert past.old_names(sides, clubs) == {"Ebbsfleet": [("Gravesend", 2006)]}


def test_a_uefa_name_is_mentioned_only_if_it_is_nothing_like_the_clubs_own():
    fcsb, lyon = (Club(name, name, name.lower()) for name in ("FCSB", "Lyon"))
    assert past.unlike_names(["FC Steaua Bucureşti", "FCSB"], fcsb) == ["FC Steaua Bucureşti"]
    assert past.unlike_names(["Olympique Lyonnais"], lyon) == []
