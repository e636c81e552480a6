"""The points that people gave away in their games, and the games that wait to be judged."""

from collections.abc import Mapping

from bot.ai.coach import Review, Slip
from bot.infra.storage.queries import Queries
from bot.infra.storage.statements import Statement, insert, statement
from bot.tables.storage.people import PERSON

_THEIRS = f"table_id IN (SELECT table_id FROM seats WHERE person = {PERSON})"


def unjudged_statement(table_id: str, now: float) -> Statement:
    return insert("unjudged", {"table_id": table_id, "wanted_at": now}, replace=True)


class JudgementStore(Queries):
    """Reads and writes `judgements` and `unjudged`."""

    async def next_unjudged(self) -> str | None:
        found = await self._column("SELECT table_id FROM unjudged ORDER BY wanted_at DESC LIMIT 1")
        return next(iter(found), None)

    async def is_unjudged(self, table_id: str) -> bool:
        return bool(await self._column("SELECT 1 FROM unjudged WHERE table_id = ?", table_id))

    async def ask_for(self, user_id: int, now: float) -> int:
        """Put the person's unjudged games first in line, and return how many they are."""
        if not await self.next_unjudged():
            return 0
        if count := await self._number(f"SELECT count(*) FROM unjudged WHERE {_THEIRS}", user_id):
            await self._commit(f"UPDATE unjudged SET wanted_at = ? WHERE {_THEIRS}", now, user_id)
        return count

    async def save(self, table_id: str, reviews: Mapping[int, Review]) -> None:
        """Store each seat's figures. A forgotten person's are nameless, and still break ties."""
        sql = (
            f"REPLACE INTO judgements (given_away, {', '.join(Slip)}, table_id, seat, person,"
            f" finished_at, is_attempt) SELECT ?, {'?, ' * len(Slip)}id, seat, person, closed_at,"
            " closes_at IS NOT NULL FROM seats CROSS JOIN tables ON id = table_id"
            " WHERE table_id = ? AND seat = ?"
        )
        rows = [
            (e.given_away, *map(e.lost_by, Slip), table_id, seat) for seat, e in reviews.items()
        ]
        done = statement("DELETE FROM unjudged WHERE table_id = ?", table_id)
        await self._database.write(Statement(sql, rows), done)
