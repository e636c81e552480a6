"""A person's progress: the accuracy and the points against par of their latest games.

Nothing is worked out when a game ends, and nothing is stored. A game is reviewed when its player
first asks, and the figures stay in memory under the table and the seat, which name nobody.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from cachetools import LRUCache

from bot.features.history.exports import Archive
from bot.features.stats.model import Form, PastSeat
from bot.infra.storage.errors import UnreadableTableError
from bot.tables.model.table import Ending
from bot.tables.refusals import RefusedError

FEWEST_CHOICES = 10
"""The accuracy of a game with fewer choices than this would be mostly chance."""
REMEMBERED_GAMES = 10_000


class Progress:
    """Reviews games one at a time, so that many requests take no more of the bot than one."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._forms: LRUCache[PastSeat, Form | None] = LRUCache(REMEMBERED_GAMES)
        self._lock = asyncio.Lock()

    def is_ready(self, seats: Sequence[PastSeat]) -> bool:
        return all(each in self._forms for each in seats)

    async def forms(self, seats: Sequence[PastSeat]) -> list[Form]:
        """Return the form in each game that has one. Show it to nobody but the seats' person."""
        return [form for each in seats if (form := await self._form(each))]

    async def _form(self, past: PastSeat) -> Form | None:
        if past not in self._forms:
            async with self._lock:
                if past not in self._forms:  # Another request may have reviewed it meanwhile.
                    self._forms[past] = await self._reviewed(past)
        return self._forms[past]

    async def _reviewed(self, past: PastSeat) -> Form | None:
        # A game that is damaged, or was erased with its server just now, is left out.
        with suppress(UnreadableTableError, RefusedError):
            finished = await self._archive.load(past.table_id)
            table, review = finished.table, await finished.review(past.seat)
            if len(review.choices) < FEWEST_CHOICES:
                return None
            accuracy = round(100 * review.accuracy)
            is_whole = table.ending is Ending.PLAYED_OUT and not table.players[past.seat].penalty
            if table.par is None or not is_whole:
                return Form(accuracy, None)
            return Form(accuracy, finished.game.totals[past.seat] - table.par)
        return None
