"""What an outlook says.

Chances run from 0 to 1, and are exactly 0 or 1 only once arithmetic has settled them. Prizes go by
their keys: those of `Season.prizes`, and "up" and "down" where play-offs are simulated, which count
both ways of changing division.
"""

import datetime
from dataclasses import dataclass
from typing import NamedTuple

# A smaller swing or change is within the reach of chance in the simulation, and is no story.
NOTICEABLE = 0.01


def points_moved(before: float, after: float) -> int:
    """Between two chances as they are shown, so that a reader's subtraction agrees."""
    return round(100 * after) - round(100 * before) if abs(after - before) >= NOTICEABLE else 0


class ByResult(NamedTuple):
    home: float
    draw: float
    away: float


class OwnResult(NamedTuple):
    win: float
    draw: float
    loss: float


class Scoreline(NamedTuple):
    home_goals: int
    away_goals: int
    chance: float


@dataclass(frozen=True)
class Move:
    """What each result of a match does to one club's chance of one prize."""

    club: str
    prize: str
    now: float
    after: ByResult

    @property
    def swing(self) -> float:
        return max(self.after) - min(self.after)


@dataclass(frozen=True)
class Match:
    """A match still to play."""

    home: str
    away: str
    ground_known: bool
    """If not, the order of the clubs means nothing and the chances favour neither ground."""
    date: datetime.date | None
    kick_off: datetime.datetime | None
    """In UTC, where the time can be trusted."""
    provisional: bool
    """The date may yet move."""
    chances: ByResult
    neutral: bool = False
    """Neither club is at home, so `ground_known` is false."""
    scorelines: tuple[Scoreline, ...] = ()
    """The three likeliest. This and the next two are filled only for `Outlook.coming`."""
    moves: tuple[Move, ...] = ()
    """Those that are noticeable or settle a prize, for any club, widest swing first."""
    importance: float = 0.0
    """How much of a prize is expected to change hands, in titles. Comparable across leagues."""

    def opponent(self, club: str) -> str:
        return self.away if club == self.home else self.home

    def seen_by(self, club: str, figures: ByResult) -> OwnResult:
        """The match's `chances`, or a move's `after`, from the side of one of its two clubs."""
        return OwnResult(*(figures if club == self.home else figures[::-1]))

    def move(self, club: str, prize: str | None) -> Move | None:
        return next((one for one in self.moves if (one.club, one.prize) == (club, prize)), None)


@dataclass(frozen=True)
class Cheer:
    """A match between two other clubs that moves a club's live prize."""

    match: Match
    move: Move
    side: str | None
    """The club to cheer for, or None if a draw is best."""
    gain: float
    """How far that result improves on today's chance. Positive for a feared prize too."""


class Step(NamedTuple):
    points: int
    """Taken from the matches that are left."""
    chance: float
    """Of success with exactly that many."""
    share: float
    """The chance of taking exactly that many."""


@dataclass(frozen=True)
class Needs:
    """What a club needs. Success is the prize or better or, if it is feared, staying above it."""

    prize: str
    matches: int
    """Those that count: to a split that settles the prize, or else on in the prize's group."""
    steps: tuple[Step, ...]
    """Fewest points first, for the totals that came up often enough to judge."""
    likely: int | None
    almost_sure: int | None
    """The fewest points from which success is likelier than not, and at least nine in ten."""
    sure: int | None
    """The fewest that are enough whatever the others do. Not worked out through a split."""
    by_the_split: bool = False
    """The split settles the prize, so only the matches before it are counted."""


@dataclass(frozen=True)
class RunIn:
    matches: tuple[Match, ...]
    """Those whose opponents are known, dated ones first and in order."""
    ease: float
    """The points a game that the division's average club would take from them."""
    rank: int
    """1 is the hardest in the division."""


@dataclass(frozen=True)
class ClubOutlook:
    club: str
    group: str
    """Its conference or zone, or "" in a league with one table."""
    points: int
    matches_left: int
    """With those after a split: the fewest, if the groups that it may join differ."""
    expected_points: float
    points_low: int
    points_high: int
    """The final total is within these in a little over nine runs of ten."""
    chances: dict[str, float]
    """By prize. One that cannot be known is left out."""
    week_ago: dict[str, float]
    """The same on the morning seven days earlier."""
    history: dict[str, tuple[float, ...]]
    """By prize, the chance on each of `Outlook.dates`."""
    places: tuple[float, ...]
    """The chance of each final place in the whole table, from first down."""
    group_places: tuple[float, ...]
    """The same within its `group`, or empty."""
    live: str | None
    """The prize that it is really playing for, or None if none is in sight and in doubt."""
    needs: Needs | None
    next_match: Match | None
    """Its first in `Outlook.coming`. Without a date that is a big one, not the next."""
    cheer_for: tuple[Cheer, ...]
    """Largest gain first."""
    run_in: RunIn | None

    def change(self, prize: str) -> float:
        """Over the last seven days."""
        return self.chances[prize] - self.week_ago[prize]

    def points_moved(self, prize: str) -> int:
        return points_moved(self.week_ago[prize], self.chances[prize])


class Enough(NamedTuple):
    """The final total that wins a prize, or escapes it, in half the runs and in nine of ten."""

    likely: int
    almost_sure: int


@dataclass(frozen=True)
class Race:
    """One prize, across the league."""

    key: str
    kind: str
    """As `Prize.kind`. "up" is of the kind promotion, and "down" of relegation."""
    name: str
    feared: bool
    places: int
    """How many clubs get it."""
    contenders: tuple[str, ...]
    """The clubs with between 5% and 95%, likeliest first."""
    openness: float
    """How close the race for its last place is, weighted by what the prize is worth: 1 for an even
    title race, and 0 once it is settled. Comparable across prizes and leagues."""
    enough: Enough | None


@dataclass(frozen=True)
class Outlook:
    league: str
    season: int
    tournament: str
    """The half-season tournament that is being played, or ""."""
    runs: int
    finished: bool
    """No league match is left, though play-offs may be."""
    races: dict[str, Race]
    """By prize, from the top of the table down."""
    clubs: dict[str, ClubOutlook]
    """In the order of today's table."""
    matches: tuple[Match, ...]
    """All that are left and whose clubs are known, dated ones first and in order."""
    coming: tuple[Match, ...]
    """Those whose stakes were worked out: the next seven days' and each club's next. Where no date
    is known, the biggest that are left stand in, about one for each club."""
    undrawn_matches: int
    """Those whose clubs are not known yet: after a split, or against another conference."""
    dates: tuple[datetime.date, ...]
    """From the eve of the season to its latest result: each means the end of that day."""
    played_this_week: int
    """The league's results in the seven days before the site's date."""

    @property
    def open_races(self) -> list[Race]:
        """Those with a contender, the most open first."""
        contested = (race for race in self.races.values() if race.contenders)
        return sorted(contested, key=lambda race: -race.openness)
