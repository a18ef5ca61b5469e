"""The search box, and sorting a table."""

import json

from playwright.sync_api import expect
from slugify import slugify

from tests.support.browsing import CLUB, DESKTOP, LEAGUE, TOUCH
from tests.support.sites import BASE_URL

TYPED = {
    "ETOILE": "Étoile Sainte-Élise",
    "sainte elise": "Étoile Sainte-Élise",
    "Montával": "Real Montával",
    "solvhavn bk": "Sølvhavn BK",
    "sølv": "Sølvhavn BK",
    "st. orrins": "St Orrin’s",
    "st orrin's": "St Orrin’s",
    "saint orrin": "St Orrin’s",
    "gruenwalde": "Grünwalde 04",
    "kelstow fc": "Kelstow City",
    "FC Dunmere": "Dunmere Athletic",
    "the smiths": "Ashwyke United",
    "forsterstrasse": "Grünwalde 04",
    "fenwick & salt": "Upper Fenwick & Saltmarsh Wanderers",
    "fenwick and salt": "Upper Fenwick & Saltmarsh Wanderers",
    "landsliga": "Landsliga",
    "garby": "Garby Vale",
    "Ashwyke Utd": "Ashwyke United",
    "Northtown Kelstow": "Kelstow City",
    "Bramholt Rovers Football Club": "Bramholt Rovers",
    "Dunmore": "Dunmere Athletic",
    "Dynmao Vesin": "Dynamo Vessin",
    "ufasw": "Upper Fenwick & Saltmarsh Wanderers",
}


def options(page):
    return page.locator("#found a")


def column(table, heading):
    place = table.locator("thead th").all_inner_texts().index(heading)
    return table.locator(f"tbody tr > :nth-child({place + 1})").all_inner_texts()


def sort_by(table, heading):
    table.get_by_role("button", name=heading, exact=True).click()
    return column(table, heading)


def test_search_forgives_how_fans_type(page):
    page.goto(CLUB)
    for typed, name in TYPED.items():
        page.fill("#search", "")
        expect(page.locator("#found")).to_be_hidden()
        page.fill("#search", typed)
        expect(options(page).first, typed).to_contain_text(name)


def test_search_works_by_keyboard_alone(page):
    page.goto(CLUB)
    page.keyboard.type("/division")
    expect(options(page)).to_have_count(2)
    chosen = page.get_by_role("option", selected=True)
    for key, name in (("ArrowDown", "First"), ("ArrowDown", "Premier"), ("ArrowUp", "First")):
        page.keyboard.press(key)
        expect(chosen).to_contain_text(f"{name} Division")
    page.keyboard.press("Escape")
    expect(page.locator("#found")).to_be_hidden()
    page.fill("#search", "first div")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{BASE_URL}norland/first-division/")


def test_enter_waits_for_an_index_that_is_still_loading(page):
    held = []
    page.route("**/search.json", lambda route: held.append(route))
    page.goto("./")
    page.fill("#search", "dunmere")
    page.keyboard.press("Enter")
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page).to_have_url(f"{BASE_URL}norland/clubs/dunmere/")


def test_search_says_when_nothing_matches_and_stays_put(page):
    page.goto(CLUB)
    page.fill("#search", "<q qq=x> zzz")
    expect(page.locator("#found p")).to_be_visible()
    page.keyboard.press("Enter")
    expect(options(page)).to_have_count(0)
    assert page.url == BASE_URL + CLUB


def test_search_tries_again_after_its_index_fails_to_load(page):
    page.route("**/search.json", lambda route: route.fulfill(body="cut sh"))
    page.goto(CLUB)
    page.fill("#search", "dun")
    expect(page.locator("#found p")).to_be_visible()
    page.unroute("**/search.json")
    page.fill("#search", "dunmere")
    expect(options(page).first).to_contain_text("Dunmere")


def test_search_works_by_touch(tab):
    page = tab(**TOUCH)
    page.goto(LEAGUE)
    page.tap("#search")
    page.keyboard.type("kelstwo")
    options(page).first.tap()
    expect(page).to_have_url(f"{BASE_URL}norland/clubs/kelstow/")


def test_a_current_club_comes_before_a_former_one_and_a_whole_name_before_part_of_one(page):
    page.goto(LEAGUE)
    entries = [
        {"name": "Wimbledon", "where": "England", "former": True},
        {"name": "AFC Wimbledon", "where": "England"},
        {"name": "Major League Soccer", "where": "USA"},
        {"name": "Chesterfield", "where": "England"},
        {"name": "Chester FC", "where": "England", "others": ["Chester"], "former": True},
        {"name": "Premier League", "where": "England", "others": ["Premiership"]},
        {"name": "Premiership", "where": "Scotland"},
    ]
    found = page.evaluate(
        """async ([entries, typed]) => {
          const find = (await import("../../static/matching.js")).matcher(entries);
          return typed.map(one => find(one).map(({ entry }) => entry.name));
        }""",
        [entries, ["Wimbledon", "mls", "Chester", "Chest", "premiership"]],
    )
    assert found == [
        ["AFC Wimbledon", "Wimbledon"],
        ["Major League Soccer"],
        ["Chester FC", "Chesterfield"],
        ["Chesterfield", "Chester FC"],
        ["Premiership", "Premier League"],
    ]


def test_former_clubs_are_offered_from_the_latest_to_leave(demo_site):
    last = {row["club"]: int(row["season"][:4]) for row in demo_site.download("tables.csv")}
    left = {row["url"]: last[row["club"]] for row in demo_site.download("clubs.csv")}
    index = json.loads((demo_site.folder / "search.json").read_bytes())
    seasons = [left[entry["address"]] for entry in index if entry.get("former")]
    assert len(set(seasons)) > 1
    assert seasons == sorted(seasons, reverse=True)


def test_a_table_sorts_best_first_then_the_other_way_and_back(tab):
    page = tab(viewport=DESKTOP)
    page.goto(LEAGUE)
    table = page.locator("#table table").first
    clubs = column(table, "Club")
    differences = dict(zip(clubs, column(table, "GD"), strict=True))
    least_first = sorted(differences.values(), key=lambda text: int(text.replace("−", "-")))
    assert least_first[0].startswith("−")

    assert sort_by(table, "GD") == least_first[::-1]
    assert sort_by(table, "GD") == least_first
    assert [differences[club] for club in column(table, "Club")] == least_first
    expect(table.locator("th[aria-sort]")).to_have_attribute("aria-sort", "ascending")
    assert sort_by(table, "Club") == sorted(clubs, key=slugify)
    # The lines between a table's zones mean nothing in any other order.
    expect(table).to_have_class("resorted")
    sort_by(table, "#")
    assert column(table, "Club") == clubs
    expect(table).not_to_have_class("resorted")


def test_chances_sort_by_their_value_from_the_keyboard(page, demo_site):
    page.goto(LEAGUE)
    table = page.locator("#table table").first
    table.get_by_role("button", name="Down").press("Enter")
    addresses = {club["club"]: club["url"] for club in demo_site.download("clubs.csv")}
    outlook = demo_site.download("outlook.csv")
    chances = {BASE_URL + addresses[row["club"]]: row["p_relegation"] for row in outlook}
    links = table.locator("tbody th a").evaluate_all("links => links.map(link => link.href)")
    shown = [float(chances[link]) for link in links]
    assert shown == sorted(shown, reverse=True)


def test_a_name_that_starts_with_a_number_sorts_as_a_name(page):
    page.goto(LEAGUE)
    table = page.locator("#table table").first
    table.locator("tbody th").last.evaluate("cell => cell.textContent = '1860 Munich'")
    names = sort_by(table, "Club")
    assert names[0] == "1860 Munich"
    assert sort_by(table, "Club") == names[::-1]
