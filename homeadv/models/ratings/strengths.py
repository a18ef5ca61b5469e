"""Many possible truths about some clubs' strengths, and matches played in each."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import exp, sqrt

import numpy as np
from numpy.typing import NDArray

from homeadv.arrays import Floats, Goals, Integers, Singles
from homeadv.models.ratings.forecast import GOALS, PACE_RANGE, forecast
from homeadv.models.ratings.settings import TUNED
from homeadv.models.statistics.sampling import TICKETS, normals, tickets

# Scorelines are read from a table of equally likely ones for each margin and pace.
_MARGIN_STEP = 0.05
_MARGINS = np.arange(-110, 111) * _MARGIN_STEP
_PACE_STEP = 0.1
_PACES = np.arange(PACE_RANGE[0], PACE_RANGE[1] + _PACE_STEP / 2, _PACE_STEP)
_DRAW_WIDTH_STEP = 0.02
_TICKETS = 1024


@dataclass(frozen=True)
class Strengths:
    """In goals. The first three are by [run, club], and the other arrays by club."""

    lasting: Singles
    form: Singles
    spell: Singles
    """The part of `lasting` that is expected to fade."""
    hosting: Singles
    visiting: Singles
    """What a club adds to the home side's margin, at home and away."""
    pace: Singles
    """A club's half of the goals expected against a side of its own level."""
    draw_width: float

    def drifted(self, days: float, rng: np.random.Generator) -> "Strengths":
        """The same runs `days` later in the season: form and spells fade, and are renewed."""
        form_kept, spell_kept = exp(-days / TUNED.form_days), exp(-days / TUNED.spell_days)
        form_luck, spell_luck = (normals(rng, *self.form.shape) for _ in range(2))
        new_spell = TUNED.spell_sd * sqrt(1 - spell_kept**2) * spell_luck
        return replace(
            self,
            lasting=self.lasting - (1 - spell_kept) * self.spell + new_spell,
            form=form_kept * self.form + TUNED.form_sd * sqrt(1 - form_kept**2) * form_luck,
            spell=spell_kept * self.spell,
        )

    def play(
        self,
        home: Integers,
        away: Integers,
        rng: np.random.Generator,
        neutral: bool = False,
        carried: Integers | None = None,
    ) -> tuple[Goals, Goals]:
        """Goals by [run, match]. Clubs are positions, by [match] or by [run, match]."""
        at_home = on_the_road = self.lasting + self.form
        if not neutral:
            at_home, on_the_road = at_home + self.hosting, on_the_road - self.visiting
        step, middle = np.float32(_MARGIN_STEP), np.float32(len(_MARGINS) / 2)
        steps = of_clubs(at_home / step + middle, home) - of_clubs(on_the_road / step, away)
        if carried is not None:
            steps -= np.float32(TUNED.first_leg_ease) * carried / step
        place = steps.clip(0, len(_MARGINS) - 1, out=steps).astype(np.int32)
        paces = np.rint((self.pace[home] + self.pace[away] - _PACES[0]) / _PACE_STEP)
        place += paces.clip(0, len(_PACES) - 1).astype(np.int32) * len(_MARGINS)
        place *= _TICKETS
        place += tickets(rng, *place.shape) // (TICKETS // _TICKETS)
        scores = _scoreline_table(round(self.draw_width / _DRAW_WIDTH_STEP)).take(place.T).T
        return goals_of(scores)


def of_clubs(by_club: Singles, clubs: Integers) -> Singles:
    """From [run, club] to [run, match], for `clubs` by [match] or by [run, match]."""
    if clubs.ndim == 1:
        return by_club.T[clubs].T
    return np.take_along_axis(by_club, clubs, axis=1)


def equally_likely(chances: Floats, count: int) -> NDArray[np.uint8]:
    """From chances by [..., home goals, away goals] to so many packed scorelines by [..., ticket].

    They run from the heaviest home win to the heaviest away win. So rounding moves no outcome's
    chance by more than a ticket, and opposite tickets give opposite results.
    """
    order = np.argsort(GOALS - GOALS[:, None], axis=None, kind="stable")
    in_order = chances.reshape(-1, len(order))[:, order]
    ends = np.rint(in_order.cumsum(axis=1) * count).astype(np.int64)
    scores = (16 * GOALS[:, None] + GOALS).astype(np.uint8).ravel()[order]
    listed = np.repeat(np.tile(scores, len(ends)), np.diff(ends, prepend=0).ravel())
    return listed.reshape(*chances.shape[:-2], count)


def goals_of(scores: NDArray[np.uint8]) -> tuple[Goals, Goals]:
    """Unpacks scorelines, whose upper four bits are the home goals."""
    return (scores // 16).view(np.int8), (scores & 15).view(np.int8)


@lru_cache(maxsize=6)
def _scoreline_table(draw_width_steps: int) -> NDArray[np.uint8]:
    """By [pace, margin, ticket]."""
    ahead = forecast(_MARGINS, _PACES[:, None], 0.0, draw_width_steps * _DRAW_WIDTH_STEP)
    return equally_likely(ahead.scorelines(), _TICKETS)
