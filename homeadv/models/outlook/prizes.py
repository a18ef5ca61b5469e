"""The prizes of an outlook: what each is worth, and how shares of runs become chances."""

from collections.abc import Collection
from itertools import accumulate

import numpy as np

from homeadv.arrays import Flags, Floats, Integers
from homeadv.catalogue.rules import Rules
from homeadv.seasons.prizes import Kind, Prize
from homeadv.seasons.season import Season
from homeadv.seasons.settled import ROUTES

Fates = dict[str, Flags]
"""By prize, then by [run, club]: whether it came about."""
Chances = dict[str, Floats]
"""By prize, then by club."""

# The smallest chance that four decimals can tell from none.
SLIMMEST = 1e-4
# A judgement of what fans care about, in titles. It orders stories, and changes no chance.
_WEIGHTS = {
    Kind.TITLE: 1.0,
    Kind.PROMOTION: 1.0,
    Kind.RELEGATION: 1.0,
    Kind.EUROPE: 0.5,
    Kind.PLAY_OFFS: 0.5,
    Kind.RELEGATION_PLAY_OFF: 0.4,
    Kind.SPLIT: 0.3,
}
_LESSER = 0.4


def with_routes(season: Season, played: Collection[str]) -> tuple[Prize, ...]:
    """The season's prizes, with "up" and "down" where their play-offs were `played`."""
    rules, prizes = season.rules, list(season.prizes)
    if "up" in played:
        last = rules.promoted + rules.promotion_play_off
        prizes.insert(1, Prize("up", Kind.PROMOTION, "Going up", 1, last, going_up=True))
    if "down" in played:
        first = rules.clubs - rules.relegated - rules.relegation_play_off + 1
        prizes.append(Prize("down", Kind.RELEGATION, "Going down", first, rules.clubs))
    return tuple(prizes)


def weights(prizes: Collection[Prize]) -> dict[str, float]:
    """A prize counts for less where it is one way to another, or a title that adds to promotion."""
    keys = {prize.key for prize in prizes}
    lesser = {part for whole, parts in ROUTES.items() if whole in keys for part in parts}
    lesser |= {"title"} if "promotion" in keys else set()
    return {one.key: _WEIGHTS[one.kind] * (_LESSER if one.key in lesser else 1) for one in prizes}


def settled_by_split(rules: Rules, prize: Prize) -> bool:
    """Its line falls between two groups, so no later match can move a club across it."""
    return prize.line in accumulate(group.clubs for group in rules.groups[:-1])


def fates_by_place(season: Season, place: Integers) -> Fates:
    return {one.key: season.holds(one, place) for one in season.prizes if not one.by_knock_out}


def held_open(shares: Chances, unsettled: dict[str, Flags], totals: Chances) -> Chances:
    """Shares of runs as chances. Each prize's add up to what its `totals` do."""
    chances = {
        key: off_the_ends(share, unsettled[key], totals[key].sum()) for key, share in shares.items()
    }
    # Each chance is nudged on its own, which must not leave a whole smaller than its part.
    for key, (automatic, _) in ROUTES.items():
        if key in chances and automatic in chances:
            chances[key] = np.maximum(chances[key], chances[automatic])
    return chances


def off_the_ends(shares: Floats, unsettled: Flags, total: float) -> Floats:
    """Keeps unsettled clubs at least SLIMMEST away from 0 and 1, and the sum at `total`."""
    held = np.where(unsettled, shares.clip(SLIMMEST, 1 - SLIMMEST), shares.round())
    excess = held.sum() - total
    room = unsettled * (held - SLIMMEST if excess > 0 else 1 - SLIMMEST - held)
    return np.asarray(held - excess * room / max(room.sum(), abs(excess), 1e-12))


def position_chances(counts: Floats, best: Integers, worst: Integers) -> Floats:
    """By [club, place]. A place in reach that no run gave gets a trace, too small to move a sum."""
    places = np.arange(len(counts))
    traced = counts[:, places] + 1e-8 * ((best[:, None] <= places) & (places <= worst[:, None]))
    return np.asarray(traced / traced.sum(axis=1, keepdims=True))
