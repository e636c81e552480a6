"""Tracks whether a channel is worth sending pictures to."""

from collections.abc import Awaitable

from bot.discord_io import faults
from bot.discord_io.parts import Screen
from bot.discord_io.sender import Receipt
from bot.table_ui.live.writer import Services

TEXT_AFTER_REFUSAL = 10 * 60
TEXT_AFTER_FAILURES = 60
FAILURES_TOLERATED = 3
"""After this many failures in a row only text is sent, which a poor connection may still carry."""


class Uploads:
    """Learns from each delivery, so that a refused picture does not double every call."""

    def __init__(self, services: Services) -> None:
        self.is_permitted = True
        self._services = services
        self._failures = 0
        self._text_until = 0.0

    @property
    def are_welcome(self) -> bool:
        return self.is_permitted and self._services.now() >= self._text_until

    async def watch(self, screen: Screen | None, delivery: Awaitable[Receipt]) -> Receipt:
        if not (screen and screen.uploads):
            return await delivery
        try:
            receipt = await delivery
        except faults.DISCORD_ERRORS as error:
            self._failures += faults.is_transient(error)
            if self._failures >= FAILURES_TOLERATED:
                self._services.sender.report("Pictures keep failing, so text is sent", error)
                self._failures, self._text_until = 0, self._services.now() + TEXT_AFTER_FAILURES
            raise
        self._failures = 0
        if receipt.lost_uploads:
            self._text_until = self._services.now() + TEXT_AFTER_REFUSAL
        return receipt
