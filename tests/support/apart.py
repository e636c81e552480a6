"""Short cuts through attempts at shared deals."""

from random import Random

from bot.infra.storage.files import back_up
from tests.support.games import store_all_but_last_move


async def play_out(bot, table_id, seed=0):
    """Finish a private game as its person, with random moves, and return their total."""
    random = Random(seed)
    while (await bot.tables.get(table_id)).table.status.is_open:
        last = await store_all_but_last_move(bot, table_id, random)
        if user_id := (await bot.tables.get(table_id)).person_on_turn:
            await bot.tables.move(table_id, user_id, last, None)
        else:
            await bot.tables._registry.move_computer(table_id)
    return (await bot.tables.get(table_id)).game.totals[0]


def table_of(panel):
    return panel.action("refresh").partition(":")[2]


async def play(on_simcord, person, message, seed=0):
    """Press Play on a message, finish that game, and return the total."""
    table_id = table_of(await on_simcord.press(person, on_simcord.current(message), "Play"))
    return await finish(on_simcord, table_id, seed)


async def play_daily(on_simcord, person, seed=0, channel=None):
    """Use /daily, finish that game, and return the total."""
    return await finish(
        on_simcord, table_of(await on_simcord.slash(person, "daily", channel)), seed
    )


async def finish(on_simcord, table_id, seed=0):
    with on_simcord.env._bot_scope():
        total = await play_out(on_simcord.bot, table_id, seed)
    await on_simcord.env.settle()
    return total


async def backed_up(on_simcord):
    with on_simcord.env._bot_scope():
        await on_simcord.bot.tables.save_uptime()
    back_up(on_simcord.database, backup := on_simcord.database.with_name("backup.db"))
    return backup


async def restore(on_simcord, backup, down_for=0):
    await on_simcord.stop()
    backup.replace(on_simcord.database)
    await on_simcord.start(down_for)


async def unplayed(on_simcord, person, feature, channel=None):
    """What a feature offers for the list of this person's games."""
    found, bot = [], on_simcord.bot

    async def look(reply):
        found.extend(e for e in await bot.unplayed_games[feature](reply) if e.waits)
        await reply.acknowledge()

    somewhere = await on_simcord.slash(person, "help", channel)
    bot.router.routes["look"] = bot.router.routes["daily"][0], look
    await on_simcord.use(person, somewhere, "look")
    return found, somewhere
