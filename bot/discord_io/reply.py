"""The answer to one interaction. All deferring happens here, so that it is right in one place."""

import asyncio
import time
from contextlib import suppress
from enum import Enum, auto

import discord
from discord import InteractionResponseType as Callback

from bot.discord_io import faults
from bot.discord_io.faults import Code
from bot.discord_io.metrics import Metrics
from bot.discord_io.parts import Screen, notice
from bot.discord_io.permissions import public_parent
from bot.discord_io.sender import TOKEN_LIFE, Address, MessageSender, Receipt, Token
from bot.infra.text.catalogue import Language
from bot.tables.model.location import NO_GUILD, Location, Surface
from bot.tables.model.table import Person

RETRIES = 4
RETRY_PAUSE = 0.05


class _Place(Enum):
    """Where an answer goes."""

    CLICKED = auto()
    PRIVATE = auto()
    PUBLIC = auto()


class Reply:
    """Who asked, where and in which language, and the ways to answer them."""

    def __init__(
        self,
        interaction: discord.Interaction,
        say: Language,
        sender: MessageSender,
        metrics: Metrics,
        now: float,
    ) -> None:
        self.interaction = interaction
        self.say = say
        self.channel_id = interaction.channel_id or 0
        guild_id, message = interaction.guild_id or NO_GUILD, interaction.message
        # A kick may have arrived just behind the interaction, which then still has the whole
        # server. Of a server without the bot, Discord sends too little to name the owner.
        was_member = bool(interaction.guild and interaction.guild.owner_id)
        is_member = was_member or interaction.client.get_guild(guild_id) is not None
        self.guild_id = guild_id if is_member or interaction.is_guild_integration() else NO_GUILD
        self.is_guest = not is_member if guild_id else interaction.context.private_channel
        """This is true where the bot is no member of the server or chat."""
        self.location = self._location()
        self.clicked_id = message.id if message and message.flags.ephemeral else None
        """This is set only for a private message, because no answer may replace a public one."""
        self.agreed_to: str | None = None
        """This names the question whose Yes was clicked, if one was."""
        permissions, user = interaction.permissions, interaction.user
        is_moderator = permissions.manage_messages or permissions.manage_guild
        self.person = Person(user.id, user.display_name, is_moderator)
        self.token = Token(interaction.token, now + TOKEN_LIFE, user.id, self.say)
        self.address: Address | None = None
        """This is the address of the last message that was sent or updated."""
        self.has_sent_private = False
        """This is true once a new message has gone out that only the person sees."""
        self._first_message = Address(0, self.token, is_original=True)  # `@original` needs no id.
        self._sender = sender
        self._metrics = metrics
        self._began = time.perf_counter()
        self._lock = asyncio.Lock()
        self._attempted: _Place | None = None
        """The first answer was sent to this place, and may have landed even if the call failed."""
        self._original: _Place | None = None
        """This is the place of the first answer, once Discord is known to have it."""

    def _location(self) -> Location:
        if self.guild_id == NO_GUILD:
            surface = Surface.CHAT if self.is_guest else Surface.DIRECT
            return Location(surface, NO_GUILD, self.channel_id)
        parent_id = public_parent(self.interaction.channel)
        return Location(Surface.SERVER, self.guild_id, self.channel_id, parent_id)

    @property
    def is_answered(self) -> bool:
        return self._original is not None

    async def private(self, screen: Screen) -> int:
        """Send a new message that only the person sees, and return its id."""
        return await self._send(screen, _Place.PRIVATE)

    async def update(self, screen: Screen) -> int:
        """Replace the clicked message if it is private, or else send a new private message."""
        return await self._send(screen, _Place.CLICKED if self.clicked_id else _Place.PRIVATE)

    async def public(self, screen: Screen) -> int | None:
        """Answer in public. Return None if an answer or a deferral has already been attempted."""
        return None if self._attempted else await self._send(screen, _Place.PUBLIC)

    async def announce(self, screen: Screen) -> int:
        """Post in public even if the answer has been deferred, and return the message's id."""
        if (message_id := await self.public(screen)) is not None:
            return message_id
        await self.private(notice(self.say("posted")))
        return (await self._sender.follow_up(self.token, screen, private=False)).message_id

    async def acknowledge(self) -> None:
        """Answer a click with nothing, since the board will show its effect."""
        async with self._lock:
            if self._original is None:
                await self._answer_first(_Place.CLICKED, Callback.deferred_message_update, None)
            elif self._original is _Place.PRIVATE:
                await self._sender.change(self._first_message, None)

    async def defer(self) -> None:
        async with self._lock:
            if self._original is not None:
                return
            with suppress(*faults.DISCORD_ERRORS):  # The answer itself will try again.
                # On a public message, a deferred update would make the next edit land there.
                if self.clicked_id:
                    await self._answer_first(_Place.CLICKED, Callback.deferred_message_update, None)
                else:
                    await self._answer_first(
                        _Place.PRIVATE, Callback.deferred_channel_message, None
                    )

    async def _send(self, screen: Screen, place: _Place) -> int:
        async with self._lock:
            return await faults.retrying(lambda: self._try(screen, place), RETRIES, RETRY_PAUSE)

    async def _try(self, screen: Screen, place: _Place) -> int:
        try:
            return await self._deliver(screen, place)
        except discord.HTTPException as error:
            if error.code == Code.ALREADY_ANSWERED and self._attempted and not self._original:
                self._note_first_answer(self._attempted)  # A try that seemed to fail had landed.
                return await self._try(screen, place)
            if error.code == Code.UNKNOWN_MESSAGE and place is _Place.CLICKED:
                self._attempted = None  # The message was deleted while the click was on its way.
                return await self._try(screen, _Place.PRIVATE)
            raise

    async def _deliver(self, screen: Screen, place: _Place) -> int:
        is_update, is_original = place is _Place.CLICKED, True
        if self._original is None:
            kind = Callback.message_update if is_update else Callback.channel_message
            receipt = await self._answer_first(place, kind, screen)
        elif self._original is place and (is_update or self.address is None):
            reader = None if place is _Place.PUBLIC else self.person.id
            receipt = await self._sender.change(self._first_message, screen, reader=reader)
        else:
            receipt = await self._sender.follow_up(self.token, screen, private=True)
            is_update = is_original = False
        message_id = self.clicked_id if is_update and self.clicked_id else receipt.message_id
        self.has_sent_private |= receipt.is_private and not is_update
        self.address = Address(message_id, self.token, is_original)
        return message_id

    async def _answer_first(self, place: _Place, kind: Callback, screen: Screen | None) -> Receipt:
        self._attempted = self._attempted or place
        is_private = place is _Place.PRIVATE
        receipt = await self._sender.answer(self.interaction, kind, screen, private=is_private)
        self._note_first_answer(place)
        return receipt

    def _note_first_answer(self, place: _Place) -> None:
        self._original = place
        self._metrics.answer_seconds.observe(time.perf_counter() - self._began)
