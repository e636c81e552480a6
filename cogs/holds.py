"""Pausing a game, resuming it, and calling it off by agreement."""

from bot.core.cog import Cog, clicked
from bot.discord_io.reply import Reply
from bot.table_ui import controls
from bot.table_ui.screens import menus
from bot.tables.model.table import Offer
from bot.tables.rules import offers


class Holds(Cog):
    """Handles pausing, resuming and calling off. The same button makes an offer and accepts it."""

    @clicked(controls.RESUME)
    async def resume(self, reply: Reply, table_id: str) -> None:
        async with self.panel(reply, table_id):
            await self.tables.resume(table_id, reply.person.id)

    @clicked(controls.PAUSE)
    async def pause(self, reply: Reply, table_id: str) -> None:
        async with self.panel(reply, table_id):
            await self.tables.agree(table_id, reply.person.id, Offer.PAUSE)

    @clicked(controls.ASK_TO_AGREE_OFF)
    async def ask_to_call_off(self, reply: Reply, table_id: str) -> None:
        scene = (await self.table_here(reply, table_id)).scene(reply.person.id)
        offers.require_open_to(scene.table, reply.person.id, Offer.CALL_OFF)
        yes = controls.AGREE_OFF(table_id)
        await reply.private(menus.confirmation(reply.say, "agree-off", yes, about=scene))

    @clicked(controls.AGREE_OFF)
    async def call_off(self, reply: Reply, table_id: str) -> None:
        async with self.panel(reply, table_id):
            await self.tables.agree(table_id, reply.person.id, Offer.CALL_OFF)


setup = Holds.add_to
