"""`python -m benchmarks`: run scenarios, and print what they measure."""

import argparse
import asyncio
import gc
import sys
import time
from dataclasses import replace

from benchmarks import clubs, growth, load, profiling, report, solo
from benchmarks.sizes import FULL, TINY
from benchmarks.stage import BrokenRunError

SCENARIOS = {
    scenario.__name__: scenario
    for scenario in (
        load.quiet,
        solo.solo,
        load.busy,
        load.rush,
        load.distant,
        load.limit,
        growth.history,
        growth.lists,
        growth.restart,
        growth.turnover,
        clubs.lapses,
        clubs.exports,
        clubs.year,
        profiling.profile,
    )
}
USUAL = [name for name in SCENARIOS if name != "profile"]


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Measure the bot against a loopback Discord.",
        epilog="\n".join(f"{name:10}{each.__doc__}" for name, each in SCENARIOS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("scenario", nargs="*", help="those to run; by default all but profile")
    parser.add_argument("--tiny", action="store_true", help="only show that the benchmark works")
    parser.add_argument("--rush-load", type=int, help="moves a second in rush, if not 200")
    arguments = parser.parse_args()
    sizes = TINY if arguments.tiny else FULL
    sizes = replace(sizes, rush_load=arguments.rush_load or sizes.rush_load)
    if unknown := [name for name in arguments.scenario if name not in SCENARIOS]:
        parser.error(f"there is no scenario {unknown[0]!r}; choose from {', '.join(SCENARIOS)}")
    sys.stdout.reconfigure(encoding="utf-8")
    # A pause of the loopback Discord would be counted against the bot.
    gc.freeze()
    gc.set_threshold(100_000, 50, 100)
    print(report.machine())
    for name in arguments.scenario or USUAL:
        began = time.monotonic()
        try:
            rows = asyncio.run(SCENARIOS[name](sizes))
        except BrokenRunError as error:
            sys.exit(f"{name}: {error}")
        print(f"\n## {name} ({time.monotonic() - began:.0f} s)\n\n{report.table(rows)}", flush=True)


if __name__ == "__main__":
    main()
