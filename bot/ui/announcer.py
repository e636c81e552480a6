"""Posts that belong to no table, such as a podium or a morning's ranking."""

from bot.ui.courier import Courier
from bot.ui.pacer import Pacer
from bot.ui.screens.parts import Screen

REMEMBERED = 1000


class Announcer:
    """Posts each nonce once, even if the disk cannot record it before Discord forgets the nonce."""

    def __init__(self, courier: Courier, pacer: Pacer) -> None:
        self._courier = courier
        self._pacer = pacer
        self._posted: dict[str, int] = {}

    async def post(self, channel_id: int, screen: Screen, nonce: str) -> int | None:
        """Return the message's id, or None after a refusal that trying again would not mend."""
        if nonce not in self._posted:
            await self._pacer.wait(urgent=True)
            with self._courier.giving_up("An announcement was refused, and is left out"):
                receipt = await self._courier.post_as_bot(channel_id, screen, nonce)
                self._posted[nonce] = receipt.message_id
            if len(self._posted) > REMEMBERED:
                del self._posted[next(iter(self._posted))]
        return self._posted.get(nonce)
