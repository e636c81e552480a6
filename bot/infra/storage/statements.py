"""SQL statements with their values. Columns are always named, so that adding one breaks none."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Statement(NamedTuple):
    """SQL that runs once for each row of parameters."""

    sql: str
    rows: Sequence[Sequence[object] | Mapping[str, object]]


class Lookup(NamedTuple):
    """A column whose value comes from an SQL expression, with that expression's parameters."""

    column: str
    sql: str
    parameters: Mapping[str, object]


def statement(sql: str, *parameters: object) -> Statement:
    return Statement(sql, [parameters])


def insert(
    table: str,
    values: Mapping[str, object],
    *lookups: Lookup,
    replace: bool = False,
    on_conflict: str = "",
) -> Statement:
    sources, row = _bound(values, lookups)
    sql = (
        f"{'REPLACE' if replace else 'INSERT'} INTO {table} ({', '.join(sources)})"
        f" VALUES ({', '.join(sources.values())})"
    )
    return Statement(f"{sql} ON CONFLICT {on_conflict}" if on_conflict else sql, [row])


def update(table: str, key: str, values: Mapping[str, object], *lookups: Lookup) -> Statement:
    """Build an UPDATE of the row whose `key` column equals `values[key]`."""
    sources, row = _bound(values, lookups)
    changes = ", ".join(f"{column} = {sql}" for column, sql in sources.items() if column != key)
    return Statement(f"UPDATE {table} SET {changes} WHERE {key} = :{key}", [row])


def _bound(
    values: Mapping[str, object], lookups: Sequence[Lookup]
) -> tuple[dict[str, str], dict[str, object]]:
    """Return the SQL that gives each column its value, and the parameters of that SQL."""
    sources, row = {column: f":{column}" for column in values}, dict(values)
    for each in lookups:
        sources[each.column] = each.sql
        row |= each.parameters
    return sources, row
