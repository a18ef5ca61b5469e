from datetime import date

import pytest

from homeadv.seasons.checks import table_notices
from tests.support.league_tables import as_it_stood, country_with, entry, finishing, played
from tests.support.outlooks import knock_out, phases, split

FOUR = entry("clubs = 4; relegated = 1")
PYRAMID = FOUR + entry("clubs = 4; promoted = 1", "L2")
GROUPS = (
    "name = 'Top', clubs = 2, meetings = 1, halved = 'up'",
    "name = 'Bottom', clubs = 2, meetings = 1",
)
SPLIT = entry("clubs = 4;" + phases(split(*GROUPS), meetings=1))
BEFORE_SPLIT = "A 1-0 B, C 1-0 D, A 1-0 C, B 1-0 D, A 1-0 D, B 1-0 C"


def deduction(club, points, when=""):
    fields = f"league = 'L1', season = 2020, club = '{club}', points = {points}, source = 'x'"
    return "{" + fields + (f", date = {when}" if when else "") + "}"


def table_of(folder, rules, matches, deductions="", **when):
    _, seasons = as_it_stood(country_with(folder, rules, deductions), matches, **when)
    return seasons["L1", 2020].table


def notices_of(folder, rules, matches, deductions=""):
    _, seasons = as_it_stood(country_with(folder, rules, deductions), matches)
    return [notice.detail for notice in table_notices(seasons)]


def key(row):
    return row.prize and row.prize.key


def points(table):
    return [(row.club, row.points) for row in table.rows]


def test_a_hand_worked_table(tmp_path):
    rules = entry("clubs = 3; meetings = 1; relegated = 1")
    table = table_of(tmp_path, rules, played("A 2-2 B, C 0-3 A, B 1-0 C"))
    assert [
        (r.position, r.club, r.played, r.won, r.drawn, r.lost, r.goals_for, r.goals_against, key(r))
        for r in table.rows
    ] == [
        (1, "A", 2, 1, 1, 0, 5, 2, "title"),
        (2, "B", 2, 1, 1, 0, 3, 2, None),
        (3, "C", 2, 0, 0, 2, 0, 4, "relegation"),
    ]
    assert (table.finished, table.champion, table.before_deductions) == (True, "A", True)


@pytest.mark.parametrize(
    ("day", "taken"), [(date(2020, 11, 1), 0), (date(2020, 11, 2), 10), (date(2021, 2, 2), 6)]
)
def test_a_deduction_and_its_appeal_count_from_their_dates(tmp_path, day, taken):
    both = f"deductions = [{deduction('A', 10, '2020-11-01')}, {deduction('A', -4, '2021-02-01')}]"
    then = table_of(tmp_path, FOUR, finishing("ABCD"), both, as_of=day)
    _, seasons = as_it_stood(country_with(tmp_path, FOUR, both), finishing("ABCD"))

    (row,) = (row for row in then.rows if row.club == "A")
    assert (row.deduction, row.points) == (taken, 3 * row.won - taken)
    assert seasons["L1", 2020].before(day).table == then


def test_an_undated_deduction_waits_for_the_end_and_the_table_says_so(tmp_path):
    undated = f"covered.L1 = [[2020, 2020]]\ndeductions = [{deduction('A', 7)}]"
    midway = table_of(tmp_path, FOUR, finishing("ABCD"), undated, as_of=date(2021, 1, 1))
    final = table_of(tmp_path, FOUR, finishing("ABCD"), undated)
    assert (midway.deductions, midway.before_deductions, midway.champion) == ((), True, None)
    assert (points(final)[:2], final.before_deductions) == ([("B", 12), ("A", 11)], False)


@pytest.mark.parametrize(("when", "total"), [("2020-08-01", 4), ("2020-09-10", 3)])
def test_only_a_deduction_before_the_split_is_halved(tmp_path, when, total):
    matches = played(BEFORE_SPLIT + ", B 1-0 A, C 0-0 D")
    table = table_of(tmp_path, SPLIT, matches, f"deductions = [{deduction('A', 2, when)}]")
    assert points(table) == [("B", 6), ("A", total), ("C", 4), ("D", 1)]
    assert [row.group for row in table.rows] == ["Top", "Top", "Bottom", "Bottom"]


def test_a_curtailed_season_ends_on_its_date(tmp_path):
    rules = FOUR + entry("ended = 2020-10-01; points_per_game = true", span="season = 2020")
    matches = played("A 1-0 C, A 0-0 D, B 1-0 C")
    assert table_of(tmp_path, rules, matches, as_of=date(2020, 10, 1)).champion is None
    assert table_of(tmp_path, rules, matches, as_of=date(2020, 10, 2)).champion == "B"


@pytest.mark.parametrize(
    ("ruling", "champion", "order"),
    [
        ("placed_last = ['A']", "B", "BCDA"),
        ("no_champion = true", None, "ABCD"),
        ("decider = ['D', 'C']", "A", "ABDC"),
    ],
)
def test_a_ruling_applies_only_after_its_date(tmp_path, ruling, champion, order):
    rules = FOUR + entry(f"{ruling}; ruled = 2021-07-25", span="season = 2020")
    before = table_of(tmp_path, rules, finishing("ABCD"), as_of=date(2021, 7, 1))
    after = table_of(tmp_path, rules, finishing("ABCD"))
    assert (before.champion, "".join(row.club for row in before.rows)) == ("A", "ABCD")
    assert (after.champion, "".join(row.club for row in after.rows)) == (champion, order)


def test_a_title_awaiting_its_play_off_has_no_champion(tmp_path):
    table = table_of(tmp_path, entry("clubs = 2; deciders = [1]"), played("A 3-0 B, B 1-0 A"))
    assert (table.finished, table.champion) == (True, None)


def test_promotion_places_pass_over_a_reserve_team(tmp_path):
    rules = entry("clubs = 4; promoted = 1; promotion_play_off = 1; cannot_go_up = ['B']")
    zones = [key(row) for row in table_of(tmp_path, rules, finishing("ABCD")).rows]
    assert zones == ["promotion", None, "play-offs", None]


@pytest.mark.parametrize(
    ("gap", "zones"),
    [
        (6, ["play-offs"] * 2 + ["relegation-play-off"] * 2),
        (5, ["promotion", None, None, "relegation"]),
    ],
)
def test_a_wide_enough_gap_cancels_a_play_off(tmp_path, gap, zones):
    places = (
        "clubs = 6; promoted = 1; promotion_play_off = 2; relegation_play_off = 2; relegated = 1;"
    )
    ties = knock_out("joining = [2, 3]", gap=gap), knock_out("", decides="relegation", gap=gap)
    rules = entry(places + phases(*ties))
    assert [key(row) for row in table_of(tmp_path, rules, finishing("ABCDEF")).rows[1:-1]] == zones


@pytest.mark.parametrize(("first", "champion"), [("A 1-0 B", "A"), ("A 0-1 B", None)])
def test_a_missing_result_withholds_the_title_only_if_it_could_matter(tmp_path, first, champion):
    matches = played(f"{first}, A 1-0 C, A 1-0 D, B 0-0 C, C 0-0 D")
    table = table_of(tmp_path, entry("clubs = 4; meetings = 1"), matches)
    assert (table.champion, table.notes[0]) == (champion, "1 result is missing from the source.")


@pytest.mark.parametrize("rules", [FOUR, ""])
def test_a_file_that_stopped_in_mid_season_is_not_a_final_table(tmp_path, rules):
    table = table_of(tmp_path, rules, finishing("ABCD")[:8])
    assert (table.finished, table.champion) == (False, None)


def test_clubs_known_only_from_fixtures_have_empty_rows(tmp_path):
    matches = played("A 1-0 B, C 0-0 D")
    table = table_of(tmp_path, FOUR, matches, as_of=date(2020, 8, 2), listed=1)
    assert [(row.club, row.played) for row in table.rows] == [
        ("A", 1),
        ("C", 0),
        ("D", 0),
        ("B", 1),
    ]


@pytest.mark.parametrize(
    ("rules", "matches", "problem"),
    [
        (FOUR, played("A 1-0 B, B 1-0 A, A 1-0 B"), "A and B meet too often"),
        (FOUR, finishing("ABCD")[:6] + played("A 1-0 B", season=2021), "6 of the 12 results"),
    ],
)
def test_results_that_fit_no_format_give_a_table_of_results(tmp_path, rules, matches, problem):
    table = table_of(tmp_path, rules, matches)
    (notice,) = notices_of(tmp_path, rules, matches)
    assert problem in table.table_of_results and problem in notice
    assert (table.champion, {key(row) for row in table.rows}) == (None, {None})


def test_a_league_without_rules_has_a_champion_and_needs_no_attention(tmp_path):
    table = table_of(tmp_path, "", finishing("ABCD"))
    assert (table.finished, table.champion, points(table)[0]) == (True, "A", ("A", 18))
    assert notices_of(tmp_path, "", finishing("ABCD")) == []


def two_seasons(top, second):
    first = finishing("ABCD") + finishing("EFGH", "L2")
    return first + finishing(top, season=2021) + finishing(second, "L2", 2021)


def test_the_membership_check_passes_when_the_right_clubs_move(tmp_path):
    assert notices_of(tmp_path, PYRAMID, two_seasons("ABCE", "DFGH")) == []


def test_the_membership_check_finds_a_missing_deduction(tmp_path):
    matches = two_seasons("ABDE", "CFGH")
    assert notices_of(tmp_path, PYRAMID, matches) == [
        "2020/21: C finished in position 3, a safe place, but went down.",
        "2020/21: D finished in position 4, a relegation place, but stayed.",
    ]
    assert notices_of(tmp_path, PYRAMID, matches, f"deductions = [{deduction('C', 9)}]") == []


def test_a_recorded_exception_passes_and_is_told_only_once_it_has_happened(tmp_path):
    rules = PYRAMID + entry("exceptions.D = 'Reprieved.'", span="season = 2020")
    matches = two_seasons("ABCD", "EFGH")
    assert notices_of(tmp_path, rules, matches) == [
        "2020/21: E finished in position 1, a promotion place, but stayed."
    ]
    assert table_of(tmp_path, rules, matches).rows[3].note == "Reprieved."
    assert table_of(tmp_path, rules, matches, as_of=date(2021, 6, 1)).rows[3].note == ""


def test_a_deduction_for_a_misspelt_club_is_reported(tmp_path):
    (notice,) = notices_of(tmp_path, FOUR, finishing("ABCD"), f"deductions = [{deduction('a', 3)}]")
    assert notice.startswith("2020/21: a did not play in it")
