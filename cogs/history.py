"""Finished games: /replay and stepping through."""

import asyncio

import discord

from bot.model.location import NO_GUILD
from bot.render.table import draw_table
from bot.tables.archive import FinishedGame
from bot.ui import controls
from bot.ui.cog import Cog, clicked, slash
from bot.ui.reply import Reply
from bot.ui.screens import history
from bot.ui.screens.parts import OPTIONS_PER_SELECT


class History(Cog):
    """Shows finished games, in private."""

    @slash("replay")
    async def replay_command(self, reply: Reply, player: discord.User | None = None) -> None:
        if player is None or reply.guild_id == NO_GUILD:
            await self.last_game(reply)
            return
        listing = await self._listing(reply, player.id, player.display_name)
        game = await self._find(reply, listing.games[0].table_id) if listing.games else None
        await reply.private(history.games(reply.say, game, listing, reply.person.id))

    @clicked(controls.PAST_GAMES)
    async def last_game(self, reply: Reply) -> None:
        await self.record(reply, await self.bot.store.tables.last_finished(reply.channel_id))

    @clicked(controls.RECORD)
    async def record(self, reply: Reply, table_id: str | None) -> None:
        listing = await self._listing(reply, reply.person.id, reply.person.name)
        game = await self._find(reply, table_id) if table_id else None
        await reply.private(history.games(reply.say, game, listing, reply.person.id))

    @clicked(controls.GAME_OF)
    async def game_of(self, reply: Reply, user_id: int, table_id: str) -> None:
        game = await self._find(reply, table_id)
        seat = game.table.seat_of(user_id)
        # All direct messages share one list, so there a person sees only their own.
        if seat is None or reply.guild_id == NO_GUILD:
            listing = await self._listing(reply, reply.person.id, reply.person.name)
        else:
            listing = await self._listing(reply, user_id, game.table.players[seat].name)
        await reply.private(history.games(reply.say, game, listing, reply.person.id))

    @clicked(controls.STEP)
    async def step(self, reply: Reply, table_id: str, index: int, slot: str) -> None:
        game = await self._find(reply, table_id)
        position = await asyncio.to_thread(game.position, index)
        image = await asyncio.to_thread(draw_table, position.view)
        screen = history.position(reply.say, game, position, image)
        # The first step leaves the message with the record as it is.
        await (reply.update if slot else reply.private)(screen)

    async def _listing(self, reply: Reply, user_id: int, name: str) -> history.Listing:
        self.tables.allowance.spend(reply.person.id)
        results = self.bot.store.results
        recent = await results.recent_games(reply.guild_id, user_id, OPTIONS_PER_SELECT)
        if user_id == reply.person.id:
            return history.Listing(user_id, name, recent)
        sight, ids = self.bot.visibility.of(reply), [each.table_id for each in recent]
        shared = await self.bot.store.tables.with_seat_of(reply.person.id, ids)
        seen = [e for e in recent if e.table_id in shared or await sight.can_see(e.location)]
        return history.Listing(user_id, name, seen, hidden=len(recent) - len(seen))

    async def _find(self, reply: Reply, table_id: str) -> FinishedGame:
        return await self.bot.archive.find(
            table_id, reply.person.id, self.bot.visibility.of(reply).can_see
        )


setup = History.add_to
