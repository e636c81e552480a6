"""Direct messages, which go only to those who have asked for them."""

from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.discord_io import faults
from bot.discord_io.discord_internals import Route, request
from bot.discord_io.faults import Code
from bot.discord_io.pacer import Pacer
from bot.discord_io.parts import Screen
from bot.discord_io.sender import MessageSender
from bot.infra.storage.errors import WriteError
from bot.tables.storage.preferences import PreferenceStore

ABOUT_THE_PERSON = (
    Code.CANNOT_MESSAGE_PERSON,
    Code.MISSING_ACCESS,
    Code.NO_SHARED_SERVER,
    Code.UNKNOWN_CHANNEL,
)


@dataclass(eq=False, repr=False)
class DirectMessages:
    """Sends direct messages slowly, and stops at the first refusal that is about the person."""

    _client: discord.Client
    _sender: MessageSender
    _preferences: PreferenceStore
    _pacer: Pacer
    _slow_pacer: Pacer

    def are_wanted_by(self, user_id: int, preference: str = "direct") -> bool:
        return bool(getattr(self._preferences.of(user_id), preference))

    async def send(
        self, user_id: int, screen: Screen, nonce: str, preference: str = "direct"
    ) -> bool:
        """Return whether Discord took the message. A failure that a retry may mend is raised."""
        await self._slow_pacer.wait(urgent=True)
        # Another message may have been refused meanwhile.
        if not self.are_wanted_by(user_id, preference):
            return False
        try:
            channel_id = self._preferences.of(user_id).direct_channel or await self._open(user_id)
            await self._pacer.wait(urgent=True)
            await self._sender.post_as_bot(channel_id, screen, nonce)
        except discord.HTTPException as error:
            if faults.is_transient(error):
                raise
            self._sender.report("A direct message was refused", error)
            # Refusals count towards a ban of the host's address, so one that would recur is final.
            if error.code in ABOUT_THE_PERSON:
                await self._amend(user_id, direct=False, streak=False, direct_channel=None)
            return False
        return True

    async def _open(self, user_id: int) -> int:
        await self._pacer.wait(urgent=True)
        route, body = Route("POST", "/users/@me/channels"), {"recipient_id": str(user_id)}
        channel_id = int((await request(self._client, route, body))["id"])
        await self._amend(user_id, direct_channel=channel_id)
        return channel_id

    async def _amend(self, user_id: int, **changes: object) -> None:
        with suppress(WriteError):  # The change still holds until the next restart.
            await self._preferences.amend(user_id, **changes)
