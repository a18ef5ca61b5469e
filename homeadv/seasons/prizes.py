"""Prizes: the ranges of places that a club plays for or fears."""

from dataclasses import dataclass
from enum import StrEnum

from homeadv.arrays import Flags, Integers
from homeadv.catalogue.rules import Rules


class Kind(StrEnum):
    TITLE = "title"
    EUROPE = "europe"
    """Any line of top places that fans watch. It promises no qualification."""
    SPLIT = "split"
    PROMOTION = "promotion"
    PLAY_OFFS = "play-offs"
    RELEGATION_PLAY_OFF = "relegation play-off"
    RELEGATION = "relegation"


@dataclass(frozen=True)
class Prize:
    key: str
    kind: Kind
    name: str
    first: int
    last: int
    """Places count from 1 and include both ends. A title won in a knock-out has none: 0 to 0."""
    within_group: bool = False
    """Places are counted in each conference."""
    going_up: bool = False
    """Places are counted among the clubs that may be promoted."""

    @property
    def feared(self) -> bool:
        return self.kind in (Kind.RELEGATION, Kind.RELEGATION_PLAY_OFF)

    @property
    def line(self) -> int:
        """How many places lie on the good side of it."""
        return self.first - 1 if self.feared else self.last

    @property
    def by_knock_out(self) -> bool:
        return self.last == 0

    def covers(self, place: Integers) -> Flags:
        """`place` counts from 0, among the clubs that this prize counts."""
        return (self.first - 1 <= place) & (place < self.last)


def prizes_of(rules: Rules) -> tuple[Prize, ...]:
    """From the top of the table down."""
    finals, grouped = rules.knock_out("title"), rules.conferences is not None
    title = 0 if finals else 1
    chasers = rules.promoted + rules.promotion_play_off
    safe = rules.clubs - rules.relegated
    lines = dict.fromkeys(rules.lines, Kind.EUROPE)
    lines |= {top.clubs: Kind.SPLIT for top in rules.groups[:1] if top.clubs > 1}
    every = [
        Prize("title", Kind.TITLE, "Title", title, title),
        Prize("promotion", Kind.PROMOTION, "Promotion", 1, rules.promoted, going_up=True),
        *(
            Prize(f"top-{places}", kind, f"Top {places}", 1, places, grouped)
            for places, kind in sorted(lines.items())
            if places < rules.clubs
        ),
        Prize("play-offs", Kind.PLAY_OFFS, "Play-offs", 1, finals.places[-1], grouped)
        if finals
        else Prize(
            "play-offs", Kind.PLAY_OFFS, "Play-offs", rules.promoted + 1, chasers, going_up=True
        ),
        Prize(
            "relegation-play-off",
            Kind.RELEGATION_PLAY_OFF,
            "Relegation play-off",
            safe - rules.relegation_play_off + 1,
            safe,
        ),
        Prize("relegation", Kind.RELEGATION, "Relegation", safe + 1, rules.clubs),
    ]
    return tuple(prize for prize in every if prize.first <= prize.last)
