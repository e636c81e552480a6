"""Opening a table: /easypeasy, Play and Rematch."""

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.ai.levels import Level
from bot.core.client import EasyPeasy
from bot.core.cog import Cog, clicked, slash
from bot.core.opener import invitee_id
from bot.discord_io.parts import link, notice
from bot.discord_io.registration import choices
from bot.discord_io.reply import Reply
from bot.engine.cards import MAX_PLAYERS
from bot.engine.scoring import Length
from bot.infra.locks import Locks
from bot.table_ui import controls
from bot.table_ui.options import LANGUAGE, LENGTH, LEVEL, PACE, TableRequest
from bot.table_ui.screens.menus import url_of
from bot.table_ui.screens.pings import mentions
from bot.tables.model.location import NO_CHANNEL, Location, Surface
from bot.tables.model.options import Options, Pace
from bot.tables.model.table import Table
from bot.tables.rules import levels, lobby


class Opening(Cog):
    """Opens lobbies, and private games against a computer."""

    def __init__(self, bot: EasyPeasy) -> None:
        super().__init__(bot)
        self._solo_lock = Locks()

    @slash("easypeasy")
    @app_commands.choices(
        length=choices(LENGTH), level=choices(LEVEL), pace=choices(PACE), language=choices(LANGUAGE)
    )
    async def easypeasy(
        self,
        reply: Reply,
        length: str | None = None,
        peek: bool = False,
        computers: app_commands.Range[int, 0, 5] | None = None,
        level: str | None = None,
        pace: str | None = None,
        thread: bool | None = None,
        language: str | None = None,
        invite: discord.User | None = None,
    ) -> None:
        usual = await self.opener.usual_options(reply)
        options = Options(
            length=Length(length or usual.length),
            pace=Pace(pace or usual.pace),
            peek=peek,
            language=language or usual.language,
            level=Level(level or usual.level),
        )
        if computers is None:
            is_alone = reply.location.surface is Surface.DIRECT
            computers = int(level is not None or is_alone)
        request = TableRequest(options, min(computers, MAX_PLAYERS - 1), invitee_id(reply, invite))
        await self.opener.open(reply, request, thread)

    @clicked(controls.PLAY)
    async def play(self, reply: Reply) -> None:
        await self._play_in_private(reply, TableRequest(await self.opener.usual_options(reply), 1))

    @clicked(controls.REMATCH)
    async def rematch(self, reply: Reply, table_id: str) -> None:
        await self._again(reply, (await self.table_here(reply, table_id)).table)

    @clicked(controls.NEXT_LEVEL)
    async def next_level(self, reply: Reply, table_id: str) -> None:
        table = (await self.table_here(reply, table_id)).table
        options = replace(table.options, level=levels.NEXT.get(table.options.level, Level.HARD))
        await self._again(reply, replace(table, options=options))

    @clicked(controls.OPEN_IN_THREAD)
    async def open_in_thread(self, reply: Reply, request: str) -> None:
        wanted = TableRequest.parse(request)
        await self.opener.require_allowed_here(reply, wanted.invitee_id)
        await self.opener.open_in_thread(reply, wanted)

    @clicked(controls.MAKE_WAY)
    async def make_way(self, reply: Reply, table_id: str, request: str) -> None:
        wanted = TableRequest.parse(request)
        await self.opener.require_allowed_here(reply, wanted.invitee_id)
        if table_id == self.tables.id_in(reply.channel_id):
            await self.tables.make_way(table_id)
        await self.opener.open_here(reply, wanted)

    async def _play_in_private(self, reply: Reply, request: TableRequest) -> None:
        async with self._solo_lock(reply.person.id):
            table_id = begun = await self.tables.solo_game_of(reply.person.id)
            if table_id is None:
                table = request.lobby_at(Location.in_panels(reply.guild_id), reply.person)
                table_id = (await self.tables.begin(table)).table.id
        async with self.panel(reply, table_id, fresh=True) as panel:
            panel.note = reply.say("solo-begun") if begun else None

    async def _again(self, reply: Reply, table: Table) -> None:
        request = TableRequest(table.options, len(table.players) - len(table.people))
        if not (table.location.has_board or table.has_company):
            await self._play_in_private(reply, request)
        elif table.location.has_board and table.channel_id not in (reply.channel_id, NO_CHANNEL):
            await self._again_from_elsewhere(reply, table)
        else:
            await self._open_rematch(reply, table, request)

    async def _open_rematch(self, reply: Reply, table: Table, request: TableRequest) -> None:
        await self.opener.require_allowed_here(reply)
        rivals, store = lobby.invited_again(table, reply.person.id), self.bot.store.invitations
        invited = [each for each in rivals if await store.are_welcome(reply.person.id, each)]
        if not await self.opener.try_here(reply, request, invited, follows=table.id):
            await self._join_instead(reply, request, table)
        elif table.seat_of(reply.person.id) is not None:
            async with self.panel(reply, fresh=True) as panel:
                if left_out := [each for each in rivals if each not in invited]:
                    panel.note = reply.say("rematch-not-invited", mentions=mentions(left_out))
                if not table.has_company:
                    await self.tables.start(panel.table_id, reply.person.id)

    async def _again_from_elsewhere(self, reply: Reply, table: Table) -> None:
        """Accept a rematch that awaits the person. A new one is opened only in its own channel."""
        lobby_id = self.tables.id_in(table.channel_id)
        new = (await self.tables.get(lobby_id)).table if lobby_id else None
        if new and _is_rematch(new, table) and new.expects(reply.person.id):
            async with self.panel(reply, lobby_id, fresh=True):
                await self.tables.join(new.id, reply.person)
        else:
            way = link(reply.say("button-go-to-table"), url_of(table.guild_id, table.channel_id))
            await reply.private(notice(reply.say("rematch-elsewhere"), [way]))

    async def _join_instead(self, reply: Reply, request: TableRequest, old: Table) -> None:
        state = await self.table_here(reply)
        is_too_late = state.game and state.table.seat_of(reply.person.id) is None
        if is_too_late or not _is_rematch(state.table, old):
            await self.opener.suggest_another_way(reply, request)
            return
        async with self.panel(reply, state.table.id, fresh=True):
            if state.game is None:
                await self.tables.join(state.table.id, reply.person)


def _is_rematch(new: Table, old: Table) -> bool:
    return new.origin_id == old.id
