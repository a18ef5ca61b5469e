"""What the demo's front page and its neighbours claim, checked against its results."""

import json
import math
import re
from datetime import date
from statistics import fmean

import pytest

from homeadv.demo.countries import Demo
from tests.pages.test_club_claims import AS_OF, figures, points, read_games
from tests.support.sites import meta, text_of

WEEK = (date(2026, 12, 28), date(2027, 1, 3))
COLUMNS = {"Title": ["p_title"], "Up": ["p_up", "p_promotion"], "Down": ["p_down", "p_relegation"]}


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    demo = Demo(tmp_path_factory.mktemp("results"), AS_OF)
    demo.write()
    return read_games(demo.source)


@pytest.fixture(scope="module")
def clubs(demo_site):
    """By address: each one's rows of clubs.csv and outlook.csv."""
    outlook = {row["club"]: row for row in demo_site.download("outlook.csv")}
    return {
        one["url"]: outlook.get(one["club"], {}) | one for one in demo_site.download("clubs.csv")
    }


def section(site, address, name):
    return site.pages[address].find(f".//section[@id='{name}']")


def rows(element):
    return element.findall(".//tbody/tr")


def address_of(element):
    return element.find(".//a").get("href").lstrip("./")


def per_cent(club, heading):
    return next(100 * float(club[name]) for name in COLUMNS[heading] if club[name])


def change(text):
    return int(text.replace("▲", "").replace("▼", "-") or 0)


def test_the_storys_chart_ends_on_the_chances_in_the_download(demo_site, clubs):
    story = section(demo_site, "", "story")
    label = story.find(".//svg").get("aria-label")
    said = re.findall(r"[:,] ([^,:]+) (\d+)%", label)
    by_name = {club["name"]: club for club in clubs.values()}
    assert len(said) > 1
    assert any(
        all(
            abs(100 * float(by_name[name][column] or 9) - int(shown)) < 0.51 for name, shown in said
        )
        for names in COLUMNS.values()
        for column in names
    )
    assert text_of(story.find(".//h1")) in meta(demo_site.pages[""], "description")


def test_swings_are_in_order_add_up_and_end_on_todays_chance(demo_site, clubs):
    swings = section(demo_site, "", "swings")
    assert "From the results of 28 December to 3 January" in text_of(swings)
    moved = []
    for row in rows(swings):
        prize, was, now, by = map(text_of, row.findall("td"))
        moved.append(change(by))
        assert figures(now)[0] - figures(was)[0] == pytest.approx(moved[-1], abs=1)
        if prize in COLUMNS:
            assert figures(now)[0] == pytest.approx(per_cent(clubs[address_of(row)], prize), abs=1)
    assert moved == sorted(moved, key=abs, reverse=True) != []


@pytest.mark.parametrize(("address", "name"), [("", "best"), ("europe/", "clubs")])
def test_rankings_are_the_downloads_and_move_only_those_that_played(
    demo_site, clubs, games, address, name
):
    ranked = sorted(demo_site.download("europe.csv"), key=lambda row: -float(row["europe_rating"]))
    shown = demo_site.table(address, name)
    assert list(shown) == [row["url"] for row in ranked[: None if address else 10]]
    for row, cells in zip(ranked, shown.values(), strict=False):
        assert int(cells["Rating"]) == pytest.approx(float(row["europe_rating"]), abs=0.55)
        if change(cells["Week"]):
            assert any(WEEK[0] <= game.day <= WEEK[1] for game in games[row["club"]])
            own_page = text_of(section(demo_site, row["url"], "rating"))
            assert cells["Week"] in own_page


def test_every_link_to_the_ranking_has_its_clubs_row(demo_site, clubs):
    anchors = {
        row.get("id"): address_of(row) for row in rows(section(demo_site, "europe/", "clubs"))
    }
    linked = {
        link.get("href").partition("#")[2]: address
        for address in clubs
        for link in demo_site.pages[address].iter("a")
        if "europe/#club=" in link.get("href")
    }
    assert linked == anchors != {}


def test_the_front_page_and_the_ranking_have_cards_of_their_own(demo_site):
    assert "/europe/card.png?" in meta(demo_site.pages["europe/"], "og:image")
    cards = {(demo_site.folder / path).read_bytes() for path in ("card.png", "europe/card.png")}
    assert len(cards) == 2


def test_each_replay_is_of_the_real_champion_as_its_seasons_page_has_it(demo_site):
    tiles = section(demo_site, "", "replays").findall(".//li")
    assert len({address_of(tile) for tile in tiles}) == len(tiles) == 6
    for tile in tiles:
        summary = meta(demo_site.pages[address_of(tile)], "description")
        champion = text_of(tile.find(".//span[@class='strong']"))
        assert champion.split()[0] in summary.partition(" won ")[0]
        assert f" {text_of(tile.find('.//b'))} chance" in summary


@pytest.mark.parametrize("address", ["", "404.html"])
def test_the_directory_has_every_league(demo_site, address):
    feeds = {path.removesuffix("feed.xml") for path in demo_site.files() if "feed.xml" in path}
    links = section(demo_site, address, "leagues").findall(".//li/a")
    assert {"/".join(link.get("href").split("/")[-3:]) for link in links} == feeds


def test_the_readers_own_club_shows_a_figure_from_its_page(demo_site, clubs):
    files = [content for path, content in demo_site.files().items() if "glances" in path]
    glances = {key: one for content in files for key, one in json.loads(content).items()}
    assert glances.keys() == clubs.keys()
    for address, glance in glances.items():
        assert ("figure" in glance) == bool(clubs[address]["rating"])
        if glance.get("label") in COLUMNS:
            expected = per_cent(clubs[address], glance["label"])
            assert figures(glance["figure"])[0] == pytest.approx(expected, abs=1)
        assert str(glance.get("figure", "")) in text_of(demo_site.pages[address])


def test_every_sum_on_the_method_page_comes_to_its_answer(demo_site):
    sums = [text_of(one) for one in demo_site.pages["method/"].iterfind(".//p[@class='sum']")]
    assert len(sums) >= 11
    for written in sums:
        python = written.translate(
            {ord(a): b for a, b in zip("−×÷²", ["-", "*", "/", "**2"], strict=True)}
        )
        question, answer = python.split("=")
        rounding = 0.5001 * 10.0 ** -len(answer.partition(".")[2])
        assert eval(question, {"exp": math.exp}) == pytest.approx(float(answer), abs=rounding), (
            written
        )


def test_the_home_boost_recipe_leads_from_the_results_to_the_clubs_own_figure(
    demo_site, clubs, games
):
    examples = section(demo_site, "method/", "home-boost").findall("div[@class='example']")
    examples = [example for example in examples if rows(example)]
    assert examples
    for example in examples:
        club = clubs[address_of(example.findall("p")[-2])]
        excess = 0
        for row in rows(example):
            season, *cells = map(text_of, row)
            home, away, division, own, weight = figures(" ".join(cells))
            assert home - away - division == pytest.approx(own)
            excess += own * weight
        played = [game for game in games[club["club"]] if game.season == int(season[:4])]
        for ground, shown in (("home", home), ("away", away)):
            there = [game for game in played if game.ground == ground]
            assert points(there) / len(there) == pytest.approx(shown, abs=0.0005)
        level, average, kept, answer = figures(text_of(example.findall("p")[-1]))
        assert abs(excess) == pytest.approx(average, abs=0.00051)
        assert level + excess * kept == pytest.approx(float(club["home_boost"]), abs=0.002)
        assert answer == round(float(club["home_boost"]), 2)


def test_the_method_page_says_that_earlier_odds_go_in(demo_site):
    said = text_of(demo_site.pages["method/"].find(".//p[@id='odds']"))
    assert "odds on earlier matches go in" in said
    assert "shows no odds" in said


def test_home_advantage_by_league_is_near_the_results_and_in_order(demo_site, games):
    levels = [
        figures(text_of(row[2]))[0] for row in rows(section(demo_site, "home-advantage/", "today"))
    ]
    assert levels == sorted(levels, reverse=True)
    at_home = [game for its in games.values() for game in its if game.ground == "home"]
    overall = fmean({"W": 3, "D": 0, "L": -3}[game.letter] for game in at_home)
    assert levels[-1] - 0.1 < overall < levels[0] + 0.1
    summary = meta(demo_site.pages["home-advantage/"], "description")
    assert figures(summary)[:2] == [levels[-1], levels[0]]


def test_the_track_records_verdict_follows_from_its_errors(demo_site, games):
    page = demo_site.pages["track-record/"]
    shown = {
        row.find("th").text.strip(): figures(" ".join(map(text_of, row.findall("td"))))
        for row in rows(section(demo_site, "track-record/", "matches"))
    }
    guess = shown["A guess"][1]
    for gain, error in shown.values():
        assert gain == pytest.approx(100 * (1 - error / guess), abs=0.1)
    better = shown["Our forecasts"][1] < shown["The bookmakers"][1]
    lead = text_of(page.find(".//p[@class='lead']"))
    assert f"{'better' if better else 'worse'} than the bookmakers" in lead
    assert f"Over {sum(map(len, games.values())) // 2:,} matches" in lead
    assert not re.search("Plain Elo|Brier|[¼½¾]", text_of(page))


def test_the_data_page_counts_every_result_and_credits_no_real_source(demo_site, games):
    page = demo_site.pages["data/"].find(".//main")
    assert f"rests on {sum(map(len, games.values())) // 2:,} matches" in text_of(page)
    assert text_of(section(demo_site, "data/", "sources")) == (
        "Sources Every club and result is simulated."
    )
