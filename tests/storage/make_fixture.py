"""Write tests/data/schema-N.db for the present schema: python -m tests.storage.make_fixture

Run it once for each new migration. The fixture of a released schema is never made again.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from bot.infra.storage.files import back_up
from tests.support.host import LATEST, fixture_of, sql
from tests.support.world import World

MOVES_INTO_THE_GAME = 12


async def play(database):
    async with World(database) as world:
        await world.begin(3, pace="untimed")
        await world.finish()
        running = world.guild.create_text_channel("running")
        waiting = world.guild.create_text_channel("waiting")
        await world.env.settle()
        await world.begin(2, running, length="5-rounds", peek=True)
        await world.play_until(lambda s: s.game.move_number == MOVES_INTO_THE_GAME, running)
        await world.slash(world.cy, "easypeasy", waiting, computers=1)


def main():
    target = fixture_of(LATEST)
    if target.exists():
        sys.exit(f"{target} exists already.")
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "games.db"
        asyncio.run(play(database))
        back_up(database, target)  # A backup leaves the tokens out.
    sql(target, "VACUUM")


if __name__ == "__main__":
    main()
