"""Plays a knock-out in every run, from whatever has been played of it already.

Extra time and penalties are taken to be a coin's toss.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from homeadv.arrays import Flags, Integers
from homeadv.catalogue.phases import Round
from homeadv.models.outlook.runs import Sides
from homeadv.seasons.season import Season

# A field is its clubs' numbers, their league places and their seeds, each by [run, club].
Field = Integers
_CLUB, _PLACE, _SEED = range(3)


@dataclass(frozen=True)
class RealTies:
    """The real ties so far, by [club, club] in the numbering of the sides."""

    legs: Integers
    margins: Integers
    """By [leg, club, club]."""
    open: Flags
    out: Flags


@dataclass(frozen=True)
class Referee:
    """Settles ties."""

    sides: Sides
    rng: np.random.Generator
    played: RealTies | None = None

    def play_round(self, stage: Round, field: Field) -> Field:
        """Those who go through. In an odd field the best seed has a bye."""
        if stage.reseeded:
            field = field[[_CLUB, _PLACE, _PLACE]]
        drawn = np.take_along_axis(field, field[_SEED].argsort()[None], axis=2)
        if stage.play_in:
            first, loser = self._meet(stage, drawn[..., :1], drawn[..., 1:2])
            challenger, _ = self._meet(stage, drawn[..., 2:3], drawn[..., 3:])
            return np.concatenate([first, self._meet(stage, loser, challenger)[0]], axis=2)
        clubs = field.shape[2]
        bye, better, worse = np.split(drawn, [clubs % 2, (clubs + 1) // 2], axis=2)
        return np.concatenate([bye, self._meet(stage, better, worse[..., ::-1])[0]], axis=2)

    def higher_wins(self, stage: Round, higher: Integers, lower: Integers) -> Flags:
        """`higher` is the better-placed club, which hosts the last leg, and the first of three."""
        margins: list[Integers] = []
        for leg in range(stage.legs):
            at_home = (stage.legs - leg) % 2
            hosts, visitors, sign = (higher, lower, 1) if at_home else (lower, higher, -1)
            carried = margins[0] if margins and stage.legs == 2 else None
            goals = self.sides.play(hosts, visitors, self.rng, stage.neutral, carried)
            margin = sign * np.subtract(*goals)
            if self.played:
                real = leg < _legs_played(self.played, stage, higher, lower)
                margin = np.where(real, self.played.margins[leg, higher, lower], margin)
            margins.append(margin)
        if stage.legs == 3:
            wins = sum(self._settled(stage, margin).astype(int) for margin in margins) >= 2
        else:
            wins = self._settled(stage, np.sum(margins, axis=0))
        if self.played:
            out = self.played.out
            wins = np.where(out[higher] == out[lower], wins, out[lower])
        return np.asarray(wins)

    def _settled(self, stage: Round, lead: Integers) -> Flags:
        survives_draw = stage.level == "better seed" or self.rng.random(lead.shape) < 0.5
        return np.asarray((lead > 0) | ((lead == 0) & survives_draw))

    def _meet(self, stage: Round, better: Field, worse: Field) -> tuple[Field, Field]:
        """The winners, who take the better seed of their tie, and the losers."""
        turned = worse[_PLACE] < better[_PLACE]
        higher, lower = np.where(turned, worse, better), np.where(turned, better, worse)
        wins = self.higher_wins(stage, higher[_CLUB], lower[_CLUB])
        winners, losers = np.where(wins, higher, lower), np.where(wins, lower, higher)
        winners[_SEED], losers[_SEED] = better[_SEED], worse[_SEED]
        return winners, losers


def seeded(clubs: Integers, places: Sequence[int] | Integers) -> Field:
    place = np.broadcast_to(np.array(places, dtype=np.intp), clubs.shape)
    return np.stack([clubs, place, place])


def champions(
    season: Season, place: Integers, sides: Sides, rng: np.random.Generator, first: int = 0
) -> Flags:
    """By [run, club], the winner of the season's knock-out for the title.

    `place` is by [run, club] in the whole league, whose clubs are sides from number `first`.
    """
    knock_out, clubs = season.rules.knock_out("title"), np.arange(len(season.clubs))
    assert knock_out
    if season.finals.champion:
        return np.tile(clubs == season.clubs.index(season.finals.champion), (len(place), 1))
    referee = Referee(sides, rng, _played(season, first))
    conference = np.zeros_like(clubs) if season.conference is None else season.conference
    orders = [
        its[np.argsort(place[:, its], axis=1)]
        for its in (clubs[conference == number] for number in np.unique(conference))
    ]
    nobody: Field = np.empty((3, len(place), 0), dtype=np.intp)
    fields = [nobody] * len(orders)
    for stage in knock_out.rounds:
        # Conferences' seeds alternate, so that the first of one meets the last of the other.
        joining = [
            seeded(first + order[:, places - 1], len(orders) * places + number)
            for number, order in enumerate(orders)
            for places in [np.array(stage.joining, dtype=np.intp)]
        ]
        fields = [np.concatenate(both, axis=2) for both in zip(fields, joining, strict=True)]
        if not stage.within_conference:
            fields = [np.concatenate(fields, axis=2), *[nobody] * (len(orders) - 1)]
            if fields[0].shape[2] == 2:
                # The better record over the whole league hosts a final.
                fields[0][_PLACE] = np.take_along_axis(place, fields[0][_CLUB] - first, axis=1)
        fields = [referee.play_round(stage, one) if one.size else one for one in fields]
    return np.asarray(fields[0][_CLUB] == first + clubs)


def _played(season: Season, first: int) -> RealTies | None:
    if not season.finals.ties:
        return None
    size, number = first + len(season.clubs), {c: first + at for at, c in enumerate(season.clubs)}
    played = RealTies(
        np.zeros((size, size), dtype=int),
        np.zeros((3, size, size), dtype=int),
        np.zeros((size, size), dtype=bool),
        np.isin(np.arange(size), [number[club] for club in season.finals.out & number.keys()]),
    )
    for tie in (tie for tie in season.finals.ties if set(tie.clubs) <= number.keys()):
        for club, other in (tie.clubs, tie.clubs[::-1]):
            pair, margins = (number[club], number[other]), tie.margins(club)[:3]
            played.legs[pair], played.open[pair] = len(margins), tie.open
            played.margins[: len(margins), *pair] = margins
    return played


def _legs_played(played: RealTies, stage: Round, higher: Integers, lower: Integers) -> Integers:
    # An earlier tie between the two says nothing of this one, except in a play-in, which is first.
    return played.legs[higher, lower] * (played.open[higher, lower] | stage.play_in)
