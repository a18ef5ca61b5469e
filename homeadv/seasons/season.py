"""One season of one league: its members, phases, tables, schedule and prizes."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property

import msgspec
import numpy as np

from homeadv.arrays import Days, Flags, Integers
from homeadv.catalogue.rulebook import Deduction
from homeadv.catalogue.rules import Rules
from homeadv.seasons.groups import regrouped
from homeadv.seasons.knock_out import Finals, Leg, read_finals
from homeadv.seasons.ordering import Scores, Standings, group_of_place, rank
from homeadv.seasons.prizes import Prize, prizes_of
from homeadv.seasons.schedule import Listed, Schedule, pair_counts, remaining_schedule
from homeadv.seasons.table import Fate, Table, conference_tables, league_table

# A last round that is this late is missing from the file rather than still to be played.
LAST_ROUND_DAYS = 42
# With no format on record, a quiet season is over if it is nearly as long as the one before.
NEARLY_AS_LONG = 0.8
# A club has stopped playing when the others have gone on without it for this long.
ABSENT_ROUNDS, ABSENT_DAYS = 6, 56

SeasonKey = tuple[str, int]


@dataclass(frozen=True)
class Season:
    """A league-season as it stood on the morning of `as_of`. Clubs go by their place in `clubs`."""

    league: str
    year: int
    name: str
    as_of: date
    rules: Rules
    """Those on record, fitted to the results where the two differ."""
    clubs: tuple[str, ...]
    """Sorted: all with a result or a listed fixture."""
    membership_known: bool
    dates: Days
    scores: Scores
    """The matches that count in its table. There may be none yet."""
    listed: Listed
    legs: tuple[Leg, ...]
    """The knock-out matches that followed."""
    recorded_deductions: tuple[Deduction, ...]
    deductions_covered: bool
    next_began: date | None
    """The day of the league's first result in a later season or tournament."""
    previous_matches: int
    """The length of the season before, or 0."""
    conference: Integers | None = None
    """By club, its number in `conference_names`."""
    conference_names: tuple[str, ...] = ()
    tournament: str = ""
    """Its name, if this is one of a season's two tournaments."""
    prelude: "Season | None" = None
    """The short season, earlier in the same year, with which the league changed its calendar."""
    fates: dict[str, Fate] = field(default_factory=dict)
    """Where the next season finds each club, as far as it shows."""
    changes: tuple[str, ...] = ()
    """How the results differ from the format on record."""
    length_assumed: bool = False
    """Its length was read from the results, so only a long pause shows that it is over."""
    lost: int = 0
    """How many of its matches were once published and are no longer in the files."""

    def before(self, day: date) -> "Season":
        """The season on an earlier day, with the clubs and format that it is now known to have."""
        if day >= self.as_of:
            return self
        return replace(
            self._of_matches(self.dates < np.datetime64(day)),
            as_of=day,
            legs=tuple(leg for leg in self.legs if leg.date < day),
            fates={},
        )

    def with_rules(self, **changes: object) -> "Season":
        return replace(self, rules=msgspec.structs.replace(self.rules, **changes))

    @cached_property
    def tournaments(self) -> "tuple[Season, ...]":
        """Those that have begun or are listed, each as a season of its own; or none."""
        if not (halves := self.rules.tournaments) or not self.official:
            return ()
        cut = halves.second_begins(self.year)
        early, listed_early = (
            days < np.datetime64(cut) for days in (self.dates, self.listed.dates)
        )
        if early.all() and (self.as_of < cut or not len(self.listed.dates)):
            listed_early |= np.isnat(self.listed.dates)
        first = replace(
            self._tournament(halves.names[0], early),
            listed=self.listed.take(listed_early),
            legs=tuple(leg for leg in self.legs if leg.date < cut),
            next_began=self.next_began if early.all() else self.dates[~early][0].item(),
        )
        if early.all() and (listed_early.all() or not first.over):
            return (first,)
        second = replace(
            self._tournament(halves.names[1], ~early),
            listed=self.listed.take(~listed_early).with_returns(first.scores, self.scores),
            legs=tuple(leg for leg in self.legs if leg.date >= cut),
        )
        # A ruling on the season, such as its being cut short, is one on its end.
        return first.with_rules(ended=None, no_champion=False, note=""), second

    @property
    def contests(self) -> "tuple[Season, ...]":
        """Whatever has a champion: its tournaments or, in most leagues, the season itself."""
        return self.tournaments or (self,)

    @property
    def current(self) -> "Season":
        """The contest now being played."""
        return self.contests[-1]

    @cached_property
    def table(self) -> Table:
        """Every club on all the season's league matches."""
        return league_table(self)

    @cached_property
    def group_tables(self) -> tuple[Table, ...]:
        """Each conference's, zone's or tournament's own table, before its knock-out."""
        earlier = (replace(self.prelude.table, name=self.prelude.name),) if self.prelude else ()
        if self.tournaments:
            each = (one.group_tables or (one.table,) for one in self.tournaments)
            return earlier + tuple(table for tables in each for table in tables)
        return earlier + conference_tables(self)

    @cached_property
    def schedule(self) -> Schedule:
        return remaining_schedule(self.current)

    @cached_property
    def prizes(self) -> tuple[Prize, ...]:
        """None is known without the clubs and the format. Tournaments have their own."""
        known = self.official and self.membership_known and not self.tournaments
        return prizes_of(self.rules) if known else ()

    @property
    def won_on_table(self) -> bool:
        """It has a title, and no knock-out for it."""
        return bool(self.prizes) and not self.rules.knock_out("title")

    def rivals(self, prize: Prize) -> Flags:
        """By [club, club]: whether the prize counts their places together."""
        if prize.within_group and self.conference is not None:
            return np.asarray(self.conference[:, None] == self.conference)
        entered = ~(self.barred & prize.going_up)
        return entered[:, None] & entered

    def holds(self, prize: Prize, place: Integers) -> Flags:
        """By [run, club], given each club's place in the whole league, from 0."""
        return prize.covers(self.counted_place(prize, place))

    def counted_place(self, prize: Prize, place: Integers) -> Integers:
        """Places among the clubs that the prize counts."""
        if prize.within_group:
            return self.group_place(place)
        return self.promotion_place(place) if prize.going_up else place

    def promotion_place(self, place: Integers) -> Integers:
        """Places among the clubs that may go up. The others are put beyond the last."""
        if not self.barred.any():
            return place
        passed_over = (place[:, None, self.barred] < place[:, :, None]).sum(2, place.dtype)
        return np.where(self.barred, len(self.clubs), place - passed_over)

    def group_place(self, place: Integers) -> Integers:
        """By [run, club], the place in its own conference."""
        if self.conference is None:
            return place
        within = np.empty_like(place)
        for number in range(len(self.conference_names)):
            its = self.conference == number
            places = place.T[its]
            within.T[its] = (places[:, None] < places).sum(axis=0, dtype=place.dtype)
        return within

    @cached_property
    def barred(self) -> Flags:
        """The clubs that cannot be promoted."""
        return np.array([club in self.rules.cannot_go_up for club in self.clubs])

    @cached_property
    def finals(self) -> Finals:
        """What has been played of a knock-out for the title."""
        knock_out = self.rules.knock_out("title")
        if not knock_out or not self.legs or not self.prizes:
            return Finals()
        order = self.standings.order[0]
        places = [at for stage in knock_out.rounds if stage.play_in for at in stage.joining[:2]]
        second_chance = frozenset(self.clubs[order[place - 1]] for place in places)
        entrants = len(knock_out.places) * max(len(self.conference_names), 1)
        return read_finals(knock_out, self.legs, entrants, second_chance, self.rules.finals_won)

    @property
    def official(self) -> bool:
        return not self.rules.table_of_results

    @property
    def last_played(self) -> date | None:
        return self.dates[-1].item() if len(self.dates) else None

    @cached_property
    def meeting(self) -> Integers:
        """For each match, how often its two clubs had already met."""
        home, away = self.scores.home, self.scores.away
        pair = np.minimum(home, away) * len(self.clubs) + np.maximum(home, away)
        by_pair = np.argsort(pair, kind="stable")
        meeting = np.empty_like(by_pair)
        meeting[by_pair] = np.arange(len(pair)) - np.searchsorted(pair[by_pair], pair[by_pair])
        return meeting

    @cached_property
    def met(self) -> Integers:
        """By [club, club], the matches that they have played."""
        hosted = pair_counts(len(self.clubs), self.scores.home, self.scores.away)
        return hosted + hosted.T

    @property
    def after_split(self) -> Flags:
        return (self.meeting >= self.rules.meetings) & bool(self.rules.groups)

    @cached_property
    def pairs_left(self) -> Integers:
        """By [club, club], the meetings still due between clubs that are sure to meet."""
        due = np.full(self.met.shape, self.rules.meetings)
        if self.conference is not None:
            due *= self.conference[:, None] == self.conference
        if self.split is not None:
            group = group_of_place(self.rules)[self.split.place[0]]
            further = np.array([one.meetings for one in self.rules.groups])[group]
            due += (group[:, None] == group) * further
        np.fill_diagonal(due, 0)
        return np.asarray(np.maximum(due - self.met, 0))

    @cached_property
    def withdrawn(self) -> Flags:
        """The clubs that stopped playing with matches left, while the others went on."""
        clubs, played = len(self.clubs), len(self.dates)
        short = self.met.sum(axis=1) < self.rules.games(clubs)
        if not (played and short.any() and self.official and self.membership_known):
            return np.zeros(clubs, dtype=bool)
        latest = np.zeros(clubs, dtype=np.intp)
        for side in (self.scores.home, self.scores.away):
            np.maximum.at(latest, side, np.arange(played))
        rounds_missed = 2 * (played - 1 - latest) / clubs
        days_missed = (self.dates[-1] - self.dates[latest]).astype(int)
        gone = (rounds_missed >= ABSENT_ROUNDS) & (days_missed >= ABSENT_DAYS)
        return np.asarray(short & gone & (gone.sum() < clubs / 4))

    @cached_property
    def unplayed(self) -> int:
        """Matches of the format that have no result. Nothing is known of an unofficial format."""
        if not self.official:
            return 0
        if self.tournaments:
            to_come = (2 - len(self.tournaments)) * self.rules.matches
            return to_come + sum(one.unplayed for one in self.tournaments)
        gone = self.withdrawn
        called_off = self.pairs_left[gone[:, None] | gone].sum() // 2 if gone.any() else 0
        return self.rules.matches - len(self.dates) - int(called_off)

    @property
    def regular_season_over(self) -> bool:
        complete = self.official and len(self.dates) >= self.rules.regular_matches
        return (complete and not self.tournaments) or bool(self.after_split.any()) or self.finished

    def quiet_for(self, days: int) -> bool:
        return self.superseded or self.as_of - (self.last_played or self.as_of) > timedelta(days)

    @cached_property
    def finished(self) -> bool:
        """Its table is final. A knock-out may be still to come: see `over`."""
        if self.superseded or (self.rules.ended or date.max) < self.as_of:
            return True
        if self.tournaments:
            return len(self.tournaments) == 2 and self.current.finished
        quiet = self.quiet_for(LAST_ROUND_DAYS)
        if not self.official:
            home_and_away = len(self.clubs) * (len(self.clubs) - 1)
            usual_length = self.previous_matches or home_and_away
            return quiet and len(self.dates) >= NEARLY_AS_LONG * usual_length
        if not self.membership_known:
            return False
        if self.unplayed <= 0:
            return quiet or not self.length_assumed
        return bool(self.legs and self.rules.knock_out("title")) or (
            quiet and self.unplayed < self.rules.clubs // 2
        )

    @property
    def over(self) -> bool:
        """Finished, with any knock-out for the title."""
        now = self.current
        decided = not now.rules.knock_out("title") or now.finals.over or now.superseded
        return self.finished and (decided or bool(self.rules.ended))

    @property
    def missing_results(self) -> int:
        """Matches of a season that ran its course which the source never listed."""
        if self.rules.ended:
            return min(self.lost, max(self.unplayed, 0))
        return max(self.unplayed, 0) if self.finished else 0

    @property
    def rulings_apply(self) -> bool:
        return self.finished and (self.rules.ruled or date.min) < self.as_of

    @property
    def superseded(self) -> bool:
        return self.next_began is not None and self.next_began < self.as_of

    @property
    def deductions(self) -> tuple[Deduction, ...]:
        """Those in force."""
        return tuple(
            one
            for one in self.recorded_deductions
            if one.club in self.clubs
            and (one.date < self.as_of if one.date else one.throughout or self.regular_season_over)
        )

    def deducted(self, until: date = date.max) -> Integers:
        points = np.zeros(len(self.clubs), dtype=np.int64)
        for one in self.deductions:
            if one.date is None or one.date <= until:
                points[self.clubs.index(one.club)] += one.points
        return points

    @cached_property
    def split(self) -> Standings | None:
        """The standings at which the league split, if it has."""
        if not self.rules.groups or not self.official or len(self.clubs) != self.rules.clubs:
            return None
        later = self.after_split
        if not later.any() and len(self.dates) < self.rules.regular_matches:
            return None
        deducted = self.deducted(until=self.dates[~later][-1].item())
        earned = rank(self.rules, len(self.clubs), self.scores.take(~later), deducted)
        return regrouped(self.rules, earned, self.scores.take(later))

    @cached_property
    def standings(self) -> Standings:
        earned = rank(
            self.rules,
            len(self.clubs),
            self.scores,
            self.deducted(),
            split=self.split,
            finished=self.finished,
        )
        if not self.rulings_apply:
            return earned
        order = _after_rulings(self.rules, [self.clubs[club] for club in earned.order[0]])
        return earned.in_order(np.array([self.clubs.index(club) for club in order]))

    @cached_property
    def dead_heats(self) -> list[int]:
        """The final places, from 1, of clubs that only the alphabet has put in order."""
        if not self.finished or (self.rules.decider and self.rulings_apply):
            return []
        rules, lots = self.rules, np.arange(len(self.clubs))
        other = rank(rules, len(lots), self.scores, self.deducted(), split=self.split, lots=lots)
        differs = (other.order != self.standings.order)[0] & (not rules.placed_last)
        return [int(place) + 1 for place in np.flatnonzero(differs)]

    def without(self, clubs: Flags) -> "Season":
        """With their results struck out."""
        return self._of_matches(~(clubs[self.scores.home] | clubs[self.scores.away]))

    def _of_matches(self, kept: Flags) -> "Season":
        return replace(self, dates=self.dates[kept], scores=self.scores.take(kept))

    def _tournament(self, name: str, kept: Flags) -> "Season":
        halves = self.rules.tournaments
        assert halves
        cut, second = halves.second_begins(self.year), name == halves.names[1]
        its = (one for one in self.recorded_deductions if ((one.date or cut) >= cut) == second)
        part = self._of_matches(kept).with_rules(phases=self.rules.phases_of(name))
        return replace(
            part, tournament=name, recorded_deductions=tuple(its), fates={}, prelude=None
        )


def _after_rulings(rules: Rules, order: list[str]) -> list[str]:
    if rules.decider and set(rules.decider) <= set(order):
        upper, lower = sorted(order.index(club) for club in rules.decider)
        order[upper], order[lower] = rules.decider
    return sorted(order, key=lambda club: club in rules.placed_last)
