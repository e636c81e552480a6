"""SQL statements with their values. Columns are always named, so that adding one breaks none."""

from collections.abc import Mapping, Sequence
from functools import cache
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
    looked_up = tuple((each.column, each.sql) for each in lookups)
    sql = _insert_sql(table, tuple(values), looked_up, replace, on_conflict)
    return Statement(sql, [_with_parameters(values, lookups)])


def update(table: str, key: str, values: Mapping[str, object], *lookups: Lookup) -> Statement:
    """Build an UPDATE of the row whose `key` column equals `values[key]`."""
    looked_up = tuple((each.column, each.sql) for each in lookups)
    sql = _update_sql(table, key, tuple(values), looked_up)
    return Statement(sql, [_with_parameters(values, lookups)])


def _with_parameters(
    values: Mapping[str, object], lookups: Sequence[Lookup]
) -> Mapping[str, object]:
    for each in lookups:
        values = {**values, **each.parameters}
    return values


@cache
def _insert_sql(
    table: str,
    columns: tuple[str, ...],
    looked_up: tuple[tuple[str, str], ...],
    replace: bool,
    on_conflict: str,
) -> str:
    sources = {column: f":{column}" for column in columns} | dict(looked_up)
    return (
        f"{'REPLACE' if replace else 'INSERT'} INTO {table} ({', '.join(sources)})"
        f" VALUES ({', '.join(sources.values())})"
        + (f" ON CONFLICT {on_conflict}" if on_conflict else "")
    )


@cache
def _update_sql(
    table: str, key: str, columns: tuple[str, ...], looked_up: tuple[tuple[str, str], ...]
) -> str:
    sources = {column: f":{column}" for column in columns if column != key} | dict(looked_up)
    changes = ", ".join(f"{column} = {source}" for column, source in sources.items())
    return f"UPDATE {table} SET {changes} WHERE {key} = :{key}"
