"""User ids and names live in a few small tables, and all others hold numbers in their place.

An erasure therefore rewrites only those few. Run each `keep_` before the lookups that need it.
"""

from bot.infra.storage.statements import Lookup, Statement


def person_of(user_id: str) -> str:
    """Return SQL for a person's number. `user_id` is itself an SQL expression."""
    return f"(SELECT person FROM people WHERE people.user_id = {user_id})"


PERSON = person_of("?")
_NAMED = person_of(":user_id")
_SAME_NAME = f"FROM names WHERE person = {_NAMED} AND guild_id = :guild_id AND name = :name"


def user_id_in(table: str, column: str = "person") -> str:
    """Return SQL for the user id in a row of this table, which is NULL for a forgotten person."""
    return f"(SELECT user_id FROM people WHERE people.person = {table}.{column})"


def nickname_in(table: str, guild_id: str = "", column: str = "person") -> str:
    """Return SQL for a row's person's nickname in `guild_id`, or else in the row's own server."""
    return (
        f"coalesce((SELECT name FROM nicknames WHERE nicknames.person = {table}.{column}"
        f" AND nicknames.guild_id = {guild_id or f'{table}.guild_id'}), '')"
    )


def id_and_name_in(table: str, guild_id: str = "") -> str:
    """Return SQL that selects a row's person as the columns `user_id` and `name`."""
    return f"{user_id_in(table)} AS user_id, {nickname_in(table, guild_id)} AS name"


SEAT_NAME = (
    "coalesce((SELECT name FROM names"
    " WHERE names.person = seats.person AND names.name_number = seats.name_number), '')"
)


def person_lookup(user_id: int | None) -> Lookup:
    return Lookup("person", _NAMED, {"user_id": user_id})


def name_lookup(guild_id: int, user_id: int | None, name: str) -> Lookup:
    values = {"guild_id": guild_id, "user_id": user_id, "name": name}
    return Lookup("name_number", f"(SELECT name_number {_SAME_NAME})", values)


def keep_people(*user_ids: int | None, only_if: str = "1", **given: object) -> Statement:
    # An insert that conflicts would still use up a number, and so write a page.
    return Statement(
        f"INSERT INTO people (user_id) SELECT :user_id WHERE {_NAMED} IS NULL AND {only_if}",
        [{"user_id": user_id, **given} for user_id in user_ids if user_id is not None],
    )


def keep_names(guild_id: int, names: dict[int, str]) -> Statement:
    latest = f"(SELECT coalesce(max(name_number), 0) FROM names WHERE person = {_NAMED})"
    return Statement(
        "INSERT INTO names (person, name_number, guild_id, name)"
        f" SELECT {_NAMED}, {latest} + 1, :guild_id, :name"
        f" WHERE NOT EXISTS (SELECT 1 {_SAME_NAME})",
        [{"guild_id": guild_id, "user_id": each, "name": name} for each, name in names.items()],
    )


def keep_nickname(
    guild_id: int, user_id: int, name: str, only_if: str = "1", **given: object
) -> Statement:
    return Statement(
        f"INSERT INTO nicknames (person, guild_id, name) SELECT {_NAMED}, :guild_id, :name"
        f" WHERE {only_if} ON CONFLICT (person, guild_id)"
        " DO UPDATE SET name = :name WHERE name != :name",
        [{"guild_id": guild_id, "user_id": user_id, "name": name, **given}],
    )
