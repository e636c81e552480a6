"""What a player can do when rivals have gone, or keep them waiting."""

from bot.core.cog import Cog, clicked
from bot.discord_io.reply import Reply
from bot.table_ui import controls


class Staying(Cog):
    """Handles the buttons that take the win, play on, or start a clock for an idle rival."""

    @clicked(controls.TAKE_WIN)
    async def take_win(self, reply: Reply, table_id: str) -> None:
        async with self.panel(reply, table_id):
            await self.tables.take_win(table_id, reply.person.id)

    @clicked(controls.PLAY_ON)
    async def play_on(self, reply: Reply, table_id: str) -> None:
        async with self.panel(reply, table_id):
            await self.tables.play_on(table_id, reply.person.id)

    @clicked(controls.START_CLOCK)
    async def start_clock(self, reply: Reply, table_id: str, number: int) -> None:
        async with self.panel(reply, table_id):
            await self.tables.start_clock(table_id, reply.person.id, number)


setup = Staying.add_to
