"""The answer to one interaction. All deferring happens here, so that it is right in one place."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any

import discord

from bot.model.table import NO_GUILD, Person
from bot.text.catalogue import language
from bot.ui import faults
from bot.ui.gauges import Gauges
from bot.ui.screens.parts import Screen

TRIES = 5
RETRY_PAUSE = 0.05


class _Place(Enum):
    CLICKED = auto()
    """The message that was clicked, which must be a private one."""
    PRIVATE = auto()
    PUBLIC = auto()


class Reply:
    def __init__(self, interaction: discord.Interaction, gauges: Gauges) -> None:
        self.interaction = interaction
        self.say = language(interaction.locale.value)
        self.guild_id = interaction.guild_id or NO_GUILD
        self.channel_id = interaction.channel_id or 0
        permissions, user = interaction.permissions, interaction.user
        is_moderator = permissions.manage_messages or permissions.manage_guild
        self.person = Person(user.id, user.display_name, is_moderator)
        self.posted_privately = False
        """A new private message has pushed the person's panel up."""
        self._gauges = gauges
        self._began = time.perf_counter()
        self._lock = asyncio.Lock()
        self._attempted: _Place | None = None
        self._original: _Place | None = None
        """Where the first answer went, once Discord is known to have it."""
        self._is_filled = False

    @property
    def is_from_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    async def private(self, screen: Screen) -> int:
        """A new message that only the person sees. Returns its id."""
        self.posted_privately = True
        async with self._lock:
            return await self._send(screen, _Place.PRIVATE)

    async def update(self, screen: Screen) -> int:
        """In place of the clicked message if that is private; else as `private`."""
        if not self.is_from_private_message:
            return await self.private(screen)
        async with self._lock:
            return await self._send(screen, _Place.CLICKED)

    async def public(self, screen: Screen) -> int | None:
        """None if the answer has been deferred, as it is then bound to be private."""
        async with self._lock:
            return None if self._attempted else await self._send(screen, _Place.PUBLIC)

    async def acknowledge(self) -> None:
        """Answer a click with nothing, since the board will show its effect."""
        async with self._lock:
            if self._original is None:
                await self.interaction.response.defer()
                self._note_first_answer(_Place.CLICKED)
            elif self._original is _Place.PRIVATE:
                await self.interaction.delete_original_response()
            self._is_filled = True

    async def defer(self) -> None:
        async with self._lock:
            if self._original is not None:
                return
            # On a public message's button a plain defer would make the next edit land on the board.
            place = _Place.CLICKED if self.is_from_private_message else _Place.PRIVATE
            self._attempted = place
            with suppress(*faults.DISCORD_ERRORS):  # The answer itself will try again.
                thinking = place is _Place.PRIVATE
                await self.interaction.response.defer(ephemeral=thinking, thinking=thinking)
                self._note_first_answer(place)

    async def _send(self, screen: Screen, place: _Place) -> int:
        for tries_left in reversed(range(TRIES)):
            try:
                return await self._deliver(screen, place)
            except faults.DISCORD_ERRORS as error:
                self._gauges.note_error(error)
                if not tries_left:
                    raise
                code = faults.code_of(error)
                if code == faults.ALREADY_ANSWERED and self._attempted:
                    # A try that seemed to fail had landed.
                    self._note_first_answer(self._attempted)
                elif code == faults.UNKNOWN_MESSAGE and place is _Place.CLICKED:
                    # The clicked message was deleted while the click was on its way.
                    place = self._attempted = _Place.PRIVATE
                elif screen.uploads and faults.may_be_the_upload(error):
                    screen = screen.without_uploads()
                elif faults.is_transient(error):
                    await asyncio.sleep(RETRY_PAUSE * 2 ** (TRIES - 1 - tries_left))
                else:
                    raise
        raise AssertionError("the last try returns or raises")

    async def _deliver(self, screen: Screen, place: _Place) -> int:
        interaction, files = self.interaction, screen.files()
        content: dict[str, Any] = {
            "view": screen.view(),
            "allowed_mentions": discord.AllowedMentions.none(),
        }
        if self._original is None:
            message_id = await self._answer_first(place, content, files)
        elif self._original is place and (place is _Place.CLICKED or not self._is_filled):
            message_id = (await interaction.edit_original_response(attachments=files, **content)).id
        else:
            followup = interaction.followup
            message_id = (await followup.send(ephemeral=True, wait=True, files=files, **content)).id
        self._is_filled = True
        return message_id

    async def _answer_first(
        self, place: _Place, content: dict[str, Any], files: Sequence[discord.File]
    ) -> int:
        interaction = self.interaction
        self._attempted = self._attempted or place
        if place is _Place.CLICKED:
            assert interaction.message is not None
            await interaction.response.edit_message(attachments=files, **content)
            message_id: int | None = interaction.message.id
        else:
            is_private = place is _Place.PRIVATE
            sent = await interaction.response.send_message(
                ephemeral=is_private, files=files, **content
            )
            message_id = sent.message_id
        self._note_first_answer(place)
        return message_id or (await interaction.original_response()).id

    def _note_first_answer(self, place: _Place) -> None:
        self._original = place
        self._gauges.note_answer(time.perf_counter() - self._began)
