"""Calls to a table's channel: paced, mentioning only whom they name, in text if uploads fail."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

import discord

from bot.model.table import Table
from bot.ui import faults
from bot.ui.live.ledger import LiveBoard
from bot.ui.live.pacer import Pacer
from bot.ui.screens.parts import Screen

UPLOAD_FAILURES_TOLERATED = 3
TEXT_ONLY_FOR = 10 * 60

T = TypeVar("T")


class Channels:
    def __init__(self, client: discord.Client, pacer: Pacer, now: Callable[[], float]) -> None:
        self._client = client
        self._now = now
        self.pacer = pacer

    def may_upload(self, board: LiveBoard, failures: int) -> bool:
        return failures < UPLOAD_FAILURES_TOLERATED and self._now() >= board.text_only_until

    async def send(
        self, table: Table, board: LiveBoard, screen: Screen, nonce: str, pinged: Sequence[int] = ()
    ) -> int:
        """Discord answers a repeated nonce with the earlier message, so a retry is safe."""
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user_id) for user_id in pinged] or False
        channel = self._client.get_partial_messageable(table.channel_id)
        message = await self._or_text(
            board,
            screen,
            lambda shown: channel.send(
                view=shown.view(),
                files=shown.files(),
                nonce=f"{table.id}{nonce}",
                allowed_mentions=mentions,
            ),
        )
        return message.id

    async def edit(self, table: Table, board: LiveBoard, message_id: int, screen: Screen) -> None:
        message = self._message(table, message_id)
        await self._or_text(
            board,
            screen,
            lambda shown: message.edit(
                view=shown.view(),
                attachments=shown.files(),
                allowed_mentions=discord.AllowedMentions.none(),
            ),
        )

    async def delete(self, table: Table, message_id: int) -> bool:
        """False if an archived thread keeps the message."""
        await self.pacer.wait(urgent=True)
        try:
            await self._message(table, message_id).delete()
        except discord.HTTPException as error:
            if error.code not in (faults.UNKNOWN_MESSAGE, faults.THREAD_ARCHIVED):
                raise
            return error.code == faults.UNKNOWN_MESSAGE
        return True

    def _message(self, table: Table, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(table.channel_id).get_partial_message(
            message_id
        )

    async def _or_text(
        self, board: LiveBoard, screen: Screen, call: Callable[[Screen], Awaitable[T]]
    ) -> T:
        try:
            return await call(screen)
        except discord.HTTPException as error:
            if not (screen.uploads and faults.may_be_the_upload(error)):
                raise
        await self.pacer.wait(urgent=True)
        result = await call(screen.without_uploads())
        board.text_only_until = self._now() + TEXT_ONLY_FOR
        return result
