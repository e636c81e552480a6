"""Games that end at the same moment count as if one had ended after the other."""

import asyncio
from functools import partial
from random import Random

from bot.tables.model.location import Location, Surface
from bot.tables.model.options import Options
from bot.tables.model.spec import TableSpec
from bot.tables.model.table import Player
from tests.support.games import store_all_but_last_move
from tests.tables.house import open_house

GUILD, ANN, BO = 1, 11, 12


async def game_at_its_last_move(house, channel_id):
    """Return a function that makes that move. Every such game has the same cards and moves."""
    players = Player(ANN, "Ann", is_host=True), Player(BO, "Bo")
    spec = TableSpec(Location(Surface.SERVER, GUILD, channel_id), Options(), players, seed="a")
    await house.tables.open_running(spec)
    move = await store_all_but_last_move(house, spec.id, Random(1))
    state = await house.tables.get(spec.id)
    return partial(house.tables.move, spec.id, state.person_on_turn, move, state.move_number)


async def ratings_in(house):
    return [await house.store.results.rating(GUILD, person) for person in (ANN, BO)]


async def test_two_games_that_end_together_both_move_a_rating(tmp_path, errors_logged):
    in_turn = []
    async with open_house(tmp_path / "in-turn.db", lambda: 1e9) as house:
        for finish in [await game_at_its_last_move(house, channel) for channel in (2, 3)]:
            await finish()
            in_turn.append(await ratings_in(house))
    after_one, after_both = in_turn

    async with open_house(tmp_path / "together.db", lambda: 1e9) as house:
        first, second = [await game_at_its_last_move(house, channel) for channel in (2, 3)]
        await asyncio.gather(first(), second())
        assert await ratings_in(house) == after_both != after_one
