"""CPU time and size of the table picture: `python -m benchmarks.pictures`."""

import platform
from statistics import median, quantiles
from time import perf_counter, process_time

import PIL

from bot.engine.secrecy import view_of
from bot.render.table import draw_table, warm_up
from tests.support.games import random_positions

GAMES = 10
# Windows counts CPU time in steps of 16 ms, too coarse for one picture.
clock = perf_counter if platform.system() == "Windows" else process_time


def measure(players: int) -> str:
    milliseconds, sizes = [], []
    for seed in range(GAMES):
        for game in random_positions(seed, players):  # type: ignore[no-untyped-call]
            view = view_of(game, None)
            start = clock()
            picture = draw_table(view)
            milliseconds.append((clock() - start) * 1000)
            sizes.append(len(picture))
    return (
        f"{players} players, {len(sizes)} positions: median {median(milliseconds):.2f} ms, "
        f"p99 {quantiles(milliseconds, n=100)[-1]:.2f} ms, max {max(milliseconds):.2f} ms, "
        f"largest {max(sizes) / 1000:.1f} KB"
    )


def main() -> None:
    print(f"Python {platform.python_version()}, Pillow {PIL.__version__}, {platform.machine()}")
    start = clock()
    warm_up()
    print(f"Drawing the sprites, once: {(clock() - start) * 1000:.0f} ms")
    for players in (2, 6):
        print(measure(players))


if __name__ == "__main__":
    main()
