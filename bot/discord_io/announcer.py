"""Public posts that belong to no table."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.discord_io.pacer import Pacer
from bot.discord_io.parts import Screen
from bot.discord_io.sender import MessageSender


class Announcer:
    """Posts announcements, and remembers each until it is recorded, as nonces soon expire."""

    def __init__(self, sender: MessageSender, pacer: Pacer) -> None:
        self._sender = sender
        self._pacer = pacer
        self._unrecorded: dict[str, int] = {}

    async def post(self, channel_id: int, screen: Screen, nonce: str) -> int | None:
        """Return the message's id, or None after a refusal that trying again would not mend."""
        await self._pacer.wait(urgent=True)
        with self._sender.giving_up("An announcement was refused, and is left out"):
            return (await self._sender.post_as_bot(channel_id, screen, nonce)).message_id
        return None

    @asynccontextmanager
    async def posting(
        self, channel_id: int, screen: Screen, nonce: str
    ) -> AsyncIterator[int | None]:
        """Post, and yield the id for the block to record. If that raises, a retry posts nothing."""
        message_id = self._unrecorded.get(nonce) or await self.post(channel_id, screen, nonce)
        if message_id:
            self._unrecorded[nonce] = message_id
        yield message_id
        self._unrecorded.pop(nonce, None)
