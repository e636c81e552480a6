"""Every message reaches Discord through here, by the bot's token or by an interaction's."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord
from discord import InteractionResponseType

from bot.discord_io import faults
from bot.discord_io.discord_internals import Route, request
from bot.discord_io.faces import Faces
from bot.discord_io.faults import Code
from bot.discord_io.metrics import Metrics
from bot.discord_io.parts import Screen
from bot.infra.text.catalogue import Language, language
from bot.tables.storage.preferences import PreferenceStore

TOKEN_LIFE = 14 * 60
"""A token lasts 15 minutes. This is a minute less, because a dead token must never be used."""
FOLLOW_UPS_PER_TOKEN = 5
"""Discord sets this limit for an app that only the user has installed."""
PRIVATE = discord.MessageFlags(ephemeral=True).value

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Token:
    """An answered interaction's right to send follow-ups and to change what it has sent."""

    secret: str = field(repr=False)
    expires_at: float
    user_id: int | None = None
    say: Language = field(default_factory=language)
    follow_ups_left: int = FOLLOW_UPS_PER_TOKEN


class Address(NamedTuple):
    """A message, and the token that can change it."""

    message_id: int
    token: Token
    is_original: bool
    """This is true of the interaction's first answer, and of the message that was clicked."""


class Receipt(NamedTuple):
    """The outcome of sending a screen to Discord."""

    message_id: int
    is_private: bool
    lost_uploads: bool = False
    refusal: discord.HTTPException | None = None
    """This error is why the message went without its uploads or its card faces."""


class MessageSender:
    """Sends single messages. Retrying is left to the caller, who knows the newest content."""

    def __init__(
        self,
        client: discord.Client,
        faces: Faces,
        preferences: PreferenceStore,
        metrics: Metrics,
        now: Callable[[], float],
    ) -> None:
        self._client = client
        self._faces = faces
        self._preferences = preferences
        self._metrics = metrics
        self._now = now
        self._reported: set[tuple[str, int | None]] = set()

    def is_alive(self, token: Token) -> bool:
        return self._now() < token.expires_at

    async def answer(
        self,
        interaction: discord.Interaction,
        kind: InteractionResponseType,
        screen: Screen | None,
        *,
        private: bool,
    ) -> Receipt:
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
        is_public = kind is InteractionResponseType.channel_message and not private
        reader = None if is_public else interaction.user.id
        return await self._deliver(route, screen, reader, private=private, callback=kind)

    async def follow_up(self, token: Token, screen: Screen, *, private: bool) -> Receipt:
        reader = token.user_id if private else None
        receipt = await self._through(token, "POST", "", screen, reader, private=private)
        token.follow_ups_left -= 1
        return receipt

    async def change(
        self, address: Address, screen: Screen | None, *, reader: int | None = None
    ) -> Receipt:
        """Edit the message, or with no screen delete it. A private one has a `reader`."""
        path = f"/messages/{'@original' if address.is_original else address.message_id}"
        return await self._through(
            address.token, "PATCH" if screen else "DELETE", path, screen, reader
        )

    async def post_as_bot(self, channel_id: int, screen: Screen, nonce: str) -> Receipt:
        """Post with the bot's token. A retry is safe, as a repeated nonce returns the old post."""
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)
        return await self._deliver(route, screen, nonce=nonce)

    async def change_as_bot(self, channel_id: int, message: int, screen: Screen | None) -> Receipt:
        method, path = "PATCH" if screen else "DELETE", "/channels/{channel_id}/messages/{message}"
        route = Route(method, path, channel_id=channel_id, message=message)
        return await self._deliver(route, screen)

    def report(self, what: str, error: BaseException, *, is_harmless: bool = False) -> None:
        """Log a fallback, once for each cause. The metrics count every time."""
        if (kind := (what, faults.code_of(error))) not in self._reported:
            self._reported.add(kind)
            is_ours = faults.code_of(error) == Code.INVALID_FORM_BODY and not is_harmless
            level = logging.ERROR if is_ours else logging.WARNING
            log.log(level, "%s: %s. This is logged only once.", what, faults.describe(error))

    @contextmanager
    def giving_up(self, what: str) -> Iterator[None]:
        """Report and swallow a refusal that a retry would not fix."""
        try:
            yield
        except discord.HTTPException as error:
            if faults.is_transient(error):
                raise
            if error.code != Code.UNKNOWN_MESSAGE:  # People may delete the bot's messages.
                self.report(what, error)

    async def _through(
        self,
        token: Token,
        method: str,
        path: str,
        screen: Screen | None,
        reader: int | None,
        *,
        private: bool = False,
    ) -> Receipt:
        route = Route(
            method,
            "/webhooks/{webhook_id}/{webhook_token}" + path,
            webhook_id=self._client.application_id,
            webhook_token=token.secret,
        )
        try:
            return await self._deliver(route, screen, reader, private=private)
        except discord.HTTPException as error:
            if faults.is_shut_out(error):
                token.expires_at = token.follow_ups_left = 0
            elif error.code == Code.TOO_MANY_FOLLOW_UPS or (error.status == 404 and not path):
                token.follow_ups_left = 0
            raise

    async def _deliver(
        self, route: Route, screen: Screen | None, reader: int | None = None, **how: Any
    ) -> Receipt:
        """Send with card faces, unless the reader prefers symbols or Discord refuses them."""
        dressed = screen and self._preferences.of(reader).faces and self._faces.dress(screen)
        try:
            receipt = await self._upload(route, dressed or screen, **how)
        except discord.HTTPException as error:
            if not dressed or error.code != Code.INVALID_FORM_BODY:
                raise
            receipt = await self._upload(route, screen, **how)
            self.report("Card faces were refused, so symbols stood in", error, is_harmless=True)
            self._faces.note_delivery(was_refused=True)
            return receipt._replace(refusal=error)
        if dressed:
            self._faces.note_delivery(was_refused=False)
        return receipt

    async def _upload(self, route: Route, screen: Screen | None, **how: Any) -> Receipt:
        """Send the screen, and send it again without its files if Discord refuses them."""
        try:
            return await self._call(route, screen, **how)
        except discord.HTTPException as error:
            if not (screen and screen.uploads and faults.may_be_the_upload(error)):
                raise
            receipt = await self._call(route, screen.without_uploads(), **how)
            self.report("A picture or file was left out of its message", error, is_harmless=True)
            return receipt._replace(lost_uploads=True, refusal=error)

    async def _call(
        self,
        route: Route,
        screen: Screen | None,
        *,
        private: bool = False,
        nonce: str | None = None,
        callback: InteractionResponseType | None = None,
    ) -> Receipt:
        body: dict[str, Any] = screen.payload() if screen else {}
        uploads, query = screen.uploads if screen else None, {}
        if private:
            body["flags"] = body.get("flags", 0) | PRIVATE
        if nonce:
            body |= {"nonce": nonce, "enforce_nonce": True}
        if callback:
            body = {"type": callback.value, "data": body}
        if callback is InteractionResponseType.channel_message:
            query["with_response"] = "1"
        try:
            reply = await request(self._client, route, body or None, uploads, **query)
        except faults.DISCORD_ERRORS as error:
            self._metrics.discord_errors.labels(getattr(error, "status", "connection")).inc()
            raise
        message = (reply["resource"]["message"] if query else reply) or {}
        return Receipt(int(message.get("id", 0)), bool(message.get("flags", 0) & PRIVATE))
