"""Sends a table's public messages by the bot's token or, if that is refused, by its players'."""

import asyncio
import math
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from enum import IntEnum

import discord

from bot.discord_io import faults, permissions
from bot.discord_io.faults import Code
from bot.discord_io.parts import Screen
from bot.discord_io.sender import Address, Receipt, Token
from bot.discord_io.visibility import is_obfuscated
from bot.table_ui.live.uploads import Uploads
from bot.table_ui.live.writer import LAST_EDIT_BEFORE, Services, UnreachableError
from bot.tables.model.location import NO_CHANNEL, NO_GUILD, Location
from bot.tables.model.messages import TokenRow
from bot.tables.model.table import Table

TRY_AGAIN_AFTER = 10 * 60
"""A refused bot token rests this long, as each refusal counts towards a ban of the host's IP."""
TOKENS_KEPT = 12
UNKNOWN_ID = 0


class Access(IntEnum):
    """What the bot's own token may do in a channel, as far as we know."""

    NONE = 0
    EDIT = 1
    POST = 2


class ChannelSender:
    """Posts, edits and deletes public messages by their id, or raises UnreachableError."""

    def __init__(
        self, services: Services, table: Table, rows: Iterable[TokenRow], poke: Callable[[], None]
    ) -> None:
        """`poke` is called whenever the ways to deliver have changed."""
        self.lacking: list[str] = []
        """The last interaction said that the bot lacks these permissions to post."""
        self.is_answering = False
        self.uploads = Uploads(services)
        self._services = services
        self._sender = services.sender
        self._table_id = table.id
        self.location = table.location
        self._poke = poke
        self._access = Access.POST
        self._fresh_starts = 0
        """A refusal is out of date if this has grown since its call began."""
        self._refused_at = -math.inf
        self._deleted_channel_id: int | None = None
        self._tokens: deque[Token] = deque(maxlen=TOKENS_KEPT)
        self._addresses = {
            row.message_id: Address(
                row.message_id, Token(row.token, row.expires_at), row.is_original
            )
            for row in rows
        }
        self._lost_answer = self._addresses.pop(UNKNOWN_ID, None)

    @property
    def channel_id(self) -> int:
        """Return where to post. A game that has lost its channels falls back on any open one."""
        if channel_id := self.location.nearest_channel_id:
            return channel_id
        guild = self._services.client.get_guild(self.location.guild_id)
        channel = guild and not guild.unavailable and permissions.first_open_channel(guild)
        return channel.id if channel else NO_CHANNEL

    @property
    def is_guest(self) -> bool:
        return self._services.is_guest_at(self.location)

    @property
    def access(self) -> Access:
        return self._access if self._is_member else Access.NONE

    @property
    def is_gone(self) -> bool:
        """Tell whether the channel is deleted, the bot removed, or a guest bot out of tokens."""
        is_visiting = self.is_guest and any(map(self._sender.is_alive, self._tokens))
        return not (self._is_member or is_visiting)

    @property
    def awaits_its_server(self) -> bool:
        """Tell whether the server has removed the bot or is unavailable. Either can be undone."""
        if self.is_guest or self.location.guild_id == NO_GUILD:
            return False
        guild = self._services.client.get_guild(self.location.guild_id)
        return guild is None or guild.unavailable

    @property
    def can_post(self) -> bool:
        return self.access is Access.POST or self.spare_token() is not None

    async def is_hidden_from(self, user_id: int) -> bool:
        """Tell whether the person is known to have lost access to the board's channel."""
        guild = self._services.client.get_guild(self.location.guild_id)
        channel_id = self.location.parent_id or self.location.channel_id
        channel = guild.get_channel(channel_id) if guild else None
        if not (guild and channel and self.location.has_board) or is_obfuscated(channel):
            return False
        is_denied = any(each.view_channel is False for each in channel.overwrites.values())
        if guild.default_role.permissions.view_channel and not is_denied:
            return False
        await self._services.pacer.wait(urgent=True)
        try:
            return not channel.permissions_for(await guild.fetch_member(user_id)).view_channel
        except faults.DISCORD_ERRORS:
            return False

    def can_change(self, message_id: int) -> bool:
        return self.access >= Access.EDIT or self.expiry_of(message_id) > self._services.now()

    def expiry_of(self, message_id: int) -> float:
        return self._addresses[message_id].token.expires_at if message_id in self._addresses else 0

    def spare_token(self, user_id: int | None = None) -> Token | None:
        """Return the newest token that can send a follow-up and still edit it for a while."""
        soon = self._services.now() + 2 * LAST_EDIT_BEFORE
        usable = (each for each in self._tokens if each.follow_ups_left and each.expires_at > soon)
        own = (each for each in usable if user_id in (None, each.user_id))
        return None if self.is_gone else max(own, key=lambda each: each.expires_at, default=None)

    def lend(self, token: Token) -> None:
        self._tokens.append(token)
        if self.access is not Access.POST:
            self._poke()

    def remember(self, address: Address) -> None:
        message_id, token, is_original = self._addresses[address.message_id] = address
        row = TokenRow(self._table_id, message_id, token.secret, token.expires_at, is_original)
        self._services.message_state.note(row)

    @asynccontextmanager
    async def answering(self, token: Token) -> AsyncIterator[None]:
        """Save the token of a public answer, which has no nonce to find it by if the call fails."""
        row = TokenRow(self._table_id, UNKNOWN_ID, token.secret, token.expires_at, is_original=True)
        self.is_answering = True
        try:
            await self._services.message_state.save(row)
            yield
        except faults.DISCORD_ERRORS:
            self._lost_answer = Address(UNKNOWN_ID, token, is_original=True)
            raise
        finally:
            self.is_answering = False

    async def find_answer(self, screen: Screen) -> int | None:
        """If a failed public answer did arrive, make it show the screen, and return its id."""
        address, found = self._lost_answer, None
        if address and self._sender.is_alive(address.token):
            try:
                receipt = await self._sender.change(address, screen)
                if receipt.is_private:  # The answer had been deferred, so it is no board.
                    await self._sender.change(address, None)
                else:
                    self.remember(address._replace(message_id=(found := receipt.message_id)))
            except discord.HTTPException as error:
                if faults.is_transient(error):
                    raise
                # The token may be dead, so a restart must not try it again.
                spent = TokenRow(self._table_id, UNKNOWN_ID, address.token.secret, 0, True)
                self._services.message_state.note(spent)
        self._lost_answer = None
        return found

    def note_permissions(self, interaction: discord.Interaction) -> None:
        """Note the permissions. They can wrongly look sufficient, so retry only on a change."""
        lacked, self.lacking = self.lacking, permissions.missing_to_post(interaction)
        self.uploads.is_permitted = not permissions.missing_for(interaction, ("attach_files",))
        if lacked and lacked != self.lacking:
            self.try_again()
        if self.lacking:
            self._limit(Access.NONE if "view_channel" in self.lacking else Access.EDIT)

    def move_to(self, location: Location) -> None:
        if location.nearest_channel_id != self.location.nearest_channel_id:
            self._tokens.clear()  # The tokens would post in the table's old channel.
            self._access, self.lacking = Access.POST, []
            self._fresh_starts += 1
        self.location = location

    def try_again(self) -> None:
        self._access = Access.POST
        self._fresh_starts += 1
        self._poke()

    async def wait_for_turn(self, *, urgent: bool) -> None:
        """Wait for the pacer before `change`, unless only interaction tokens can be used."""
        if self.access >= Access.EDIT:
            await self._services.pacer.wait(urgent=urgent)

    async def post(self, screen: Screen, nonce: str) -> int:
        if self.access is Access.POST:
            await self._services.pacer.wait(urgent=True)
            call = self._sender.post_as_bot(self.channel_id, screen, self._table_id + nonce)
            if receipt := await self._as_bot(Access.POST, self.uploads.watch(screen, call)):
                return receipt.message_id
        # A follow-up has no nonce, so none is risked while the refusal may yet prove to be a kick.
        await asyncio.sleep(self._refused_at + self._services.timing.gateway_lag - _clock())
        while self.access is not Access.POST and (token := self.spare_token()):
            if message_id := await self._follow_up(token, screen):
                return message_id
            self._poke()
        raise UnreachableError

    async def change(self, message_id: int, screen: Screen | None) -> None:
        """Edit the message, or delete it if the screen is None."""
        if self.access >= Access.EDIT:
            call = self._sender.change_as_bot(self.channel_id, message_id, screen)
            watched = self.uploads.watch(screen, call)
            if await self._as_bot(Access.EDIT, watched, is_deletion=screen is None):
                return
        if self.expiry_of(message_id) <= self._services.now():
            raise UnreachableError
        try:
            address = self._addresses[message_id]
            await self.uploads.watch(screen, self._sender.change(address, screen))
        except discord.HTTPException as error:
            if faults.is_shut_out(error):
                self._poke()  # Another token can replace the message.
            raise

    @property
    def _is_member(self) -> bool:
        client, location = self._services.client, self.location
        is_presumed = not self.is_guest and location.guild_id == NO_GUILD
        is_listed = client.get_guild(location.guild_id) is not None
        has_channel = self.channel_id not in (NO_CHANNEL, self._deleted_channel_id)
        return (is_listed or is_presumed) and has_channel

    async def _as_bot(
        self, needed: Access, call: Awaitable[Receipt], *, is_deletion: bool = False
    ) -> Receipt | None:
        """Await a call made with the bot's token, and return None if the token is refused."""
        channel_id, fresh_starts = self.channel_id, self._fresh_starts
        try:
            return await call
        except discord.HTTPException as error:
            if error.code in (Code.UNKNOWN_CHANNEL, Code.THREAD_LOCKED):
                self._deleted_channel_id = channel_id
                await self._services.tables.note_deleted(channel_id)
                raise UnreachableError from None
            # Only another application's message takes a permission to delete.
            is_foreign = is_deletion and error.code == Code.MISSING_PERMISSIONS
            if is_foreign or not faults.is_shut_out(error):
                raise
            # discord.py can hold a refusal back for seconds, until its rate limit has reset.
            if fresh_starts == self._fresh_starts:
                what = "A channel refuses the bot's token, so its table speaks through interactions"
                self._sender.report(what, error)
                may_edit = needed is Access.POST and error.code == Code.MISSING_PERMISSIONS
                self._limit(Access.EDIT if may_edit else Access.NONE)
                self._refused_at = _clock()
            self._poke()
            return None

    async def _follow_up(self, token: Token, screen: Screen) -> int | None:
        """Post a follow-up and return its id, or None if another token must be tried."""
        try:
            call = self._sender.follow_up(token, screen, private=False)
            receipt = await self.uploads.watch(screen, call)
        except discord.HTTPException as error:
            if token.follow_ups_left:
                raise
            self._sender.report("A follow-up was refused, so another token is tried", error)
            return None
        address = Address(receipt.message_id, token, is_original=False)
        people = (await self._services.tables.get(self._table_id)).table.people
        if receipt.is_private and [each.user_id for each in people] != [token.user_id]:
            token.follow_ups_left = 0  # The server lets only this person see it.
            await self._sender.change(address, None)
            return None
        self.remember(address)
        return receipt.message_id

    def _limit(self, access: Access) -> None:
        if access < self._access:
            self._access = access
            self._services.background.call_later(self, TRY_AGAIN_AFTER, self.try_again)


def _clock() -> float:
    return asyncio.get_running_loop().time()
