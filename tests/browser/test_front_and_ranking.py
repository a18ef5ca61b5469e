"""The reader's own club on the front page, and finding a club in the ranking."""

from playwright.sync_api import expect

from tests.support.browsing import CLUB
from tests.support.sites import BASE_URL

SHIFTS = """window.shifted = 0;
new PerformanceObserver((list) => list.getEntries().forEach((one) => (shifted += one.value)))
  .observe({ type: "layout-shift", buffered: true });"""


def test_the_front_page_remembers_a_starred_club_without_moving_or_naming_it(new_page):
    page = new_page()
    page.add_init_script(SHIFTS)
    page.goto("./")
    before = page.locator("h1").bounding_box()
    page.locator("#mine label").click()
    expect(page.locator("#search")).to_be_focused()
    page.goto(CLUB)
    page.click("#my-club")

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("./")
    expect(page.locator("#mine a")).to_contain_text("Ashwyke")
    expect(page.locator("#mine a")).to_have_attribute("href", BASE_URL + CLUB)
    assert page.locator("h1").bounding_box() == before
    assert page.evaluate("shifted") == 0
    assert [url for url in asked if "ashwyke" in url] == page.context.cookies() == []

    page.evaluate("localStorage.setItem('my-club', 'norland/clubs/gone/')")
    page.reload()
    expect(page.locator("#mine label")).to_be_visible()


def test_the_ranking_filters_by_country_and_by_name(page, demo_site):
    clubs = demo_site.download("europe.csv")
    in_sudmark = sum(club["country"] == "sudmark" for club in clubs)
    page.goto("europe/")
    shown = page.locator("#clubs tbody tr:visible")
    page.select_option("#filter select", "sudmark")
    expect(shown).to_have_count(in_sudmark)
    page.reload()
    expect(page.locator("#filter output")).to_have_text(f"{in_sudmark} of {len(clubs)} clubs")
    page.fill("#filter input", "ashwike")
    expect(shown).to_have_count(0)
    page.select_option("#filter select", "")
    expect(shown.first).to_contain_text("Ashwyke")
    page.fill("#filter input", "sudmark")
    expect(shown).to_have_count(in_sudmark)
    page.fill("#filter input", "")
    expect(shown).to_have_count(len(clubs))


def test_without_scripts_a_clubs_link_lands_on_its_row_in_the_ranking(tab, demo_site):
    last = min(demo_site.download("europe.csv"), key=lambda club: float(club["europe_rating"]))
    page = tab(java_script_enabled=False)
    page.goto(last["url"])
    page.locator("main a[href*='europe/#club=']").first.click()
    expect(page.locator("tr:target")).to_contain_text(last["name"])
    expect(page.locator("tr:target")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#filter")).to_be_hidden()


def test_a_long_ranking_opens_on_a_hundred_clubs_but_filters_and_links_reach_them_all(page):
    page.goto("europe/")
    page.locator("#clubs tbody").evaluate("""body => {
      const [first] = body.rows, ahead = 120 - body.rows.length;
      for (let copy = 0; copy < ahead; copy++) first.before(first.cloneNode(true));
    }""")
    shown, last = page.locator("#clubs tbody tr:visible"), page.locator("#clubs tbody tr").last
    expect(shown).to_have_count(100)
    page.fill("#filter input", last.locator("th a").first.text_content())
    expect(last).to_be_visible()
    page.fill("#filter input", "")
    expect(last).to_be_hidden()
    last.evaluate("row => { location.hash = row.id; }")
    expect(shown).to_have_count(120)
