"""The real tables and database, with no Discord around them."""

import asyncio
from contextlib import asynccontextmanager
from random import Random
from typing import NamedTuple

from bot.ai.players import Thinker
from bot.infra.background import Background
from bot.tables.retention import Retention
from bot.tables.service import Tables
from bot.tables.storage.store import Store, open_store
from bot.tables.uptime import Need, Uptime
from tests.support.new_database import or_a_new_one


class Services(NamedTuple):
    tables: Tables
    store: Store
    uptime: Uptime
    retention: Retention


@asynccontextmanager
async def open_without_discord(path, now, seed=0, computer_pause=0.0, heartbeat=6.0):
    background, uptime = Background(), Uptime(now, lambda: 1, heartbeat)

    async def beat():
        uptime.pulse()

    async with open_store(or_a_new_one(path)) as store:
        await store.tables._database._writer.execute_fetchall("PRAGMA synchronous = OFF")
        random = Random(seed)
        tables = Tables(store, Thinker(), background, uptime, _heard, random, computer_pause)
        retention = Retention(tables, store, background, now)
        await retention.start_up()
        await tables.start_up()
        uptime.works(Need.LINK, 0)
        background.repeat("beat", heartbeat, beat)
        try:
            yield Services(tables, store, uptime, retention)
        finally:
            await background.close()
            await tables.save_uptime()


async def _heard(shard):
    await asyncio.sleep(0)
