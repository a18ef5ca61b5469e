"""The line that the front page shows for the reader's own club. static/front.js lays it out."""

from homeadv.pages import words
from homeadv.pages.league.view import LeagueView
from homeadv.pages.overview.world import World
from homeadv.pages.prize_words import prize_words
from homeadv.pages.view import CountryView
from homeadv.reports.club.race import Prospects

Glance = dict[str, object]
"""`name` and `colours`, and where they apply `label`, `figure`, `change`, `feared` and `next`."""


def glances(world: World, view: CountryView) -> dict[str, Glance]:
    """By the club's address. A file holds a whole country, so no request names the club."""
    found: dict[str, Glance] = {}
    for club in view.clubs:
        badge = view.badges[club]
        glance: Glance = {"name": badge.short, "colours": [badge.kit.first, badge.kit.second]}
        if rated := view.ratings.clubs.get(club):
            change = round(rated.week_change or 0)
            glance |= {"label": "Rating", "figure": round(rated.rating.value), "change": change}
            if league := world.leagues.get(rated.league):
                glance |= _in_season(view, league, club)
        found[view.club_address(club)] = glance
    return found


def _in_season(view: CountryView, league: LeagueView, club: str) -> Glance:
    if not (league.story and club in league.story.outlook.clubs):
        return {}
    outlook = league.story.outlook
    prospects, glance = Prospects(outlook, own := outlook.clubs[club]), Glance()
    if race := prospects.live or prospects.decided:
        chance = own.chances[race.key]
        glance = {
            "label": prize_words(race.key, outlook.races).heading,
            "figure": words.chance(chance, can_be_settled=True),
            "change": own.points_moved(race.key),
            "feared": race.feared,
        }
    if (match := own.next_match) and match.date:
        ground = (" (h)" if match.home == club else " (a)") * match.ground_known
        glance["next"] = f"{words.weekday(match.date)}, {view.label(match.opponent(club))}{ground}"
    return glance
