"""Reads a season's format from its results, where the rules on record do not give it.

Leagues change with nobody watching. The table, the champion and the chances are kept, and only
what cannot be known is withheld. Results that fit no format at all give a table of results.
"""

from dataclasses import replace

import numpy as np
from msgspec.structs import replace as changed

from homeadv.catalogue.phases import Conferences, Group, KnockOut, RoundRobin, Split
from homeadv.catalogue.rules import Rules
from homeadv.seasons.groups import across_groups, components, conferences
from homeadv.seasons.ordering import group_of_place, rank
from homeadv.seasons.schedule import pair_counts
from homeadv.seasons.season import LAST_ROUND_DAYS, Season

# A club that first plays after this many rounds is more likely a misspelling than a member.
_LATEST_START = 6
# A pause longer than any winter break, and a span that no truncated half of a season has.
_SUMMER_DAYS, _WHOLE_SEASON_DAYS = 120, 200
_UNKNOWN_RELEGATION = "The league has changed size, so how many go down is not known."


def fit_format(season: Season, previous: Season | None = None, short: bool = False) -> Season:
    """`previous` had the same format on record. A `short` season bridges two calendars."""
    stated = bool(season.rules.clubs or season.rules.phases)
    if season.official:
        season = _size(season)
    if season.official and not stated:
        usual = previous.rules.meetings if previous else None
        season = _with_phases(season, _unstated_meetings(season, usual))
    if season.official and stated and previous and _was_longer(previous, season):
        longer = season.with_rules(phases=previous.rules.phases)
        season = _noting(longer, "last season was longer than the rules say")
    if season.official and season.rules.conferences:
        season = _conferences(season)
    elif season.official and not season.rules.tournaments:
        season = _length(season, short)
        if stated and _may_go_on(season, previous):
            season = replace(season, length_assumed=True)
    missing = max(one.missing_results for one in season.contests)
    if missing >= max(season.rules.clubs // 2, 1) and season.official:
        return _unofficial(season, f"{missing} of the {season.rules.matches} results are missing")
    return season


def _was_longer(previous: Season, season: Season) -> bool:
    """A league that has lengthened its season is expected to keep it so."""
    before, now = previous.rules, season.rules
    return previous.official and before.clubs == now.clubs and before.matches > now.matches


def _size(season: Season) -> Season:
    rules, clubs = season.rules, len(season.clubs)
    if clubs == rules.clubs or (rules.clubs and not season.membership_known):
        return season
    moving = rules.promoted + rules.promotion_play_off
    if not rules.clubs and moving + rules.relegation_play_off + rules.relegated <= clubs:
        return season.with_rules(clubs=clubs)
    if rules.clubs and clubs > rules.clubs and (newcomer := _late_joiner(season)):
        return _unofficial(season, f"{newcomer} first appear in mid-season")
    phases = [
        _resized(phase, clubs - rules.clubs) if isinstance(phase, Split) else phase
        for phase in rules.phases
        if not isinstance(phase, KnockOut) or _can_be_played(phase, clubs)
    ]
    goes_down = rules.relegated or rules.relegation_play_off
    resized = season.with_rules(
        clubs=clubs,
        phases=tuple(phase for phase in phases if phase),
        deciders=tuple(place for place in rules.deciders if place == 1),
        relegated=0,
        relegation_play_off=0,
        relegation_unknown=_UNKNOWN_RELEGATION if goes_down else rules.relegation_unknown,
        **(dict.fromkeys(("promoted", "promotion_play_off"), 0) if moving > clubs else {}),
    )
    return (
        _noting(resized, f"there are {clubs} clubs, not {rules.clubs}") if rules.clubs else resized
    )


def _late_joiner(season: Season) -> str | None:
    early = _LATEST_START * len(season.clubs) // 2
    seen = {*season.scores.home[:early].tolist(), *season.scores.away[:early].tolist()}
    late = (name for at, name in enumerate(season.clubs) if at not in seen)
    # Long enough for every member to have appeared, with room for one that started a little late.
    return next(late, None) if len(season.dates) > early else None


def _resized(split: Split, more: int) -> Split | None:
    """Until the matches after the split say otherwise, the bottom group takes up the change."""
    *upper, bottom = split.groups
    clubs = bottom.clubs + more
    return Split((*upper, changed(bottom, clubs=clubs))) if clubs > 1 else None


def _can_be_played(knock_out: KnockOut, clubs: int) -> bool:
    return knock_out.decides != "relegation" and knock_out.places[-1] <= clubs


def _unstated_meetings(season: Season, usual: int | None) -> int:
    """A fixture list that has every pair is the format. Without one, home and away is usual."""
    listed = pair_counts(len(season.clubs), season.listed.home, season.listed.away)
    met = (season.met + listed + listed.T)[np.triu_indices(len(season.clubs), 1)]
    # One pair that met once too often must not lengthen everyone's season.
    most = int(np.sort(met)[-max(len(season.clubs) // 2, 1)])
    complete = (
        met.min() > 0 and not season.lost and (listed.any() or season.quiet_for(_SUMMER_DAYS))
    )
    return max(most, 1 if complete else usual or 2)


def _conferences(season: Season) -> Season:
    if not season.membership_known:
        return season
    rules, halves = season.rules, season.contests
    listed = pair_counts(len(season.clubs), season.listed.home, season.listed.away)
    found = conferences(rules, season.clubs, season.met + listed + listed.T, len(halves))
    most = max(int(half.met.sum(axis=1).max()) for half in halves)
    if most > rules.games(rules.clubs):
        longer = [
            changed(phase, games=most) if isinstance(phase, Conferences) else phase
            for phase in rules.phases
        ]
        season = _noting(season.with_rules(phases=tuple(longer)), f"clubs play {most} matches")
        return _conferences(replace(season, length_assumed=True))
    if found is None:
        return _unofficial(season, "they do not show which clubs are in each conference or zone")
    return replace(season, conference=found[0], conference_names=found[1])


def _length(season: Season, short: bool) -> Season:
    rules, clubs = season.rules, len(season.clubs)
    further = season.meeting >= rules.meetings
    if rules.has_extra_games(clubs):
        too_many = season.met.sum(axis=1) > rules.games(clubs)
        further &= too_many[season.scores.home] | too_many[season.scores.away]
    if not further.any():
        return _shorter(season, short)
    regular_over = (~further).sum() >= 0.9 * rules.regular_matches
    if regular_over and clubs == rules.clubs and (groups := _groups(season)):
        if groups == rules.groups:
            return season
        longer, what = _with_phases(season, rules.meetings, groups), "the league splits differently"
    elif further.sum() >= max(clubs // 2, 2) and clubs == rules.clubs:
        meetings = int(season.meeting.max()) + 1
        longer, what = _with_phases(season, meetings), f"clubs meet {meetings} times"
    else:
        home, away = (season.clubs[side[further.argmax()]] for side in season.scores.columns[:2])
        return _unofficial(season, f"{home} and {away} meet too often")
    return _noting(replace(longer, length_assumed=True), what)


def _shorter(season: Season, short: bool) -> Season:
    """A season that ended with every pair having met equally often, but less than expected."""
    rules = season.rules
    if season.unplayed <= 0 or rules.ended or season.lost or not season.quiet_for(_SUMMER_DAYS):
        return season
    met = np.unique(season.met[np.triu_indices(len(season.clubs), 1)])
    if len(met) > 1 or not met[0] or len(season.clubs) != rules.clubs:
        return season
    span = (season.dates[-1] - season.dates[0]).astype(int)
    # A file cut off at the split looks the same, so that needs a change of size as well.
    if short or (span >= _WHOLE_SEASON_DAYS and (season.changes or not rules.groups)):
        return _noting(_with_phases(season, int(met[0])), "the season was shorter")
    return season


def _may_go_on(season: Season, previous: Season | None) -> bool:
    """Its matches are all played, but it lists another round or has ended weeks early."""
    if not season.official or season.unplayed > 0 or season.legs or not len(season.dates):
        return False
    last_round = max(len(season.clubs) // 2, 2)
    if len(np.unique([season.listed.home, season.listed.away])) >= 2 * last_round:
        return True
    if not previous or len(previous.dates) != len(season.dates) or len(season.dates) < last_round:
        return False
    usual, span = (one.dates[-last_round] - one.dates[0] for one in (previous, season))
    return bool((usual - span).astype(int) > LAST_ROUND_DAYS)


def _groups(season: Season) -> tuple[Group, ...] | None:
    """The groups that the matches after the round robin show, if they show more than one."""
    rules, clubs = season.rules, len(season.clubs)
    after = season.meeting >= rules.meetings
    later, further = season.scores.take(after), np.maximum(season.met - rules.meetings, 0)
    if season.split is not None and not across_groups(rules, season.split, later).any():
        recorded, group = rules.groups, group_of_place(rules)[season.split.place[0]]
    else:
        opponents = (further > 0).sum(axis=1)
        if (opponents == 1).any():
            return None
        linked = np.where(opponents > 0, components(clubs, later), clubs)
        place = rank(rules, clubs, season.scores.take(~after)).place[0]
        found = sorted(np.unique(linked), key=lambda number: place[linked == number].mean())
        if len(found) < 2:
            return None
        group = np.array([found.index(number) for number in linked])
        recorded = tuple(
            changed(rules.groups[at], clubs=size)
            if len(rules.groups) == len(found)
            else Group(f"Group {at + 1}", size, 0)
            for at, size in enumerate(np.bincount(group).tolist())
        )
    # A file that merely stopped half way through the groups must not shorten them.
    ended = bool(season.changes) and not season.lost and season.quiet_for(LAST_ROUND_DAYS)
    return tuple(
        changed(one, meetings=max(int(further[group == at].max()), 0 if ended else one.meetings))
        for at, one in enumerate(recorded)
    )


def _with_phases(season: Season, meetings: int, groups: tuple[Group, ...] = ()) -> Season:
    knock_outs = (phase for phase in season.rules.phases if isinstance(phase, KnockOut))
    split = (Split(groups),) if groups else ()
    return season.with_rules(phases=(RoundRobin(meetings), *split, *knock_outs))


def _noting(season: Season, change: str) -> Season:
    return replace(season, changes=(*season.changes, change))


def _unofficial(season: Season, problem: str) -> Season:
    reason = f"The results do not fit the format on record: {problem}."
    rules = Rules(win=season.rules.win, table_of_results=reason)
    return replace(season, rules=rules, changes=(problem,), conference=None, conference_names=())
