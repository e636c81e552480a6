"""The base of the jobs that move a competition on, and keep its posts true."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import Generic, NamedTuple

import discord

from bot.core.client import EasyPeasy
from bot.core.steps import SHUT_OUT_FOR, Steps
from bot.discord_io.parts import Screen
from bot.features.sign_ups import rules, screens
from bot.features.sign_ups.model import AnyCompetition, C, Stage
from bot.features.sign_ups.service import Competitions
from bot.infra.text.catalogue import Language, language
from bot.tables.storage.announcements import Key

OVERVIEW = "standings"
"""This names the one message that shows the sign-up at first, and the standings later."""


class Post(NamedTuple):
    """A post that is made once for each edition. Without a screen, the last one is taken down."""

    name: str
    edition: int | None
    screen: Screen | None


class CompetitionSteps(Steps, Generic[C]):
    """Brings a competition up to date, and then its channel."""

    def __init__(self, bot: EasyPeasy, service: Competitions[C]) -> None:
        self.bot = bot
        self.service = service

    @abstractmethod
    def overview(self, say: Language, competition: C) -> Screen | None: ...

    @abstractmethod
    async def posts(self, say: Language, competition: C) -> list[Post]:
        """List the posts that are true now."""

    @abstractmethod
    def wake_at(self, competition: C, now: float) -> float | None: ...

    def is_news(self, competition: C, now: float) -> bool:
        """Tell whether a post that was refused is still worth another try."""
        return competition.is_open

    async def prepare(self, channel: discord.TextChannel, competition: C) -> C:
        """Do in Discord what must come before the messages."""
        return competition

    async def server_of(self, key: str) -> int:
        return (await self.service.get(key)).guild_id

    async def step(self, key: str) -> float | None:
        competition, now = await self.service.advance(key), self.bot.now()
        if (guild := self.bot.get_guild(competition.guild_id)) is None or guild.unavailable:
            return now + SHUT_OUT_FOR
        if not isinstance(
            channel := guild.get_channel(competition.channel_id), discord.TextChannel
        ):
            await self.service.act(key, rules.cancel)
            return None
        due = [self.wake_at(competition, now)]
        is_told = await self._tell(await self.prepare(channel, competition))
        if not is_told and self.is_news(competition, now):
            due.append(self.bot.now() + SHUT_OUT_FOR)
        return min(filter(None, due), default=None)

    async def _tell(self, competition: C) -> bool:
        """Bring the messages up to date. Return False if one was refused."""
        say, announcer = language(competition.options.language), self.bot.announcer
        key, channel_id = partial(Key, competition.guild_id, competition.id), competition.channel_id
        overview = self.overview(say, competition)
        are_told = [overview is None or await announcer.keep(key(OVERVIEW), channel_id, overview)]
        for name, edition, screen in (
            *_about_the_start(say, competition),
            *await self.posts(say, competition),
        ):
            if screen is None:
                await announcer.take_down(key(name), channel_id)
            else:
                number = "" if edition is None else f"{edition:04}"
                are_told.append(await announcer.post_once(key(name), channel_id, screen, number))
        return all(are_told)


def _about_the_start(say: Language, competition: AnyCompetition) -> Iterator[Post]:
    if competition.stage is not Stage.SIGN_UP:
        return
    if competition.has_missed_start:
        if competition.organiser_id:
            yield Post("missed", competition.times_moved, screens.missed_start(say, competition))
    elif competition.times_moved:
        yield Post("moved", competition.times_moved, screens.new_time(say, competition))
