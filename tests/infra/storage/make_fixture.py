"""Write tests/data/schema-N.db for the present schema: python -m tests.infra.storage.make_fixture

Run it once for each new migration. The fixture of a released schema is never made again.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from bot.infra.storage.files import back_up
from tests.support.host import LATEST, fixture_of, sql
from tests.support.on_simcord import BotOnSimcord

MOVES_INTO_THE_GAME = 12


async def play(database):
    async with BotOnSimcord(database) as on_simcord:
        await on_simcord.begin(3, pace="untimed")
        await on_simcord.finish()
        running = on_simcord.guild.create_text_channel("running")
        waiting = on_simcord.guild.create_text_channel("waiting")
        await on_simcord.env.settle()
        await on_simcord.begin(2, running, length="5-rounds", peek=True)
        await on_simcord.play_until(lambda s: s.game.move_number == MOVES_INTO_THE_GAME, running)
        await on_simcord.slash(on_simcord.cy, "easypeasy", waiting, computers=1)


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
