"""Keeps a challenge's message true, and posts its result once.

Where the bot's own token cannot post, both go through the tokens of people's interactions there.
"""

from collections.abc import Sequence

import discord
from cachetools import TTLCache

from bot.core.client import EasyPeasy
from bot.core.steps import SHUT_OUT_FOR, Steps
from bot.deals.model import Attempt
from bot.discord_io import faults
from bot.discord_io.parts import Screen
from bot.discord_io.reply import Reply
from bot.discord_io.sender import TOKEN_LIFE, Address, Token
from bot.features.challenges import model, screens
from bot.features.challenges.model import Challenge
from bot.features.challenges.service import Challenges
from bot.infra.locks import Locks
from bot.infra.text.catalogue import language
from bot.tables.model.table import DAY
from bot.tables.storage.announcements import Key

RESULT_WAITS_FOR = 30 * DAY
TOKENS_KEPT = 10_000


class ChallengePosts(Steps):
    """Posts a challenge, and runs its job."""

    def __init__(self, bot: EasyPeasy, challenges: Challenges) -> None:
        self.bot = bot
        self._challenges = challenges
        self._tokens = TTLCache[bytes, Token, float](TOKENS_KEPT, TOKEN_LIFE, bot.now)
        """This holds the token of the latest interaction in each chat."""
        self._addresses = TTLCache[str, Address, float](TOKENS_KEPT, TOKEN_LIFE, bot.now)
        """This holds the latest way for an interaction to edit each challenge's message."""
        self.paused = Locks()

    async def post_first(self, reply: Reply, challenge: Challenge) -> int | None:
        """Post a new challenge while its job is `paused`. Return its id if it is the answer."""
        screen = screens.message(language(challenge.language), challenge, [], pings=True)
        if challenge.has_bot:
            try:
                if await self._post_once(challenge, "message", screen):
                    return None
            except faults.DISCORD_ERRORS:
                return None  # The job tries again.
            await self._challenges.note(challenge.id, has_bot=False)
        message_id = await reply.announce(screen)
        is_original = reply.address is not None and reply.address.message_id == message_id
        self._addresses[challenge.id] = Address(message_id, reply.token, is_original)
        return message_id

    async def take_click(self, reply: Reply, challenge: Challenge) -> None:
        """Answer a click on the public message as an update, so that its token can edit that."""
        message = reply.interaction.message
        if message and not (challenge.has_bot or reply.clicked_id or reply.is_answered):
            await reply.acknowledge()
            self._addresses[challenge.id] = Address(message.id, reply.token, is_original=True)
            await self._challenges.redraw(challenge.id)

    async def note_answer(self, reply: Reply) -> None:
        """Keep an answered interaction's token, for any result that is or will be owed there."""
        chat = await self._challenges.chat_of(reply.channel_id)
        self._tokens[chat] = reply.token
        await self._challenges.redraw(*await self._challenges.store.owed_in(chat))

    async def server_of(self, key: str) -> int:
        return (await self._challenges.get(key)).guild_id

    async def step(self, key: str) -> float | None:
        async with self.paused(key):
            return await self._draw(*await self._challenges.advance(key))

    async def _draw(self, challenge: Challenge, attempts: Sequence[Attempt]) -> float | None:
        """Bring both posts up to date, and return when to look again."""
        now = self.bot.now()
        if self.bot.uptime.is_absent_from(challenge.guild_id):
            return None if challenge.is_told else now + SHUT_OUT_FOR
        say, sender = language(challenge.language), self.bot.sender
        # The result goes first, as it wakes an archived thread, which would refuse the edit.
        is_told = challenge.is_told
        if challenge.is_closed and not is_told:
            is_told = await self._tell(challenge, screens.result(say, challenge, attempts))
        # An edit notifies nobody, but would take away a mention that it did not repeat.
        screen = screens.message(say, challenge, attempts, pings=True)
        if challenge.has_bot:
            if await self._post_once(challenge, "message", screen):
                key = Key(challenge.guild_id, challenge.id, "message")
                silent = screens.message(say, challenge, attempts)
                await self.bot.announcer.keep(key, challenge.channel_id, screen, silent)
        elif (address := self._addresses.get(challenge.id)) and sender.is_alive(address.token):
            with sender.giving_up("A challenge's message is left as it is"):
                await sender.change(address, screen)
        if not challenge.is_closed:
            return await self._remind(challenge, attempts)
        if not is_told and now >= challenge.closes_at + RESULT_WAITS_FOR:
            await self._challenges.note(challenge.id, chat=None)
            return None
        return None if is_told else challenge.closes_at + RESULT_WAITS_FOR

    async def _remind(self, challenge: Challenge, attempts: Sequence[Attempt]) -> float:
        """Send the one reminder if it is due, and return when to look again."""
        invitation, welcome = challenge.invitation, self.bot.store.invitations.are_welcome
        if invitation.is_reminded or not challenge.has_bot:
            return challenge.closes_at
        if self.bot.now() < challenge.remind_at:
            return challenge.remind_at
        user_ids = model.unfinished(challenge, attempts)
        if invitation.is_open and (invitee_id := invitation.user_id) in user_ids:
            is_wanted = await welcome(invitation.sender_id or 0, invitee_id)
            if not (is_wanted and await self._challenges.may_notify(challenge, "reminder")):
                user_ids.remove(invitee_id)
        if user_ids:
            screen = screens.reminder(language(challenge.language), challenge, user_ids)
            await self._post_once(challenge, "reminder", screen)
        await self._challenges.change(
            challenge.id, lambda each, _: model.with_invitation(each, is_reminded=True)
        )
        return challenge.closes_at

    async def _tell(self, challenge: Challenge, result: Screen | None) -> bool:
        if not result or (challenge.has_bot and await self._post_once(challenge, "result", result)):
            await self._challenges.note(challenge.id, chat=None)
            return True
        token = self._tokens.get(challenge.chat or b"")
        if not (token and token.follow_ups_left > 0 and self.bot.sender.is_alive(token)):
            return False
        # A follow-up has no nonce, so it counts as sent unless Discord says that it was not.
        await self._challenges.note(challenge.id, chat=None)
        try:
            await self.bot.sender.follow_up(token, result, private=False)
        except discord.HTTPException as error:
            self.bot.sender.report("A challenge's result waits for the next click", error)
            if error.status < 500:
                await self._challenges.note(challenge.id, chat=challenge.chat)
                return False
        return True

    async def _post_once(self, challenge: Challenge, name: str, screen: Screen) -> bool:
        key = Key(challenge.guild_id, challenge.id, name)
        return await self.bot.announcer.post_once(key, challenge.channel_id, screen)
