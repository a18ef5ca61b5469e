"""One league's rules in one season. See docs/rules.md."""

import datetime
from typing import Annotated, Literal

import msgspec

from homeadv.catalogue.data_files import Shape
from homeadv.catalogue.phases import (
    Conferences,
    Count,
    Group,
    KnockOut,
    OpeningPhase,
    Phase,
    RoundRobin,
    Split,
    Tournaments,
)

TieBreak = Literal[
    "goal difference",
    "goals",
    "wins",
    "away goals",
    "away wins",
    "fewer matches",
    "h2h points",
    "h2h goal difference",
    "h2h goals",
    "h2h away goals",
    "rounding",
    "place at the split",
]


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One league in one season. With no `clubs` or `phases`, they are read from the results."""

    clubs: Count = 0
    phases: tuple[Phase, ...] = ()
    members: dict[str, tuple[str, ...]] = {}
    """Of each conference. Clubs that are missing here, or have moved, go by whom they play."""
    win: Count = 3
    tie_breaks: tuple[TieBreak, ...] = ("goal difference", "goals")
    tie_breaks_checked: bool = False
    """They give the order of the league's published tables."""
    head_to_head: Literal["always", "once all have met", "at the end"] = "once all have met"
    deciders: tuple[int, ...] = ()
    """Places that a play-off separates from the next place down, if points are level."""

    lines: tuple[Annotated[int, msgspec.Meta(ge=2)], ...] = ()
    """Numbers of top places that fans watch, such as those that usually lead to Europe."""
    promoted: Count = 0
    promotion_play_off: Count = 0
    relegation_play_off: Count = 0
    relegated: Count = 0
    """These four are numbers of places, counted from the top and from the bottom."""
    cannot_go_up: tuple[str, ...] = ()
    relegation_unknown: str = ""
    """Why the table cannot say who goes down."""

    ended: datetime.date | None = None
    """The day from which a season with matches unplayed counts as over."""
    points_per_game: bool = False
    no_champion: bool = False
    decider: tuple[str, str] | None = None
    """The winner and the loser of a play-off between two clubs that finished level."""
    placed_last: tuple[str, ...] = ()
    note: str = ""
    ruled: datetime.date | None = None
    """The four fields above apply once the season is over, and after this day if one is given."""
    finals_won: tuple[tuple[str, str], ...] = ()
    """The winner and the loser of each final that the source's scores leave level."""

    table_of_results: str = ""
    """Why the files cannot give the official table."""
    exceptions: dict[str, str] = {}
    """Clubs whose next division is not the one their place implies, with the reason."""
    sources: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.table_of_results:
            return
        if self.clubs == 1:
            raise ValueError("a league needs at least 2 `clubs`")
        if self.phases and sum(isinstance(phase, OpeningPhase) for phase in self.phases) != 1:
            raise ValueError('the `phases` need one "round robin" or "conferences"')
        if self.groups and sum(group.clubs for group in self.groups) != self.clubs:
            raise ValueError(f"the `groups` must hold {self.clubs} clubs between them")
        going_up = self.promoted + self.promotion_play_off
        if 0 < self.clubs < going_up + self.relegation_play_off + self.relegated:
            raise ValueError("there are more promotion and relegation places than clubs")
        bracket = self.knock_out("promotion")
        if bracket and bracket.places != list(range(self.promoted + 1, going_up + 1)):
            raise ValueError("each promotion play-off place must join the knock-out once")

    @property
    def tournaments(self) -> Tournaments | None:
        return next(iter(self._all(Tournaments)), None)

    @property
    def conferences(self) -> Conferences | None:
        return next(iter(self._all(Conferences)), None)

    @property
    def opening(self) -> OpeningPhase:
        return next((one for one in self.phases if isinstance(one, OpeningPhase)), RoundRobin())

    @property
    def meetings(self) -> int:
        """Of each pair before any split, or of each pair in a conference."""
        return self.opening.meetings

    @property
    def groups(self) -> tuple[Group, ...]:
        """Those after the split."""
        return tuple(group for split in self._all(Split) for group in split.groups)

    def knock_out(self, decides: str) -> KnockOut | None:
        return next((one for one in self._all(KnockOut) if one.decides == decides), None)

    def phases_of(self, tournament: str) -> tuple[Phase, ...]:
        return tuple(
            phase
            for phase in self.phases
            if not isinstance(phase, Tournaments)
            and (not isinstance(phase, KnockOut) or phase.tournament in ("", tournament))
        )

    @property
    def halves_points(self) -> bool:
        return any(group.halved for group in self.groups)

    def games(self, clubs: int) -> int:
        """For each of so many clubs, in one tournament and before any split."""
        return self.opening.games_each(clubs)

    def has_extra_games(self, clubs: int) -> bool:
        """Beyond the `meetings` of every pair."""
        return self.games(clubs) > (clubs - 1) * self.meetings

    @property
    def regular_matches(self) -> int:
        return self.clubs * self.games(self.clubs) // 2

    @property
    def matches(self) -> int:
        """In one tournament, before any knock-out."""
        return self.regular_matches + sum(group.clubs * group.games // 2 for group in self.groups)

    def _all(self, kind: type[Shape]) -> list[Shape]:
        return [phase for phase in self.phases if isinstance(phase, kind)]
