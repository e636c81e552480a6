"""Games that end at the same moment count as if one had ended after the other."""

import asyncio
from functools import partial
from random import Random

from bot.tables.model.location import Location, Surface
from bot.tables.model.options import Options
from bot.tables.model.table import Player, Table, new_id
from tests.support.games import store_all_but_last_move
from tests.tables.without_discord import open_without_discord

GUILD, ANN, BO = 1, 11, 12


async def game_at_its_last_move(services, channel_id):
    """Return a function that makes that move. Every such game has the same cards and moves."""
    players = Player(ANN, "Ann", is_host=True), Player(BO, "Bo")
    table = Table(new_id(), Location(Surface.SERVER, GUILD, channel_id), Options(), players)
    await services.tables.begin(table, seed="a")
    move = await store_all_but_last_move(services, table.id, Random(1))
    state = await services.tables.get(table.id)
    return partial(services.tables.move, table.id, state.person_on_turn, move, state.move_number)


async def ratings_in(services):
    return [await services.store.results.rating(GUILD, person) for person in (ANN, BO)]


async def test_two_games_that_end_together_both_move_a_rating(tmp_path, errors_logged):
    in_turn = []
    async with open_without_discord(tmp_path / "in-turn.db", lambda: 1e9) as services:
        for finish in [await game_at_its_last_move(services, channel) for channel in (2, 3)]:
            await finish()
            in_turn.append(await ratings_in(services))
    after_one, after_both = in_turn

    async with open_without_discord(tmp_path / "together.db", lambda: 1e9) as services:
        first, second = [await game_at_its_last_move(services, channel) for channel in (2, 3)]
        await asyncio.gather(first(), second())
        assert await ratings_in(services) == after_both != after_one
