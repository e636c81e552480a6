"""Gathers a person's games from the core and from every feature."""

import asyncio
from collections.abc import Sequence
from itertools import chain
from math import ceil
from typing import TypeVar

from bot.core.client import EasyPeasy
from bot.discord_io.reply import Reply
from bot.features.games.model import (
    OTHERS_PER_PAGE,
    OWN_PER_PAGE,
    OtherTable,
    OwnGame,
    OwnTable,
    Page,
    in_order,
)
from bot.features.games.store import GameIndex
from bot.infra.storage.errors import UnreadableTableError
from bot.table_ui.slots import Unplayed
from bot.tables.model.location import NO_GUILD
from bot.tables.model.table import Scene

T = TypeVar("T")


class GameLists:
    """Sorts and pages games by their stored rows, and loads only the tables of one page."""

    def __init__(self, bot: EasyPeasy) -> None:
        self._bot = bot
        self._index = GameIndex(bot.store)

    async def page(self, reply: Reply, number: int) -> Page:
        """Return the page, or the last one if the list has shrunk."""
        own = await self._own(reply)
        others = await self._others(reply, {e.id for e in own if isinstance(e, OwnTable)})
        pages = max(ceil(len(own) / OWN_PER_PAGE), ceil(len(others) / OTHERS_PER_PAGE), 1)
        number = min(number, pages - 1)
        own_shown: list[OwnGame | Unplayed] = []
        for game in _share(own, number, OWN_PER_PAGE):
            if isinstance(game, Unplayed):
                own_shown.append(game)
            elif scene := await self._scene(game.id, reply.person.id):
                own_shown.append(OwnGame(game, scene, reply.person.id))
        others_shown: list[Scene | int] = []
        for other in _share(others, number, OTHERS_PER_PAGE):
            if shown := other if isinstance(other, int) else await self._scene(other.id, None):
                others_shown.append(shown)
        return Page(number, pages, sum(each.waits for each in own), own_shown, others_shown)

    async def next_after(self, reply: Reply, table_id: str) -> str | None:
        """Return the next table that waits, going round. Turns that hold people up come first.

        Joining a lobby or using one's only attempt takes a decision, which is left to the list.
        """
        own = in_order(await self._index.of_person(reply.person.id))
        waiting = sorted((e for e in own if e.waits and not e.is_lobby), key=lambda e: e.is_attempt)
        at = next((n for n, each in enumerate(waiting, 1) if each.id == table_id), 0)
        for game in (*waiting[at:], *waiting[: max(at - 1, 0)]):
            if await self._scene(game.id, reply.person.id):
                return game.id
        return None

    async def _own(self, reply: Reply) -> list[OwnTable | Unplayed]:
        unplayed = asyncio.gather(*(each(reply) for each in self._bot.unplayed_games.values()))
        tables, lists = await asyncio.gather(self._index.of_person(reply.person.id), unplayed)
        return in_order([*tables, *chain(*lists)])

    async def _others(self, reply: Reply, own_ids: set[str]) -> list[OtherTable | int]:
        if reply.guild_id == NO_GUILD:
            return []
        sight, seen, unnamed = self._bot.visibility.of(reply), [], []
        for table in await self._index.in_server(reply.guild_id):
            if table.id in own_ids:
                continue
            if await sight.can_see(table.location):
                seen.append(table)
            elif sight.cannot_tell(table.location):
                unnamed.append(table.location.channel_id)
        return [*seen, *unnamed]

    async def _scene(self, table_id: str, user_id: int | None) -> Scene | None:
        try:
            return (await self._bot.tables.get(table_id)).scene(user_id)
        except UnreadableTableError:
            return None  # One bad table must not hide the others.


def _share(items: Sequence[T], page: int, size: int) -> Sequence[T]:
    return items[page * size : (page + 1) * size]
