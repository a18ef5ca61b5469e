"""A season's tables: their rows, the prize of each place and the champion."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from typing import TYPE_CHECKING

import numpy as np

from homeadv.catalogue.rulebook import Deduction
from homeadv.catalogue.rules import Rules
from homeadv.seasons.knock_out import Tie
from homeadv.seasons.ordering import group_of_place
from homeadv.seasons.prizes import Kind, Prize

if TYPE_CHECKING:
    from homeadv.seasons.season import Season

WITHDRAWN = "Stopped playing. Their results are counted here, though they may have been struck out."


class Fate(StrEnum):
    UP = "went up"
    STAYED = "stayed"
    DOWN = "went down"
    LEFT = "left the division"
    """For a division outside the data, or for good: the results do not say which."""


@dataclass(frozen=True)
class Row:
    position: int
    club: str
    played: int
    won: int
    drawn: int
    lost: int
    goals_for: int
    goals_against: int
    points: int
    """After deductions and any halving."""
    deduction: int
    group: str | None
    """After a split."""
    prize: Prize | None
    """The best that its place brings, or the worst; none that its fate has since contradicted."""
    fate: Fate | None
    """What really happened, once the next season shows it."""
    note: str


@dataclass(frozen=True)
class Table:
    league: str
    season: int
    name: str
    """Of a conference, zone or tournament; empty for the whole season's."""
    rules: Rules
    rows: tuple[Row, ...]
    last_played: date | None
    finished: bool
    champion: str | None
    """After a knock-out it need not be the club that came top."""
    ties: tuple[Tie, ...]
    """Of the knock-out for the title, as far as it has gone."""
    table_of_results: str
    """Why this is not the official table; empty if it is."""
    deductions: tuple[Deduction, ...]
    before_deductions: bool
    """There may be deductions other than those listed."""
    notes: tuple[str, ...]


def league_table(season: "Season") -> Table:
    rows = _rows(season)
    # Conferences' prizes would lie scattered through the table of all clubs.
    shown = rows if season.conference is None else tuple(replace(one, prize=None) for one in rows)
    return Table(
        league=season.league,
        season=season.year,
        name=season.tournament,
        rules=season.rules,
        rows=shown,
        last_played=season.last_played,
        finished=season.finished,
        champion=_champion(season, rows),
        ties=season.finals.ties,
        table_of_results=season.rules.table_of_results,
        deductions=season.deductions,
        before_deductions=not season.deductions_covered or _awaits_undated_deduction(season),
        notes=_notes(season),
    )


def conference_tables(season: "Season") -> tuple[Table, ...]:
    if season.conference is None:
        return ()
    conference = dict(zip(season.clubs, season.conference.tolist(), strict=True))
    rows, tables = _rows(season), []
    for number, name in enumerate(season.conference_names):
        its = (row for row in rows if conference[row.club] == number)
        tables.append(
            replace(
                season.table,
                name=f"{season.tournament}, {name}" if season.tournament else name,
                rows=tuple(replace(row, position=at) for at, row in enumerate(its, start=1)),
                champion=None,
                ties=(),
            )
        )
    return tuple(tables)


def _rows(season: "Season") -> tuple[Row, ...]:
    rules, standings = season.rules, season.standings
    order, tally = standings.order[0], standings.tally
    defeats = tally.played - tally.won - tally.drawn
    columns = (tally.played, tally.won, tally.drawn, defeats, tally.goals_for, tally.goals_against)
    figures = np.concatenate([*columns, standings.points])[:, order].T.tolist()
    deducted, prizes = season.deducted()[order].tolist(), prizes_by_place(season)
    groups = [rules.groups[at].name for at in group_of_place(rules)] if season.split else None
    # An exception tells of the next season, which an earlier date must not know.
    exceptions = rules.exceptions if season.superseded else {}
    names = [season.clubs[club] for club in order]
    fates = _fates(season, names, prizes)
    return tuple(
        Row(
            place + 1,
            name,
            played,
            won,
            drawn,
            lost,
            scored,
            conceded,
            points,
            deducted[place],
            groups[place] if groups else None,
            _unless_contradicted(prizes[place], fates[place]),
            fates[place],
            exceptions.get(name, WITHDRAWN if season.withdrawn[order[place]] else ""),
        )
        for place, name in enumerate(names)
        for played, won, drawn, lost, scored, conceded, points in [figures[place]]
    )


def prizes_by_place(season: "Season") -> list[Prize | None]:
    """What each place brings by the rules, from the top down."""
    standings = season.standings
    order, points = standings.order[0], standings.points[0]
    unawarded = season.rules.no_champion and season.rulings_apply
    on_offer = {prize.kind: prize for prize in season.prizes}
    held: list[Prize | None] = [None] * len(order)
    # Going up matters more than the title of a lower division.
    for prize in sorted(season.prizes, key=lambda one: (one.going_up or one.feared, -one.last)):
        if prize.kind != Kind.TITLE or not unawarded:
            for club in season.holds(prize, standings.place)[0].nonzero()[0]:
                held[standings.place[0, club]] = prize
    for decides, kind in (("promotion", Kind.PLAY_OFFS), ("relegation", Kind.RELEGATION_PLAY_OFF)):
        knock_out = season.rules.knock_out(decides)
        places = [at for at, prize in enumerate(held) if prize and prize.kind == kind]
        if not (season.finished and knock_out and knock_out.gap is not None and len(places) > 1):
            continue
        if points[order[places[0]]] - points[order[places[1]]] > knock_out.gap:
            moved = places[0] if decides == "promotion" else places[-1]
            for at in places:
                held[at] = on_offer.get(Kind(decides)) if at == moved else None
    return held


def _fates(season: "Season", names: list[str], prizes: list[Prize | None]) -> list[Fate | None]:
    """A club that vanished went down if it was due to, or took the place of one that was."""
    fates = [season.fates.get(name) for name in names]
    at_risk = [bool(prize and prize.feared) for prize in prizes]
    due = [bool(prize and prize.kind == Kind.RELEGATION) for prize in prizes]
    explained = [name in season.rules.exceptions for name in names]
    spared = sum(
        is_due and fate == Fate.STAYED and not known
        for is_due, fate, known in zip(due, fates, explained, strict=True)
    )
    for at in reversed(range(len(names))):
        if fates[at] == Fate.LEFT and not explained[at] and (at_risk[at] or spared):
            fates[at] = Fate.DOWN
            spared -= not at_risk[at]
    return fates


def _unless_contradicted(prize: Prize | None, fate: Fate | None) -> Prize | None:
    automatic = prize and prize.kind in (Kind.PROMOTION, Kind.RELEGATION)
    return None if automatic and fate == Fate.STAYED else prize


def _champion(season: "Season", rows: tuple[Row, ...]) -> str | None:
    rules, ruled = season.rules, season.rulings_apply
    if not season.finished or not season.prizes or (rules.no_champion and ruled):
        return None
    if season.lost and season.missing_results:
        return None
    if rules.knock_out("title"):
        return season.finals.champion
    lead = rows[0].points - rows[1].points
    results_to_come = _missing_for_chasers(season, rows) if season.missing_results else 0
    if results_to_come and lead <= rules.win * results_to_come:
        return None
    if season.withdrawn.any():
        top_without_them = season.without(season.withdrawn).standings.order[0, 0]
        if season.clubs[top_without_them] != rows[0].club:
            return None
    awaiting_decider = 1 in rules.deciders and lead == 0 and not (rules.decider and ruled)
    return None if awaiting_decider or 1 in season.dead_heats else rows[0].club


def _awaits_undated_deduction(season: "Season") -> bool:
    undated = any(not (one.date or one.throughout) for one in season.recorded_deductions)
    return undated and not season.regular_season_over


def _missing_for_chasers(season: "Season", rows: tuple[Row, ...]) -> int:
    """The most results that the leader's closest rivals could need and are short of."""
    rules = season.rules
    due = rules.games(rules.clubs) + sum(top.games for top in rules.groups[:1])
    rivals = (row for row in rows[1:] if row.group == rows[0].group and row.note != WITHDRAWN)
    return max((due - row.played for row in rivals), default=0)


def _notes(season: "Season") -> tuple[str, ...]:
    notes = [season.rules.note] if season.rulings_apply else []
    if missing := season.missing_results:
        results = "1 result is" if missing == 1 else f"{missing} results are"
        notes.append(f"{results} missing from the source.")
    if season.split and (halved := [group.name for group in season.rules.groups if group.halved]):
        notes.append(f"Points were halved at the split: {', '.join(halved)}.")
    if season.dead_heats and season.official:
        notes.append("Clubs that are level on every tie-break are in alphabetical order.")
    if season.finals.over and not season.finals.champion:
        notes.append("The final was level, and the source does not say who won it.")
    if season.changes and season.official:
        notes.append(f"The format was read from the results, as {' and '.join(season.changes)}.")
    notes.append(season.rules.relegation_unknown)
    return tuple(note for note in notes if note)
