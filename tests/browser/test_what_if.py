"""The what-if page, held to the outlook's own simulation and to the real table."""

import json
import random
import re
from dataclasses import replace
from datetime import date
from functools import cache

import msgspec
import numpy as np
import pytest
from playwright.sync_api import expect

from homeadv.commands.support import loading
from homeadv.commands.support.inputs import Inputs
from homeadv.commands.support.modelling import model_countries
from homeadv.pages.league.view import league_view
from homeadv.pages.league.what_if import what_if_page
from homeadv.publish.record.folder import read_record
from homeadv.reports.what_if.season import remainder
from tests.support.browsing import CLUB, DESKTOP, LEAGUE, TOUCH
from tests.support.picking import chances_after, season_after
from tests.support.sites import BASE_URL, parse_html

PAGES = {
    "NL0": f"{LEAGUE}what-if/",
    "NL1": "norland/first-division/what-if/",  # has promotion play-offs
    "SUD": "sudmark/landsliga/what-if/",  # splits
    "VES": "vestria/coast-league/what-if/",  # has conferences and a title knock-out
}
TODAY, EARLIER = date(2027, 1, 4), date(2026, 12, 14)
# Few kinds of score leave many clubs level, for the tie-breaks to part.
SCORES = ("10", "21", "11", "00", "01", "12")
ANSWER = """async ([season, places, picks]) => {
  const { simulator } = await import("./static/what-if/seasons.js");
  return simulator(season, places)(new Map(picks));
}"""


@cache
def view_of(code, as_of=TODAY):
    slug = {"NL": "norland", "SU": "sudmark", "VE": "vestria"}[code[:2]]
    inputs = Inputs(as_of, demo=True, countries=[slug])
    if code == "NL1":
        return view_of("NL0")
    world, _ = model_countries(inputs, loading.countries(inputs), read_record(None)).gather()
    return world.views[0]


def answered(page):
    expect(page.locator("#race")).to_have_attribute("aria-busy", "false")


def visit(page, code, picks=()):
    """`picks` are pairs of a fixture and a score such as "21"."""
    each = "".join(f".{fixture['id']}{score}" for fixture, score in picks)
    page.goto(PAGES[code] + (f"#picks=2026{each}" if each else ""))
    answered(page)


def season_data(demo_site, code):
    """With only the prizes that have a column: promotion has none if it is the title."""
    page = parse_html((demo_site.folder / PAGES[code] / "index.html").read_text("utf-8"))
    data = json.loads(page.find(".//script[@id='remainder']").text)
    prizes = {one["key"]: one for one in data["season"]["prizes"]}
    for key in prizes.keys() - data["races"].keys():
        assert prizes.pop(key)["places"] == prizes["title"]["places"]
    return data["season"] | {"prizes": list(prizes.values())}


def random_picks(fixtures, seed=0):
    chooser = random.Random(seed)
    return [(fixture, chooser.choice(SCORES)) for fixture in fixtures]


def as_results(picks):
    return [(one["home"], one["away"], *map(int, score)) for one, score in picks]


def table(page):
    """By club number, in the order shown: the text of its cells, and its chances."""
    return dict(
        page.locator(".standing tbody tr").evaluate_all(
            """rows => rows.map(row => [Number(row.dataset.club), {
              texts: [...row.cells].map(cell => cell.textContent),
              chances: [...row.querySelectorAll('.chance')].map(cell => Number(cell.dataset.sort)),
            }])"""
        )
    )


def chances(page):
    """By [prize, club number]."""
    return np.array([row["chances"] for _, row in sorted(table(page).items())]).T


def pressed(page):
    return page.locator(".fixture [aria-pressed=true]")


@pytest.mark.parametrize("code", PAGES)
def test_the_page_is_within_two_points_of_pythons_answer(page, demo_site, code):
    analysis, data = view_of(code).analysis, season_data(demo_site, code)
    known = [fixture for fixture in data["fixtures"] if not fixture["groups"]]
    visit(page, code)
    today = chances(page)
    assert today == pytest.approx(np.array([one["now"] for one in data["prizes"]]), abs=1e-4)
    for count in (1, len(known) // 2, len(known)):
        picks = random_picks(known[:count], count)
        visit(page, code, picks)
        by_key = chances_after(analysis, code, as_results(picks))
        python = np.array([by_key[prize["key"]] for prize in data["prizes"]])
        assert chances(page) == pytest.approx(python, abs=0.02), count
    assert np.abs(python - today).max() > 0.1


@pytest.mark.parametrize("code", PAGES)
def test_with_everything_picked_the_table_is_final_and_every_chance_is_0_or_100(
    page, demo_site, code
):
    season = view_of(code).analysis.seasons[code, 2026]
    data = season_data(demo_site, code)
    visit(page, code, random_picks(one for one in data["fixtures"] if not one["groups"]))
    # What comes after a split, and each round of a knock-out, is offered once the way is clear.
    while (
        page.locator("#later .fixture").count() > page.locator("#later [aria-pressed=true]").count()
    ):
        page.get_by_role("button", name="Pick favourites").click()
        answered(page)
    by_id = {fixture["id"]: fixture for fixture in data["fixtures"]}
    in_address = [(text[:-2], text[-2:]) for text in page.url.split("#")[1].split(".")[1:]]
    picks = [(by_id[name], score) for name, score in in_address if name in by_id]
    final = season_after(season, as_results(picks))
    assert final.finished

    rows = table(page)
    expected = [row for one in final.group_tables or [final.table] for row in one.rows]
    assert list(rows) == [season.clubs.index(row.club) for row in expected]
    assert [shown["texts"][2:5:2] for shown in rows.values()] == [
        [str(row.played), str(row.points)] for row in expected
    ]
    assert {text for row in rows.values() for text in row["texts"][5:]} == {"0", "100"}
    by_key = dict(zip((prize["key"] for prize in data["prizes"]), chances(page), strict=True))
    assert by_key["title"].sum() == 1
    for prize in (one for one in final.prizes if not one.by_knock_out):
        shown = by_key.get(prize.key, by_key["title"])
        assert (shown == final.holds(prize, final.standings.place)[0]).all()


@pytest.mark.parametrize(
    "rules",
    [
        {"tie_breaks": ("h2h points", "h2h goal difference", "h2h away goals", "goals"), "win": 2},
        {"tie_breaks": ("rounding", "wins", "place at the split")},
    ],
)
def test_other_tie_breaks_and_halved_points_reach_the_script_as_data(page, rules):
    analysis = view_of("SUD").analysis
    season = analysis.seasons["SUD", 2026]
    opening, split = season.rules.phases
    halved = tuple(msgspec.structs.replace(group, halved="up") for group in split.groups)
    phases = (opening, msgspec.structs.replace(split, groups=halved))
    season = season.with_rules(phases=phases, **rules)
    changed = replace(analysis, seasons={("SUD", 2026): season})
    data = json.loads(msgspec.json.encode(remainder(changed, analysis.outlooks["SUD"])))
    page.goto("404.html")

    def answer(picks):
        named = [(fixture["id"], int(score)) for fixture, score in picks]
        return page.evaluate(ANSWER, [data, list(range(8)), named])

    for seed in range(3):
        picks = random_picks((one for one in data["fixtures"] if not one["groups"]), seed)
        picks += random_picks((data["fixtures"][one["at"]] for one in answer(picks)["later"]), seed)
        final, found = season_after(season, as_results(picks)).standings, answer(picks)
        assert found["order"] == final.order[0].tolist()
        assert [row["points"] for row in found["rows"]] == final.points[0].tolist()


def test_a_play_off_against_either_of_another_divisions_clubs_can_be_picked(page):
    page.goto("404.html")
    tie, relegated = page.evaluate(
        """async () => {
          const { knockOut } = await import("./static/what-if/brackets.js");
          const { fortune } = await import("./static/what-if/luck.js");
          const seats = [null, 1, 2]
            .map((outsider, rank) => ({ rank, outsider, pool: 0, place: 0 }));
          const steps = [[1, 2], [0, 1]].map((seats) => ({ seats, chances: 0 }));
          const chances = [{ tickets: [[0, 400, 800], [0, 0, 500], []], sway: 1 }];
          const bracket = { seats, steps, chances, takers: [1], gap: null };
          const finals = knockOut(bracket, fortune(1000, [0]), 1, (step) => `t${step}`);
          const relegated = [10, 1].map((score) => {
            const counts = [0], picks = new Map([["t1", score]]);
            for (let run = 0; run < 1000; run++) finals.run(run, { members: [[0]] }, counts, picks);
            return counts[0];
          });
          return [...finals.ties(), relegated];
        }"""
    )
    assert tie["chance"] == pytest.approx((0.4 + 0.8) / 2, abs=0.005)
    assert relegated == [0, 1000]


def test_a_scenario_is_picked_by_touch_with_the_chances_in_view_and_reopens(new_page):
    page = new_page(**TOUCH)
    page.goto(CLUB)
    page.get_by_role("link", name="Pick the results").first.tap()
    answered(page)
    before, own = page.locator("#race").inner_text(), page.locator("#fixtures .fixture")
    assert all("Ashwyke" in match.get_attribute("aria-label") for match in own.all()[:12])
    for match in own.all()[:12]:
        match.get_by_role("button").filter(has_not_text=re.compile("Ashwyke|Draw")).tap()
    own.nth(11).get_by_role("combobox").focus()
    own.nth(11).get_by_role("combobox").select_option(index=7)
    answered(page)
    assert page.evaluate("scrollY") > 300
    expect(page.locator("#race")).to_be_in_viewport(ratio=1)
    expect(page.locator("#race")).to_contain_text("Ashwyke")
    assert page.locator("#race").inner_text() != before
    page.get_by_role("button", name="Table", exact=True).tap()
    expect(page.locator(".standing tr.picked")).to_be_in_viewport()

    again = new_page()
    again.goto(page.url)
    answered(again)
    expect(pressed(again)).to_have_count(12)
    assert table(again) == table(page)
    assert again.get_by_label("Text to share").input_value().endswith(page.url)


def test_a_scenario_is_picked_by_keyboard_and_back_undoes_clearing_it(tab):
    page = tab(viewport=DESKTOP)
    visit(page, "NL0")
    today = table(page)
    page.get_by_role("button", name="Pick favourites").focus()
    for key in ("Tab", "Enter", "Tab", "Tab", "Tab", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_attribute("aria-label", re.compile("Score of"))
    answered(page)
    address, picked = page.url, table(page)
    assert re.search(r"#picks=2026\.\w+$", address)
    gained = [int(picked[club]["texts"][4]) - int(today[club]["texts"][4]) for club in today]
    assert sorted(gained) == [0] * 9 + [3]

    page.get_by_role("button", name="Clear 1").press("Enter")
    expect(page).to_have_url(BASE_URL + PAGES["NL0"])
    assert table(page) == today
    page.go_back()
    expect(pressed(page)).to_have_count(1)
    page.get_by_role("link", name="Skip to the content").press("Enter")
    expect(page).to_have_url(address)
    answered(page)
    assert table(page) == picked


def test_an_older_address_keeps_its_picks_but_for_those_since_played(page, demo_site):
    then, now = (view_of("SUD", day).analysis for day in (EARLIER, TODAY))
    old = [one for one in remainder(then, then.outlooks["SUD"]).fixtures if not one.groups]
    clubs = then.seasons["SUD", 2026].clubs
    # The club that comes first in the alphabet always wins, whichever way round a match is listed.
    visit(page, "SUD", [({"id": one.id}, "30" if one.home < one.away else "03") for one in old])
    left = len(now.outlooks["SUD"].matches)
    assert 0 < left < len(old)
    expect(page.locator("#dropped")).to_contain_text(
        f"{len(old) - left} picks were dropped, as those matches have since been played"
    )
    expect(page.locator("#fixtures [aria-pressed=true]")).to_have_count(left)
    listed = {one["id"]: one for one in season_data(demo_site, "SUD")["fixtures"]}
    assert listed.keys() - {one.id for one in old} > {one for one in listed if "s" in one[4:]}
    for text in page.url.split("#")[1].split(".")[1:]:
        match = listed[text[:-2]]
        assert text[-2:] == ("30" if clubs[match["home"]] < clubs[match["away"]] else "03")


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("#picks=2025.abcd10", "another season"),
        ("?club=<b>#picks=2026.zzzz10.<img src=x>.constructor10", "3 picks were dropped"),
    ],
)
def test_an_address_that_does_not_fit_is_explained(page, address, said):
    page.goto(PAGES["NL0"] + address)
    expect(page.locator("#dropped")).to_contain_text(said)
    expect(pressed(page)).to_have_count(0)


def test_no_name_can_end_the_element_that_holds_the_data():
    view, name = view_of("SUD"), "</script><!-- A & B"
    results = view.analysis.results
    clubs = {key: replace(club, name=name) for key, club in results.clubs.items()}
    view = replace(view, analysis=replace(view.analysis, results=replace(results, clubs=clubs)))
    data = what_if_page(view, league_view(view, "SUD")).report.data
    assert "<" not in data
    assert json.loads(data)["clubs"][0]["name"] == name
