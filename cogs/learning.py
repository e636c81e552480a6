"""/rules, /help and /tutorial."""

import asyncio

import discord

from bot.engine.moves import Move, parse_move
from bot.render.lessons import draw_lesson
from bot.tables import tutorial
from bot.ui import router
from bot.ui.client import EasyPeasy
from bot.ui.cog import Cog, clicked, slash
from bot.ui.reply import Reply
from bot.ui.screens import rules
from bot.ui.screens.parts import Screen
from bot.ui.screens.tutorial import lesson


def _page(text: str) -> str:
    return rules.PAGES[rules.PAGES.index(text)]


def _lesson_number(text: str) -> int:
    return range(len(tutorial.LESSONS)).index(router.number(text))


class Learning(Cog):
    @slash("rules")
    async def rules_command(self, interaction: discord.Interaction) -> None:
        async with self.bot.answer(interaction) as reply:
            await self.open_rules(reply)

    @slash("help")
    async def help_command(self, interaction: discord.Interaction) -> None:
        async with self.bot.answer(interaction) as reply:
            await reply.private(await _rules_page(reply, "commands"))

    @clicked("rules")
    async def open_rules(self, reply: Reply) -> None:
        await reply.private(await _rules_page(reply, rules.PAGES[0]))

    @clicked("page", _page)
    async def turn_page(self, reply: Reply, page: str) -> None:
        await reply.update(await _rules_page(reply, page))

    @slash("tutorial")
    async def tutorial_command(self, interaction: discord.Interaction) -> None:
        async with self.bot.answer(interaction) as reply:
            await self.begin_tutorial(reply)

    @clicked("tutorial")
    async def begin_tutorial(self, reply: Reply) -> None:
        await reply.private(lesson(reply.say, tutorial.scene_at(0, reply.person), 0))

    @clicked("lesson", _lesson_number, parse_move)
    async def tutorial_move(self, reply: Reply, number: int, move: Move) -> None:
        is_right = move == tutorial.LESSONS[number].move
        number += is_right
        scene = tutorial.scene_at(number, reply.person)
        await reply.update(lesson(reply.say, scene, number, strayed=not is_right))


async def _rules_page(reply: Reply, page: str) -> Screen:
    subject = rules.ILLUSTRATED.get(page)
    image = await asyncio.to_thread(draw_lesson, subject) if subject else None
    return rules.rules_page(reply.say, page, image)


async def setup(bot: EasyPeasy) -> None:
    await bot.add_cog(Learning(bot))
