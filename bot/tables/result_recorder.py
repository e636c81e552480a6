"""Stores a game's last change together with all that follows from its ending."""

from collections.abc import Awaitable, Callable, Iterable, Sequence

from msgspec.structs import replace

from bot.infra.locks import Locks
from bot.infra.storage.statements import Statement
from bot.tables.model.results import Result
from bot.tables.model.state import TableState
from bot.tables.model.table import DAY, Ending, NoticeKind, Table
from bot.tables.rules import levels, play, seating
from bot.tables.rules.ratings import NEWCOMER, Standing
from bot.tables.rules.results import results_of
from bot.tables.storage.judgements import unjudged_statement
from bot.tables.storage.store import Store
from bot.tables.storage.tables import Change

ResultListener = Callable[[Table, Sequence[Result], float], Awaitable[Iterable[Statement]]]
"""A listener is called as a game finishes, and returns statements to add to its last commit."""


class ResultRecorder:
    """Adds results and ratings to a game's last commit, so that the game counts exactly once."""

    def __init__(self, store: Store) -> None:
        self.listeners: list[ResultListener] = []
        self.on_owed: Callable[[str], None] = lambda table_id: None
        """This is told of each game that has been stored as waiting to be judged."""
        self._store = store
        self._lock = Locks()

    async def save(self, change: Change) -> TableState:
        table, was_open = change.after.table, change.before and change.before.table.status.is_open
        if not (was_open and table.ending is Ending.PLAYED_OUT):
            return await self._with_results(change)
        owed = unjudged_statement(table.id, change.at)
        after = await self._with_results(change._replace(along=[*change.along, owed]))
        self.on_owed(table.id)
        return after

    async def _with_results(self, change: Change) -> TableState:
        table = change.after.table
        if not table.policy.is_listed:
            await self._store.tables.save(change)
            return change.after
        user_ids = filter(None, (player.user_id for player in table.players if table.is_rated))
        # Two games that end together must not both build on the same old rating.
        async with self._lock(table.guild_id):
            return await self._save(change, {id_: await self._of(id_, change) for id_ in user_ids})

    async def _of(self, user_id: int, change: Change) -> Standing:
        results, guild_id = self._store.results, change.after.table.guild_id
        rating = await results.rating(guild_id, user_id)
        meetings = await results.meetings(guild_id, user_id, change.at - DAY, change.at)
        return Standing(rating or NEWCOMER.rating, meetings)

    async def _save(self, change: Change, standings: dict[int, Standing]) -> TableState:
        rounds = play.game_of(change.after).results
        table, results = results_of(change.after.table, rounds, standings)
        for result in results:
            if result.against and result.place == 1 and table.ending is Ending.PLAYED_OUT:
                earlier = await self._store.results.solo_wins(result.user_id)
                if levels.is_outgrown(result.against, earlier):
                    table = seating.with_notice(table, NoticeKind.OUTGROWN, result.user_id)
        after = replace(change.after, table=table)
        along = list(change.along)
        for listener in self.listeners:
            along += await listener(table, results, change.at)
        await self._store.tables.save(change._replace(after=after, results=results, along=along))
        return after
