"""The prize that a club is really playing for, and the points that it needs."""

from bisect import bisect_left
from collections.abc import Collection

import numpy as np
from scipy.optimize import isotonic_regression

from homeadv.arrays import Flags, Floats, Integers
from homeadv.models.outlook.findings import Needs, Step
from homeadv.models.outlook.prizes import SLIMMEST, Chances, settled_by_split, weights
from homeadv.models.outlook.runs import Finishes
from homeadv.models.outlook.worth import Worth
from homeadv.seasons.ordering import group_of_place
from homeadv.seasons.prizes import Kind, Prize
from homeadv.seasons.schedule import Schedule, pair_counts
from homeadv.seasons.settled import AUTOMATIC_PLACES, reach, reach_now
from homeadv.seasons.tie_breaks import ones

# A smaller chance is nothing to play for.
IN_SIGHT = 0.02
# With less risk than this of missing the play-offs, a club is playing for what lies beyond them.
NEARLY_IN = 0.1
# A total that came up less often than this cannot be judged.
FEWEST_RUNS = 150


def live_prizes(chances: Chances, prizes: Collection[Prize]) -> list[str | None]:
    """By club, the one in sight whose doubt, weighted by its worth, is greatest."""
    weight, missed = weights(prizes), {}
    for key, chance in chances.items():
        # A club that may climb out of the play-offs is not playing to get into them.
        beyond = AUTOMATIC_PLACES.get(key, "")
        missed[key] = (1 - chance - chances.get(beyond, 0)).clip(0)
    scores = {key: weight[key] * it * missed[key] * (it >= IN_SIGHT) for key, it in chances.items()}
    for prize in prizes:
        if (prize.by_knock_out or prize.key == "up") and "play-offs" in chances:
            directly = chances.get("promotion", 0) >= chances[prize.key] / 2
            scores[prize.key] *= directly | (missed["play-offs"] < NEARLY_IN)
    keys, by_prize = list(scores), np.array(list(scores.values()))
    return [keys[own.argmax()] if own.max() > 1e-9 else None for own in by_prize.T]


def needs(schedule: Schedule, finishes: Finishes, club: int, prize: Prize, worth: Worth) -> Needs:
    success = _success(prize, worth.by_place[club])
    rivals = schedule.season.rivals(worth.counted_as)[club] & (
        np.arange(len(schedule.clubs)) != club
    )
    place = ones(finishes.place.T[rivals] < finishes.place[:, club]).sum(axis=0, dtype=np.int8)
    at_split = schedule.split_ahead and settled_by_split(schedule.rules, prize)
    earned = (finishes.earned_by_split if at_split else finishes.earned)[:, club].astype(np.intp)
    runs, won = np.bincount(earned), np.bincount(earned, success[place])
    totals = np.flatnonzero(runs >= FEWEST_RUNS)
    left, sure = int(schedule.known_left[club]), None
    if schedule.split_ahead and not at_split:
        group = group_of_place(schedule.rules)[max(prize.last - 1, 0)]
        left += schedule.rules.groups[group].games
    else:
        sure = _sure(schedule, club, rivals, success)
    # More points cannot hurt, so neighbours whose shares say otherwise are pooled.
    pooled = isotonic_regression(won[totals] / runs[totals], weights=runs[totals]).x
    chance = pooled.clip(SLIMMEST, 1 - SLIMMEST)
    if sure is not None:
        chance[totals >= sure] = 1
    shares = runs[totals] / len(earned)
    steps = tuple(map(Step, totals.tolist(), chance.tolist(), shares.tolist()))
    likely, almost_sure = (
        next((step.points for step in steps if step.chance > level), sure) for level in (0.5, 0.9)
    )
    return Needs(prize.key, left, steps, likely, almost_sure, sure, at_split)


def matches_left(schedule: Schedule) -> Integers:
    """By club. After a split that is ahead, the fewest of any group that it may yet join."""
    if not schedule.split_ahead:
        return schedule.known_left
    within, rules = reach_now(schedule), schedule.rules
    games = np.array([group.games for group in rules.groups])[group_of_place(rules)]
    later = [
        games[best : worst + 1].min() for best, worst in zip(within.best, within.worst, strict=True)
    ]
    return np.asarray(schedule.known_left + np.array(later))


def _success(prize: Prize, by_place: Floats) -> Floats:
    """By place: the prize or better or, if it is feared, anything above it."""
    worst_so_far = np.maximum.accumulate(by_place)
    if prize.feared:
        return 1 - worst_so_far
    is_band = prize.kind == Kind.PLAY_OFFS
    return np.maximum.accumulate(by_place[::-1])[::-1] if is_band else by_place


def _sure(schedule: Schedule, club: int, rivals: Flags, success: Floats) -> int | None:
    """The club's own wins also hold back the rivals that it meets."""
    win, left = schedule.rules.win, int(schedule.known_left[club])
    hosted = pair_counts(len(schedule.clubs), schedule.home, schedule.away)
    meetings, on_offer = hosted[club] + hosted[:, club], win * left

    def enough(points: int) -> bool:
        lost, to_spare = divmod(on_offer - points, win)
        conceded = np.minimum(win * meetings, win * lost + (to_spare >= win - 1))
        fewest, most = schedule.points.copy(), schedule.most_points - win * meetings + conceded
        fewest[club] += points
        if schedule.split_ahead:
            behind = fewest[club] > most
        else:
            behind = reach(schedule, fewest, most).above[club]
        return bool(success[(rivals & ~behind).sum()] == 1)

    # Not every total can be made: five matches cannot bring 14 points.
    possible = [points for points in range(on_offer + 1) if sum(divmod(points, win)) <= left]
    at = bisect_left(possible, True, key=enough)
    return possible[at] if at < len(possible) else None
