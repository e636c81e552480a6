"""SQL statements with their values. Columns are always named, so that adding one breaks none."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple


class Statement(NamedTuple):
    """SQL that runs once for each row of parameters."""

    sql: str
    rows: Sequence[Sequence[object] | Mapping[str, object]]


class Lookup(NamedTuple):
    """A column whose value comes from SQL, and the named parameters of that."""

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
    columns = tuple(values)
    looked_up = []
    for column, sql, parameters in lookups:
        looked_up.append((column, sql))
        values = {**values, **parameters}
    return Statement(_insert_sql(table, columns, tuple(looked_up), replace, on_conflict), [values])


def update(table: str, key: str, values: Mapping[str, object]) -> Statement:
    """Sets the other values in the row that has this value of `key`."""
    return Statement(_update_sql(table, key, tuple(values)), [values])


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
def _update_sql(table: str, key: str, columns: tuple[str, ...]) -> str:
    changes = ", ".join(f"{column} = :{column}" for column in columns if column != key)
    return f"UPDATE {table} SET {changes} WHERE {key} = :{key}"
