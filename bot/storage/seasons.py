"""Each month's scores, as running sums."""

from msgspec.structs import asdict

from bot.model.results import GAMES_FOR_A_SEASON, Ranked, SeasonShare
from bot.storage.database import Database
from bot.storage.people import PERSON, nickname_in, person_lookup, user_id_in
from bot.storage.statements import Statement, insert

AVERAGE_GAMES = 5
"""A month begins with this many average games, so that neither luck nor volume decides it."""
_IS_FEW = f"games < {GAMES_FOR_A_SEASON}"


def season_statement(guild_id: int, user_id: int, share: SeasonShare) -> Statement:
    beaten = share.beaten * share.weight
    score = round(1000 * (beaten + AVERAGE_GAMES / 2) / (share.weight + AVERAGE_GAMES))
    return insert(
        "season_scores",
        {"guild_id": guild_id, **asdict(share), "beaten": beaten, "score": score},
        person_lookup(user_id),
        on_conflict="(guild_id, month, person) DO UPDATE SET games = games + :games,"
        " weight = weight + :weight, beaten = beaten + :beaten,"
        f" score = round(1000 * (beaten + :beaten + {AVERAGE_GAMES / 2})"
        f" / (weight + :weight + {AVERAGE_GAMES}))",
    )


class SeasonStore:
    """Reads what `season_statement` wrote."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def table(self, guild_id: int, month: str, skip: int, count: int) -> list[Ranked]:
        order = f"ORDER BY {_IS_FEW}, score DESC"
        rows = await self._database.read(
            f"SELECT {user_id_in('page')} AS user_id, {nickname_in('page')} AS name,"
            " score AS rating, games, place"
            f" FROM (SELECT person, guild_id, score, games, rank() OVER ({order}) AS place"
            f" FROM season_scores WHERE guild_id = ? AND month = ? {order} LIMIT ? OFFSET ?) page"
            " ORDER BY place, person",
            *(guild_id, month, count, skip),
        )
        return [Ranked(**row, is_provisional=row["games"] < GAMES_FOR_A_SEASON) for row in rows]

    async def months_won(self, guild_id: int, user_id: int, before: str) -> int:
        [(count,)] = await self._database.read(
            "SELECT count(*) FROM season_scores own INDEXED BY seasons_by_person"
            f" WHERE person = {PERSON} AND guild_id = ? AND month < ? AND NOT {_IS_FEW}"
            " AND NOT EXISTS (SELECT 1 FROM season_scores"
            " WHERE guild_id = own.guild_id AND month = own.month"
            f" AND ({_IS_FEW}) = 0 AND score > own.score)",
            *(user_id, guild_id, before),
        )
        return int(count)
