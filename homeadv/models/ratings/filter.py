"""One Kalman filter for a country's matches. Each is forecast from earlier days alone.

A match gives up to two readings of the gap between its sides: its performance, and its odds.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from homeadv.arrays import Floats, Integers
from homeadv.models.ratings.anchor import Anchors, find_anchors
from homeadv.models.ratings.market import credence
from homeadv.models.ratings.matches import Matches, runs_of
from homeadv.models.ratings.settings import Settings
from homeadv.models.ratings.state import (
    CLOSED_DOORS,
    FORM,
    HOME,
    ODDS_HOME,
    PARTS,
    SPELL,
    STATURE,
    State,
)
from homeadv.models.statistics.kalman import Normal, Update, batches

PERFORMANCE, ODDS = range(2)
IGNORED = 1e30
"""The noise of a reading that teaches nothing."""

_SHARED_TERMS = [HOME, ODDS_HOME, CLOSED_DOORS]
# By kind of reading: those terms, the division's home advantage, and each side's parts.
_WEIGHTS = np.array([[1, 0, 0, 1, 1, 1, 1, -1, -1, -1], [1, 1, 0, 1, 1, 1, 1, -1, -1, -1]], float)
_NEVER = np.iinfo(np.int64).max


@dataclass(frozen=True)
class Snapshot:
    """The state on one morning, with strengths measured from the top division's average club."""

    day: int
    season: int
    """The newest to have begun."""
    clubs: Integers
    anchor: Integers
    """The clubs in that average."""
    mean: Floats
    covariance: Floats
    """These two hold each division's level, then each club's strength."""
    spell: Floats
    form: Floats
    form_variance: Floats
    spell_covariance: Floats
    form_covariance: Floats
    """Between that part of a club and its whole strength."""
    home: Floats
    """By division."""
    absent: dict[int, float]


class Filter:
    """Runs as it is made. `seen` and `noise_variance` are by [match, kind of reading]."""

    def __init__(
        self,
        matches: Matches,
        seen: Floats,
        noise_variance: Floats,
        settings: Settings,
        days: Iterable[int] | None,
    ) -> None:
        """Snapshots are taken on `days`. With None there are forecasts only, which is quicker."""
        self.expected, self.variance = np.zeros((2, *seen.shape))
        """Of each reading, from earlier days."""
        self.odds_weight = np.zeros(len(seen))
        """By match: how far its odds were believed, from 0 to 1."""
        self.strength, self.strength_variance = np.zeros((2, len(seen), 2))
        """By [match, side]: that night, measured as in a snapshot."""
        self.snapshots: dict[int, Snapshot] = {}
        self.anchors: Anchors = find_anchors(matches)

        self._matches, self._seen, self._noise_variance = matches, seen, noise_variance
        self._keeps_history = days is not None
        self._wanted = sorted(set(days or ()), reverse=True)
        start = int(matches.day[0]) if len(matches.day) else _NEVER
        self._state = State(len(matches.codes), len(matches.clubs), settings, start)
        self._season = 0
        self._games = np.zeros((len(matches.codes), len(matches.clubs)))
        self._rated_after = np.full(len(matches.clubs), _NEVER)
        self._anchor_weights: dict[int, Floats] = {}
        self._morning = self._state.unknowns
        seasons = _season_of_day(matches)
        for rows in runs_of(seasons):
            self._run_season(rows, int(seasons[rows.start]))
        self._snapshot_up_to(_NEVER)

    def _run_season(self, rows: slice, season: int) -> None:
        matches, state = self._matches, self._state
        sides, tiers, days = matches.sides[rows], matches.tier[rows], matches.day[rows]
        self._snapshot_up_to(days[0])
        state.move_to(days[0])
        entrants, firsts = np.unique(sides, return_index=True)
        state.start_season(self._games, entrants, tiers[firsts // 2])
        self._rated_after[:] = _NEVER
        self._rated_after[entrants] = days[firsts // 2]
        self._rated_after[self._games.any(axis=0)] = -_NEVER
        self._season, self._anchor_weights, self._games = season, {}, np.zeros_like(self._games)
        np.add.at(self._games, (tiers[:, None], sides), 1)

        shared = np.tile(_SHARED_TERMS, (len(days), 1))
        own = state.parts(sides).reshape(len(days), -1)
        terms = np.column_stack([shared, state.division_homes[tiers], own])
        weights = np.tile(_WEIGHTS, (len(days), 1, 1))
        weights[:, :, _SHARED_TERMS.index(CLOSED_DOORS)] = matches.closed_doors[rows, None]
        weights[~matches.hosted[rows], :, : -own.shape[1]] = 0
        for batch in batches(days):
            its_rows = slice(rows.start + batch.start, rows.start + batch.stop)
            self._run_batch(its_rows, terms[batch], weights[batch])

    def _run_batch(self, rows: slice, terms: Integers, weights: Floats) -> None:
        """Unknowns stay as of the batch's first day. Later readings weigh what is kept of them."""
        matches, state = self._matches, self._state
        days = matches.day[rows]
        self._snapshot_up_to(days[0])
        state.move_to(days[0])
        # An ignored performance is still forecast.
        match, kind = np.nonzero(self._noise_variance[rows] < [np.inf, IGNORED])
        at, dates, odds = (rows.start + match, kind), days[match], kind == ODDS
        terms = terms[match]
        kept, added = state.change_by(dates[:, None], terms)
        weights = weights[match, kind] * kept
        prediction = state.unknowns.predict(terms, weights, added / kept**2)

        seen, noise = self._seen[at], self._noise_variance[at]
        if odds.any():
            surprise = (seen - prediction.mean) / np.sqrt(prediction.variance + noise)
            self.odds_weight[at[0][odds]] = weight = credence(
                surprise[odds], state.settings.odds_half_believed
            )
            noise[odds] /= weight
        update = prediction.update(seen, noise)

        if rows.start and matches.day[rows.start - 1] == days[0]:
            that_morning = self._morning.predict(terms, weights)
            forecasts = that_morning.mean, that_morning.variance
        else:
            self._morning, forecasts = state.unknowns, update.forecasts(dates.searchsorted(dates))
        self.expected[at], self.variance[at] = forecasts
        if self._keeps_history:
            known, anchors = dates.searchsorted(days, "right"), self.anchors.after(days)
            for run in runs_of(anchors):
                its_rows = slice(rows.start + run.start, rows.start + run.stop)
                self._note_strengths(its_rows, update, known[run], int(anchors[run.start]))
        while self._wanted and self._wanted[-1] <= days[-1]:
            day = self._wanted.pop()
            self._snapshot(day, update.posterior(int(dates.searchsorted(day))))
        state.unknowns = update.posterior()

    def _note_strengths(self, rows: slice, update: Update, known: Integers, anchor: int) -> None:
        """Each part of each side is measured from the anchor's average of that part."""
        state, prior = self._state, self._state.unknowns
        parts = state.parts(self._matches.sides[rows].ravel())
        average = self._weights_of_anchor(anchor)
        kept, added = state.change_by(self._matches.day[rows].repeat(2)[:, None], parts)

        with_average = prior.covariance @ average.T
        blocks = prior.covariance[parts[:, :, None], parts[:, None]] - 2 * with_average[parts]
        variance = np.einsum("si,sij,sj->s", kept, blocks + average @ with_average, kept)
        variance += np.vecdot(added, 1 - 2 * average[PARTS, parts] + np.vecdot(average, average))

        gain = update.gain.T
        with_innovations = (kept[:, None] @ gain[parts])[:, 0] - kept @ (average @ gain)
        shift, explained = update.revisions(with_innovations, known.repeat(2))
        mean = np.vecdot(kept, prior.mean[parts] - average @ prior.mean)
        self.strength[rows] = (mean + shift).reshape(-1, 2)
        self.strength_variance[rows] = (variance - explained).reshape(-1, 2)

    def _snapshot_up_to(self, last_day: int) -> None:
        while self._wanted and self._wanted[-1] <= last_day:
            self._snapshot(self._wanted.pop(), self._state.unknowns)

    def _snapshot(self, day: int, unmoved: Normal) -> None:
        state = self._state
        unknowns = unmoved.faded(*state.change_by(max(day, state.day)))
        clubs, anchor = np.flatnonzero(self._rated_after < day), int(self.anchors.after(day - 1))
        parts, average = state.parts(clubs), self._weights_of_anchor(anchor).sum(axis=0)

        def measured(by_unknown: Floats) -> Floats:
            strengths = sum(by_unknown[parts[:, part]] for part in PARTS)
            return np.asarray(
                np.concatenate([by_unknown[state.levels], strengths]) - average @ by_unknown
            )

        with_unknowns = measured(unknowns.covariance)
        rows, spell, form = (
            len(state.levels) + np.arange(len(clubs)),
            parts[:, SPELL],
            parts[:, FORM],
        )
        self.snapshots[day] = Snapshot(
            day=day,
            season=self._season,
            clubs=clubs,
            anchor=self._held(anchor),
            mean=measured(unknowns.mean),
            covariance=measured(with_unknowns.T),
            spell=unknowns.mean[spell],
            form=unknowns.mean[form],
            form_variance=unknowns.covariance[form, form],
            spell_covariance=with_unknowns[rows, spell],
            form_covariance=with_unknowns[rows, form],
            home=unknowns.mean[HOME] + unknowns.mean[state.division_homes],
            absent=state.absent,
        )

    def _held(self, anchor: int) -> Integers:
        clubs = self.anchors.clubs[anchor]
        return clubs[self._state.place[clubs] >= 0]

    def _weights_of_anchor(self, anchor: int) -> Floats:
        """By [part, unknown]. With no clubs yet, the top division's level stands for them."""
        if anchor not in self._anchor_weights:
            state, clubs = self._state, self._held(anchor)
            weights = self._anchor_weights[anchor] = np.zeros(
                (len(PARTS), len(state.unknowns.mean))
            )
            if len(clubs):
                weights[PARTS, state.parts(clubs)] = 1 / len(clubs)
            else:
                weights[STATURE, state.levels[self.anchors.tier]] = 1
        return self._anchor_weights[anchor]


def _season_of_day(matches: Matches) -> Integers:
    """By match: the newest season of any match up to and including its day."""
    last_of_day = np.searchsorted(matches.day, matches.day, side="right") - 1
    return np.maximum.accumulate(matches.season)[last_of_day]
