"""/rules, /help, /tutorial, and the welcome in a server that has just added the bot."""

import asyncio
from contextlib import suppress

import discord

from bot.core.cog import Cog, clicked, slash
from bot.discord_io import faults
from bot.discord_io.controls import UnknownControlError
from bot.discord_io.parts import Screen
from bot.discord_io.permissions import first_open_channel
from bot.discord_io.reply import Reply
from bot.engine.moves import Move
from bot.features.tutorial import controls
from bot.features.tutorial import lessons as tutorial
from bot.features.tutorial import rules_pages as rules
from bot.features.tutorial.screens import lesson, welcome
from bot.infra.text.catalogue import language
from bot.render.lessons import draw_lesson

RETRIES = 3


class Learning(Cog):
    """Teaches the game. It needs no table, and stores nothing."""

    @slash("help")
    async def help_command(self, reply: Reply) -> None:
        await reply.private(await _rules_page(reply, "commands"))

    @clicked(controls.RULES)
    async def open_rules(self, reply: Reply) -> None:
        await reply.private(await _rules_page(reply, rules.PAGES[0]))

    rules_command = slash("rules")(open_rules)

    @clicked(controls.RULES_PAGE)
    async def turn_page(self, reply: Reply, page: str) -> None:
        if page not in rules.PAGES:
            raise UnknownControlError
        await reply.update(await _rules_page(reply, page))

    @clicked(controls.TUTORIAL)
    async def begin_tutorial(self, reply: Reply) -> None:
        await reply.private(lesson(reply.say, tutorial.scene_at(0, reply.person), 0))

    tutorial_command = slash("tutorial")(begin_tutorial)

    @clicked(controls.TUTORIAL_MOVE)
    async def tutorial_move(self, reply: Reply, number: int, move: Move) -> None:
        if number >= len(tutorial.LESSONS):
            raise UnknownControlError
        is_right = move == tutorial.LESSONS[number].move
        number += is_right
        scene = tutorial.scene_at(number, reply.person)
        await reply.update(lesson(reply.say, scene, number, strayed=not is_right))

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        settings = await self.bot.settings_of(guild.id)
        if (channel := first_open_channel(guild, settings.channels)) is None:
            return
        screen = welcome(language(settings.language or guild.preferred_locale.value))
        with suppress(*faults.DISCORD_ERRORS):
            await faults.retrying(
                lambda: self.bot.announcer.post(channel.id, screen, f"hello{guild.id}"),
                RETRIES,
                self.bot.timing.first_retry,
            )


async def _rules_page(reply: Reply, page: str) -> Screen:
    subject = next((each for each in rules.ILLUSTRATED if each == page), None)
    image = await asyncio.to_thread(draw_lesson, subject) if subject else None
    return rules.rules_page(reply.say, page, image)
