"""Play for the demo's people, so that one visitor need not play every seat of every game."""

from contextlib import suppress
from random import Random

from bot.ai.levels import Level
from bot.core.client import EasyPeasy
from bot.tables.model.state import TableState
from bot.tables.model.table import Status
from bot.tables.refusals import RefusedError


class StandIns:
    """Make moves that count as the people's own, so that ratings and standings follow as usual."""

    def __init__(self, bot: EasyPeasy, random: Random) -> None:
        self.all_but: int | None = None
        """While this holds the visitor's id, the other people's moves are made for them."""
        self._bot = bot
        self._random = random
        self._finishing: set[str] = set()

    def finish_games(self) -> None:
        """Have the games that are running now played to the end, in the visitor's seat too."""
        tables = self._bot.tables.all_open()
        self._finishing = {each.id for each in tables if each.status == Status.PLAYING}

    async def take_turns(self) -> None:
        for table in self._bot.tables.all_open():
            with suppress(RefusedError):  # A click or a timeout may have made the move first.
                await self._play(await self._bot.tables.get(table.id))

    async def _play(self, state: TableState) -> None:
        while (user_id := state.person_on_turn) and self._plays_for(user_id, state):
            view = state.scene(user_id).view
            assert view is not None
            move = self._bot.thinker.choose(view, Level.NORMAL, self._random.getrandbits(32))
            state = await self._bot.tables.move(state.table.id, user_id, move, view.move_number)

    def _plays_for(self, user_id: int, state: TableState) -> bool:
        is_other = self.all_but not in (None, user_id) and state.table.has_company
        return is_other or state.table.id in self._finishing
