"""Short cuts through a tournament."""

import asyncio
from random import Random

from tests.network.on_loopback import A_WHILE
from tests.process.evening import Evening
from tests.support.games import store_all_but_last_move

BREAK = 45 + A_WHILE


async def begun(on_loopback, people, **options):
    evening = Evening(on_loopback.discord, on_loopback.channel, people)
    await evening.open(**{"games": 2, "length": "30-points"} | options)
    await evening.start()
    await asyncio.sleep(A_WHILE)
    return evening


async def finish_games(on_loopback, channel=None):
    """As if everyone had played, in that channel or everywhere."""
    tables = on_loopback.bot.tables
    for table in tables.all_open():
        if channel and table.location.channel_id != channel.id:
            continue
        while (state := await tables.get(table.id)).table.is_running:
            last = await store_all_but_last_move(
                on_loopback.bot, table.id, Random(state.move_number)
            )
            if user_id := (await tables.get(table.id)).person_on_turn:
                await tables.move(table.id, user_id, last, None)
            else:
                await asyncio.sleep(2)
    await asyncio.sleep(A_WHILE)
