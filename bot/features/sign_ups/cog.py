"""The base of the cogs of tournaments and leagues. `cogs/sign_ups.py` answers what they share."""

from enum import StrEnum
from typing import Generic

import discord
from msgspec.structs import replace

from bot.core.client import EasyPeasy
from bot.core.cog import Cog
from bot.discord_io import permissions
from bot.discord_io.parts import Item, Screen, notice, text
from bot.discord_io.reply import Reply
from bot.features.sign_ups import rules, start_time
from bot.features.sign_ups.draft import Draft
from bot.features.sign_ups.drafting import Drafts
from bot.features.sign_ups.model import C, SignUpRefusal
from bot.features.sign_ups.service import Competitions
from bot.features.sign_ups.steps import CompetitionSteps
from bot.tables.refusals import Refusal, RefusedError


class CompetitionCog(Cog, Generic[C]):
    """Answers in private. A kind's `CompetitionSteps` draws what is public."""

    TOO_LATE: tuple[StrEnum, ...] = (
        Refusal.CLOSED,
        Refusal.ALREADY_STARTED,
        SignUpRefusal.OVER,
        SignUpRefusal.LAST_GAME,
    )

    def __init__(self, bot: EasyPeasy, steps: CompetitionSteps[C]) -> None:
        super().__init__(bot)
        self.service: Competitions[C] = steps.service
        bot.jobs.handlers[self.service.step] = steps.run
        bot.nicknames.listeners.append(self.service.redraw_those_of)

    def present(self, reply: Reply, competition: C) -> Screen:
        """Show the person how the competition stands."""
        raise NotImplementedError

    def joined(self, reply: Reply, competition: C) -> Screen:
        """Tell someone who has pressed Join when they play."""
        return notice(reply.say(f"entered-{competition.stage}"))

    def further_management(self, reply: Reply, competition: C) -> list[Item]:
        raise NotImplementedError

    async def show_present(self, reply: Reply, subject: str, why: str | None) -> None:
        screen = self.present(reply, await self.here(reply, subject))
        await reply.private(Screen(text(why), *screen.parts))

    async def propose(self, reply: Reply, competition: C, starts: str | None) -> None:
        """Open the sign-up, or first have its organiser confirm the start that they typed."""
        await self.require_fit_channel(reply)
        if starts is None:
            await self.service.open(competition)
            await reply.private(start_time.opened(reply.say, None))
        else:
            zone = (await self.bot.settings_of(reply.guild_id)).timezone
            draft = Draft(reply.person.id, competition, starts, zone)
            await self.bot.shared(Drafts).ask_about_start(reply, draft)

    async def here(self, reply: Reply, competition_id: str) -> C:
        """Return a competition in its own server, and to its entrants anywhere."""
        competition = await self.service.get(competition_id)
        if competition.guild_id != reply.guild_id:
            if competition.number_of(reply.person.id) is None:
                raise RefusedError(SignUpRefusal.NOT_FOUND)
            await self.require_member(reply, competition.guild_id)
            reply.person = replace(reply.person, is_moderator=False)
        return competition

    async def managed(self, reply: Reply, competition_id: str) -> C:
        rules.require_open(competition := await self.here(reply, competition_id))
        require_moderator(reply)
        return competition

    async def require_fit_channel(self, reply: Reply) -> None:
        await self.opener.require_allowed_here(reply)
        channel = reply.interaction.channel
        if reply.is_guest or not isinstance(channel, discord.TextChannel) or channel.is_news():
            raise RefusedError(SignUpRefusal.TEXT_CHANNEL)
        if lacking := permissions.missing_to_post(reply.interaction):
            names = permissions.named(reply.say, lacking)
            raise RefusedError(SignUpRefusal.CANNOT_POST, permissions=names)


def require_moderator(reply: Reply) -> None:
    if not reply.person.is_moderator:
        raise RefusedError(Refusal.MODERATOR_ONLY)
