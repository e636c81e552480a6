"""Opening a table: /easypeasy and Rematch."""

import discord
from discord import app_commands

from bot.engine.cards import MAX_PLAYERS
from bot.engine.scoring import Length
from bot.model.options import Level, Options, Pace, ServerSettings
from bot.model.table import NO_GUILD
from bot.tables.refusals import Refusal, RefusedError
from bot.text import catalogue
from bot.ui import permissions, router
from bot.ui.client import EasyPeasy
from bot.ui.cog import Cog, clicked, slash
from bot.ui.reply import Reply
from bot.ui.screens import menus
from bot.ui.screens.lobby import lobby
from bot.ui.screens.parts import notice
from bot.ui.table_answers import table_here
from bot.ui.translator import choices, language_choices


class Opening(Cog):
    @slash("easypeasy")
    @app_commands.choices(
        length=choices("length", Length),
        level=choices("level", Level),
        pace=choices("pace", Pace),
        language=language_choices(),
    )
    async def easypeasy(
        self,
        interaction: discord.Interaction,
        length: str | None = None,
        peek: bool = False,
        computers: app_commands.Range[int, 0, 5] | None = None,
        level: str | None = None,
        pace: str | None = None,
        thread: bool | None = None,
        language: str | None = None,
    ) -> None:
        async with self.bot.answer(interaction) as reply:
            settings = await self.bot.settings_of(reply.guild_id)
            options = Options(
                length=Length(length or settings.length),
                pace=Pace(pace or settings.pace),
                peek=peek,
                hints=settings.hints,
                language=catalogue.language(language or settings.language or reply.say.code).code,
                level=Level(level or Level.NORMAL),
            )
            if computers is None:
                computers = int(level is not None or reply.guild_id == NO_GUILD)
            if thread is None:
                thread = (
                    options.pace is Pace.DAILY if settings.threads is None else settings.threads
                )
            await self._open(reply, settings, options, min(computers, MAX_PLAYERS - 1), thread)

    @clicked("rematch", router.table_id)
    async def rematch(self, reply: Reply, table_id: str) -> None:
        table = (await table_here(self.bot, reply, table_id)).table
        settings = await self.bot.settings_of(reply.guild_id)
        computers = len(table.players) - len(table.people)
        await self._open(reply, settings, table.options, computers, wants_thread=False)

    async def _open(
        self,
        reply: Reply,
        settings: ServerSettings,
        options: Options,
        computers: int,
        wants_thread: bool,
    ) -> None:
        channel = reply.interaction.channel
        is_plain_channel = channel is not None and channel.type is discord.ChannelType.text
        new_thread = wants_thread and is_plain_channel
        if obstacle := _obstacle(reply, settings, new_thread):
            await reply.private(notice(obstacle))
        elif new_thread:
            await self._open_in_thread(reply, options, computers)
        else:
            await self._open_here(reply, options, computers)

    async def _open_here(self, reply: Reply, options: Options, computers: int) -> None:
        earlier_table = self.tables.id_in(reply.channel_id)
        with self.display.opening(reply.channel_id):
            try:
                state = await self.tables.open(
                    reply.guild_id, reply.channel_id, reply.person, options, computers
                )
            except RefusedError as error:
                if error.refusal is not Refusal.CHANNEL_TAKEN:
                    raise
                await self._point_to_table(reply)
                return
            # A game that gave way posts its results first, so that the lobby ends up at the bottom.
            await self.display.refresher.settled(("posts", earlier_table))
            screen = lobby(catalogue.language(options.language), state.table)
            if message_id := await reply.public(screen):
                await self.display.adopt_board(state.table, message_id, screen)
            else:
                await reply.private(notice(reply.say("opened-here")))
        await _warn_of_text_only(reply)

    async def _open_in_thread(self, reply: Reply, options: Options, computers: int) -> None:
        channel = reply.interaction.channel
        assert isinstance(channel, discord.TextChannel)
        await self.tables.check_limits(reply.guild_id, reply.person.id)
        await self.display.pacer.wait(urgent=True)
        try:
            thread = await channel.create_thread(
                name=catalogue.language(options.language)("thread-name", host=reply.person.name),
                type=discord.ChannelType.public_thread,
                auto_archive_duration=4320,  # Three days, so that it outlasts a daily turn.
            )
        except discord.HTTPException:
            await reply.private(notice(reply.say("error-no-thread")))
            return
        await self.tables.open(reply.guild_id, thread.id, reply.person, options, computers)
        await reply.private(notice(reply.say("opened-in-thread", thread=thread.mention)))
        await _warn_of_text_only(reply)

    async def _point_to_table(self, reply: Reply) -> None:
        scene = (await table_here(self.bot, reply)).scene(reply.person.id)
        board_id = await self.display.board_id(scene.table.id)
        await reply.private(menus.table_is_here(reply.say, scene, board_id))
        # Someone who asks for a second table may be unable to see the first.
        await self.display.redraw(scene.table.id)


def _obstacle(reply: Reply, settings: ServerSettings, new_thread: bool) -> str | None:
    interaction, say = reply.interaction, reply.say
    channel = interaction.channel
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    if settings.channels and not {reply.channel_id, parent_id} & set(settings.channels):
        return say("wrong-channel", channels=" ".join(f"<#{id_}>" for id_ in settings.channels))
    needed = permissions.needed_to_post(in_thread=parent_id is not None, new_thread=new_thread)
    if permissions.missing_for(interaction, needed):
        lacking = permissions.missing_for(interaction, (*needed, *permissions.FOR_PICTURES))
        refusal = say("missing-permissions", permissions=permissions.named(say, lacking))
        return f"{refusal}\n{say('missing-for-thread')}" if new_thread else refusal
    return None


async def _warn_of_text_only(reply: Reply) -> None:
    if lacking := permissions.missing_for(reply.interaction, permissions.FOR_PICTURES):
        names = permissions.named(reply.say, lacking)
        await reply.private(notice(reply.say("missing-for-pictures", permissions=names)))


async def setup(bot: EasyPeasy) -> None:
    await bot.add_cog(Opening(bot))
