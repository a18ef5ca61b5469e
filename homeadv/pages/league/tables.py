"""A season's tables as pages show them: with a title, and a key to their coloured places."""

from dataclasses import dataclass

from homeadv.pages import words
from homeadv.pages.prize_words import prize_words
from homeadv.seasons.prizes import Kind
from homeadv.seasons.season import Season
from homeadv.seasons.table import Table, conference_tables


@dataclass(frozen=True)
class TitledTable:
    title: str
    table: Table
    key: list[tuple[str, str]]
    """Each kind of prize that marks a row, with words such as "Relegation: 18th to 20th"."""
    ranked: bool
    """Places mean nothing until there is a result and every club is known."""


def shown(league: str, season: Season, table: Table) -> TitledTable:
    title = f"{league} {season.name}" + (f", {table.name}" if table.name else "")
    ranked = bool(table.last_played) and (season.membership_known or season.finished)
    return TitledTable(title, table, _key(table) if ranked else [], ranked)


def being_played(league: str, season: Season) -> list[TitledTable]:
    """The tables that the prizes are counted in now: one, or each conference's."""
    now = season.current
    return [shown(league, season, table) for table in conference_tables(now) or (now.table,)]


def _key(table: Table) -> list[tuple[str, str]]:
    prizes = {row.prize.key: row.prize for row in table.rows if row.prize}
    key: list[tuple[str, str]] = []
    for prize in prizes.values():
        taken = [row.position for row in table.rows if row.prize == prize]
        # Those above a higher line, such as "Top 6", are in a title's play-offs too.
        for_title = prize.kind == Kind.PLAY_OFFS and not prize.going_up
        places = words.every_place(range(prize.first, prize.last + 1) if for_title else taken)
        name = words.first_capital(prize_words(prize.key, prizes).name)
        name = prize.name if prize.kind == Kind.PLAY_OFFS else name
        # "Top 4" names its own places.
        by_places = prize.key.startswith("top-")
        key.append((prize.kind, prize.name if by_places else f"{name}: {places}"))
    return key
