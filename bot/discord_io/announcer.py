"""Public posts that belong to no table. A transient error is raised, for a job to try again."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from hashlib import blake2s

import discord

from bot.discord_io import faults
from bot.discord_io.pacer import Pacer
from bot.discord_io.parts import Screen
from bot.discord_io.sender import MessageSender
from bot.infra.locks import Locks
from bot.tables.storage.announcements import AnnouncementStore, Key, Posted


@dataclass(eq=False, repr=False)
class Announcer:
    """Posts under a key that is stored, so that no kill or full disk repeats a post."""

    _sender: MessageSender
    _pacer: Pacer
    _store: AnnouncementStore
    _now: Callable[[], float]
    _unsaved: dict[Key, Posted] = field(default_factory=dict)
    """These posts wait for the disk to take them, which may outlast their nonces."""
    _lock: Locks = field(default_factory=Locks)

    async def post(self, channel_id: int, screen: Screen, nonce: str) -> int | None:
        """Return the message's id, or None after a refusal that trying again would not mend."""
        await self._pacer.wait(urgent=True)
        with self._sender.giving_up("An announcement was refused, and is left out"):
            return (await self._sender.post_as_bot(channel_id, screen, nonce)).message_id
        return None

    async def post_once(self, key: Key, channel_id: int, screen: Screen, edition: str = "") -> bool:
        """Post unless this edition or a later one has been. Return False if Discord refuses."""
        old = await self._load(key)
        if old.edition is not None and old.edition >= edition:
            return True
        return await self._post(key, old, channel_id, screen, edition) is not None

    @asynccontextmanager
    async def once(self, key: Key) -> AsyncIterator[bool]:
        """Yield True only the first time, for a post that the block makes in its own way.

        Such a post has no nonce, so it is recorded beforehand. It is owed again if the block fails.
        """
        async with self._lock(key):
            if is_first := (await self._store.load(key)).edition is None:
                await self._store.save(key, Posted(edition=""), self._now())
            try:
                yield is_first
            except Exception:
                if is_first:
                    await self._store.save(key, Posted(), self._now())
                raise

    async def keep(
        self, key: Key, channel_id: int, screen: Screen, silent: Screen | None = None
    ) -> bool:
        """Make one message show the screen, posting it if need be. Tell whether there is one.

        If the screen pings, give a `silent` version to post in its place.
        """
        old = await self._load(key)
        if old.message_id and await self._edit(channel_id, old.message_id, screen):
            await self._save(key, old)
            return True
        # A repeated nonce returns the post of an earlier try, which may show an older screen.
        message_id = await self._post(
            key, Posted(tries=old.tries), channel_id, silent or screen, ""
        )
        return message_id is not None and await self._edit(channel_id, message_id, screen)

    async def take_down(self, key: Key, channel_id: int) -> None:
        """Delete the key's message, if it has one, so that the key can be posted under again."""
        if (old := await self._load(key)).message_id:
            with self._sender.giving_up("An old message could not be deleted"):
                await self._sender.change_as_bot(channel_id, old.message_id, None)
            await self._save(key, Posted(tries=old.tries))

    async def _post(
        self, key: Key, old: Posted, channel_id: int, screen: Screen, edition: str
    ) -> int | None:
        nonce = blake2s(repr((*key, edition, old.tries)).encode(), digest_size=12).hexdigest()
        message_id = await self.post(channel_id, screen, nonce)
        new = Posted(edition, message_id) if message_id else old
        await self._save(key, new._replace(tries=old.tries + 1))
        return message_id

    async def _edit(self, channel_id: int, message_id: int, screen: Screen) -> bool:
        """Edit a message, and tell whether it is still there."""
        await self._pacer.wait(urgent=True)
        with self._sender.giving_up("An announcement is left as it is"):
            try:
                await self._sender.change_as_bot(channel_id, message_id, screen)
            except discord.HTTPException as error:
                if faults.must_be_posted_anew(error):
                    return False
                raise
        return True

    async def _load(self, key: Key) -> Posted:
        if key in self._unsaved:
            await self._save(key, self._unsaved[key])
        return await self._store.load(key)

    async def _save(self, key: Key, posted: Posted) -> None:
        self._unsaved[key] = posted
        await self._store.save(key, posted, self._now())
        self._unsaved.pop(key, None)
