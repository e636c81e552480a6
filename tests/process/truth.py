"""What really happened, read from the database while the bot runs or after it has died."""

import sqlite3
from collections import deque
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.engine.game import Game, apply_and_deal, deal
from bot.tables.model.state import TableState
from bot.tables.storage.chats import real_channel
from bot.tables.storage.tables import TableStore
from tests.loopback import Channel

IS_HERE = f"{real_channel('channel_id')} = ?"


class StoredMove(NamedTuple):
    user_id: int | None
    move: str
    source: str


class Truth:
    def __init__(self, database: Path) -> None:
        self._uri = f"{database.as_uri()}?mode=ro"

    def rows(self, sql: str, *values: object, factory=None) -> list[tuple]:
        # No connection stays open, so that a restarted bot recovers its files by itself.
        with closing(sqlite3.connect(self._uri, uri=True)) as connection:
            connection.row_factory = factory
            return connection.execute(sql, values).fetchall()

    async def read(self, sql: str, *values: object) -> list[sqlite3.Row]:
        """All that TableStore needs of a database to load from it."""
        return self.rows(sql, *values, factory=sqlite3.Row)

    def table_id(self, channel: Channel) -> str:
        [(table_id,)] = self.rows(f"SELECT id FROM tables WHERE {IS_HERE}", channel.id)
        return table_id

    async def state(self, channel: Channel) -> TableState:
        return await TableStore(self).load(self.table_id(channel))

    def status(self, channel: Channel) -> str:
        return self.rows(f"SELECT status FROM tables WHERE {IS_HERE}", channel.id)[0][0]

    def moves_made(self, channel: Channel) -> int:
        return self.rows(
            f"SELECT count(*) FROM tables JOIN moves ON id = table_id WHERE {IS_HERE}",
            channel.id,
        )[0][0]

    def moves(self, channel: Channel) -> dict[int, StoredMove]:
        rows = self.rows(
            "SELECT number, user_id, move, source FROM moves JOIN seats USING (table_id, seat)"
            " LEFT JOIN people USING (person) WHERE table_id = ?",
            self.table_id(channel),
        )
        return {number: StoredMove(*rest) for number, *rest in rows}

    def positions(self, state: TableState) -> list[Game]:
        """The game before its first move, and after each."""
        if state.game is None:
            return []
        chance = _Recorded(state.game)
        games = [deal(Game(state.game.players, state.game.length, state.game.peek), chance)]
        for round_ in state.game.rounds:
            for step in round_.log:
                games.append(apply_and_deal(games[-1], step.move, chance))
        return games


class _Recorded:
    def __init__(self, game: Game) -> None:
        self._decks = deque(deck for each in game.rounds for deck in (each.dealt, *each.reshuffles))
        self._starters = deque(each.starter for each in game.rounds)

    def shuffle(self, cards):
        return self._decks.popleft()

    def pick(self, seats):
        return self._starters.popleft()
