"""Play for the demo's people, so that one visitor need not play every seat of every game."""

from contextlib import suppress
from random import Random
from typing import cast

from bot.ai.levels import Level
from bot.core.client import EasyPeasy
from bot.tables.model.location import NO_CHANNEL
from bot.tables.model.state import TableState
from bot.tables.model.table import Person, Status
from bot.tables.refusals import RefusedError
from cogs.challenges import ChallengeCommands
from cogs.daily import Daily
from cogs.leagues import LeagueCommands


class StandIns:
    """Make moves that count as the people's own, so that ratings and standings follow as usual."""

    def __init__(self, bot: EasyPeasy, random: Random, guild_id: int, people: list[Person]) -> None:
        self.all_but: int | None = None
        """While this holds the visitor's id, the other people's moves are made for them."""
        self._bot = bot
        self._random = random
        self._finishing: set[str] = set()
        self._people = people
        self._guild_id = guild_id

    def finish_games(self) -> None:
        """Have the games that are running now played to the end, in the visitor's seat too."""
        tables = self._bot.tables.all_open()
        self._finishing = {each.id for each in tables if each.status == Status.PLAYING}

    async def begin_own_time_games(self) -> None:
        """Have the others join leagues, and begin whatever deals they have yet to play."""
        daily = cast("Daily", self._bot.get_cog("Daily")).deals
        leagues = cast("LeagueCommands", self._bot.get_cog("LeagueCommands")).leagues
        challenges = cast("ChallengeCommands", self._bot.get_cog("ChallengeCommands")).challenges
        for person in (each for each in self._people if self.all_but not in (None, each.id)):
            if await daily.unplayed(self._guild_id, person.id):
                await daily.attempt(self._guild_id, person)
            for challenge in await challenges.unplayed(person.id, self._guild_id, NO_CHANNEL):
                with suppress(RefusedError):
                    await challenges.play(challenge.id, person)
            for league in [await leagues.get(each) for each in await leagues.open_ids()]:
                with suppress(RefusedError):
                    if league.number_of(person.id) is None:
                        await leagues.join(league.id, person)
                    await leagues.play(league.id, league.game, person)

    async def take_turns(self) -> None:
        for table in self._bot.tables.all_open():
            with suppress(RefusedError):  # A click or a timeout may have made the move first.
                await self._play(await self._bot.tables.get(table.id))

    async def _play(self, state: TableState) -> None:
        while (user_id := state.person_on_turn) and self._plays_for(user_id, state):
            view = state.scene(user_id).view
            assert view is not None
            # On the same deals, people who all played alike would all tie.
            level = self._random.choice([*Level]) if state.table.closes_at else Level.NORMAL
            move = self._bot.thinker.choose(view, level, self._random.getrandbits(32))
            state = await self._bot.tables.move(state.table.id, user_id, move, view.move_number)

    def _plays_for(self, user_id: int, state: TableState) -> bool:
        is_shared = state.table.has_company or bool(state.table.closes_at)
        is_other = self.all_but not in (None, user_id) and is_shared
        return is_other or state.table.id in self._finishing
