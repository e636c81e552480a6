"""Finished games: /replay, stepping through, reviews and comparisons."""

import asyncio
from functools import partial

import discord

from bot.ai.coach import Slip, judge
from bot.core.client import EasyPeasy
from bot.core.cog import Cog, clicked, slash
from bot.deals.model import DealSet
from bot.deals.service import SharedDeals
from bot.discord_io.controls import UnknownControlError
from bot.discord_io.parts import OPTIONS_PER_SELECT, Screen
from bot.discord_io.reply import Reply
from bot.engine.moves import Move
from bot.features.history import compare_screens, controls, review_screens
from bot.features.history import screens as history
from bot.features.history.archive import Archive, FinishedGame
from bot.features.history.comparing import compared
from bot.features.history.review_screens import losses_chart
from bot.render.table import draw_table
from bot.table_ui.screens import phrases
from bot.tables.model.location import NO_GUILD
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import seating


class History(Cog):
    """Shows finished games, in private."""

    def __init__(self, bot: EasyPeasy) -> None:
        super().__init__(bot)
        self.archive = Archive(bot.tables, bot.store, bot.now)
        self.deals = SharedDeals(bot.tables, bot.store, bot.uptime)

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
        table_id = table_id or next((each.table_id for each in listing.games), None)
        game = await self._find(reply, table_id) if table_id else None
        await reply.private(history.games(reply.say, game, listing, reply.person.id))

    @clicked(controls.GAME_OF)
    async def game_of(self, reply: Reply, user_id: int, table_id: str) -> None:
        game = await self._find(reply, table_id)
        seat = game.table.seat_of(user_id)
        # All direct messages count as one server, so there a person sees only their own games.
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
        # The first step has no slot, and sends a new message so that the record stays visible.
        await (reply.update if slot else reply.private)(screen)

    async def _listing(self, reply: Reply, user_id: int, name: str) -> history.Listing:
        self.tables.rate_limiter.spend(reply.person.id)
        results = self.archive.store
        recent = await results.recent_games(
            reply.guild_id, user_id, OPTIONS_PER_SELECT, self.bot.now()
        )
        zone = (await self.bot.settings_of(reply.guild_id)).timezone
        if user_id == reply.person.id:
            return history.Listing(user_id, name, recent, zone)
        sight, ids = self.bot.visibility.of(reply), [each.table_id for each in recent]
        shared = await self.archive.store.with_seat_of(reply.person.id, ids)
        seen = [
            e
            for e in recent
            if e.table_id in shared or not e.location or await sight.can_see(e.location)
        ]
        return history.Listing(user_id, name, seen, zone, hidden=len(recent) - len(seen))

    async def _find(self, reply: Reply, table_id: str) -> FinishedGame:
        can_see = self.bot.visibility.of(reply).can_see
        return await self.archive.find(table_id, reply.person.id, reply.guild_id, can_see)

    @clicked(controls.COMPARE_GAME)
    async def compare(self, reply: Reply, table_id: str) -> None:
        await reply.private(await self._comparison(reply, table_id, None))

    @clicked(controls.COMPARE_OTHER)
    async def compare_other(self, reply: Reply, table_id: str, index: int) -> None:
        await reply.update(await self._comparison(reply, table_id, index))

    async def _comparison(self, reply: Reply, table_id: str, other: int | None) -> Screen:
        game, say, user_id = await self._find(reply, table_id), reply.say, reply.person.id
        if game.ranked_in is None:
            raise RefusedError(Refusal.OUT_OF_SIGHT)
        self.tables.rate_limiter.spend(user_id, 2)  # Two games are reviewed.
        table = game.table
        deals = DealSet(table.origin, table.origin_id, 0, length=table.options.length)
        attempts = await self.deals.entered(deals, game.ranked_in)
        if other is None:
            other = [each.table_id for each in attempts].index(table_id)
        shown = await compared(self.deals, deals, attempts, user_id, other)
        title = phrases.title_text(say, table.title) if table.title else ""
        if (
            table.origin == "challenge"
        ):  # Its title says whom one player faces, and so fits only them.
            title = say("kind-challenge")
        control_of = partial(controls.COMPARE_OTHER, table_id)
        return compare_screens.compare(say, title, shown, user_id, control_of)

    @clicked(controls.REVIEW)
    async def review(self, reply: Reply, table_id: str) -> None:
        await reply.private(await self._summary(reply, table_id))

    @clicked(controls.BACK_TO_REVIEW)
    async def back_to_review(self, reply: Reply, table_id: str) -> None:
        await reply.update(await self._summary(reply, table_id))

    @clicked(controls.PUZZLE)
    async def puzzle(self, reply: Reply, table_id: str, number: int) -> None:
        await self.try_move(reply, table_id, number, None)

    @clicked(controls.TRY_MOVE)
    async def try_move(self, reply: Reply, table_id: str, number: int, move: Move | None) -> None:
        game = await self._find(reply, table_id)
        seat = seating.require_seat(game.table, reply.person.id)
        if (decision := await asyncio.to_thread(game.decision, seat, number)) is None:
            raise UnknownControlError
        scene, played = decision
        if scene.view is None or move not in (None, *scene.view.legal_moves):
            raise UnknownControlError
        verdict = partial(judge, scene.view, for_the_win=not game.table.closes_at)
        tried = None if move is None else verdict(move)
        await reply.update(review_screens.puzzle(reply.say, scene, verdict(played), tried))

    @clicked(controls.PRACTISE)
    async def practise(self, reply: Reply, table_id: str, slip: Slip) -> None:
        review = await self.archive.review(await self._find(reply, table_id), reply.person.id)
        if (worst := next((each for each in review.costliest if each.slip is slip), None)) is None:
            await self.back_to_review(reply, table_id)
        else:
            await self.puzzle(reply, table_id, worst.view.move_number)

    async def _summary(self, reply: Reply, table_id: str) -> Screen:
        review = await self.archive.review(await self._find(reply, table_id), reply.person.id)
        return review_screens.summary(
            reply.say, table_id, review, await asyncio.to_thread(losses_chart, review)
        )
