"""/games, and going from one game to the next."""

from bot.core.client import EasyPeasy
from bot.core.cog import Cog, clicked, slash
from bot.discord_io.reply import Reply
from bot.features.games import controls, screens
from bot.features.games.service import GameLists


class Games(Cog):
    """Lists a person's games. One private message is the list, and then each panel in turn."""

    def __init__(self, bot: EasyPeasy) -> None:
        super().__init__(bot)
        self.lists = GameLists(bot)

    @slash("games")
    async def games_command(self, reply: Reply) -> None:
        await self.show(reply, 0)

    @clicked(controls.GAMES)
    async def show(self, reply: Reply, page: int) -> None:
        self.tables.rate_limiter.spend(reply.person.id)
        await self.display.release(reply)
        await reply.update(screens.games(reply.say, await self.lists.page(reply, page)))

    @clicked(controls.OPEN)
    async def open(self, reply: Reply, table_id: str) -> None:
        await self.show_panel(reply, table_id)

    @clicked(controls.SIT_DOWN)
    async def sit_down(self, reply: Reply, table_id: str) -> None:
        async with self.panel(reply, table_id):
            await self.tables.join(table_id, reply.person)

    @clicked(controls.NEXT_GAME)
    async def next_game(self, reply: Reply, table_id: str) -> None:
        """Turn the panel into that of the next game that waits, or into the list if none does."""
        next_id = await self.lists.next_after(reply, table_id)
        await self.display.release(reply, table_id)
        await (self.open(reply, next_id) if next_id else self.show(reply, 0))
