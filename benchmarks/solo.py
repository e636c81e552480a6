"""One person against computers: how long they wait, for a move and in a whole game."""

import asyncio
from statistics import median

from benchmarks.report import Row, duration
from benchmarks.samples import Samples, Times
from benchmarks.sizes import Sizes
from benchmarks.stage import Stage, open_stage

RIVALS = (1, 3, 5)


async def solo(sizes: Sizes) -> list[Row]:
    """One person plays whole games against 1, 3 and 5 `hard`."""
    async with open_stage(is_floor=True) as stage:
        await stage.start(1, sizes.solo_period, sizes.real_games)
        floor = (await stage.measure(sizes.quiet_window)).samples.answers.median
    rows = []
    async with open_stage() as stage:
        await stage.bot.start()
        for rivals in RIVALS:
            games = [await _waits_in_a_game(stage, sizes, rivals) for _ in range(sizes.solo_games)]
            longest, usual = max(map(sum, games)), median(wait for each in games for wait in each)
            rows += [
                Row(
                    f"Against {rivals} `hard`: all waiting in a game, the most of {len(games)}",
                    duration(longest),
                    goal="under 2 s",
                    is_met=longest < 2,
                ),
                Row(
                    "The same: click to answer with all replies, median",
                    f"{duration(usual)} ({usual / floor:.1f} ×)",
                    duration(floor),
                    "at most 4 × the floor",
                    usual <= 4 * floor,
                ),
            ]
    return rows


async def _waits_in_a_game(stage: Stage, sizes: Sizes, rivals: int) -> Times:
    party = stage.party(sizes.solo_period, stage.people(1), computers=rivals, level="hard")
    samples = stage.crowd.samples = Samples()
    await party.start_game()
    while not party.is_over:
        await asyncio.sleep(sizes.solo_period)
        await party.move()
    return samples.solo_waits
