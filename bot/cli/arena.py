"""`easy-peasy arena` measures the computer players against each other."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from bot.ai.arena import Contender, play_bout, playing_at, seating
from bot.ai.levels import Level
from bot.cli.common import fail
from bot.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from bot.engine.record import encode_record, record_of

MAX_GAMES = 100_000


def arena(
    levels: Annotated[
        list[Level],
        typer.Argument(metavar="LEVEL LEVEL...", help="Two to six of easy, normal and hard."),
    ],
    games: Annotated[int, typer.Option(min=1, max=MAX_GAMES, help="Games of three rounds.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's record here.")
    ] = None,
) -> None:
    """Play computer levels against each other, with seats rotated."""
    from rich.console import Console
    from rich.progress import track

    if not MIN_PLAYERS <= len(levels) <= MAX_PLAYERS:
        raise typer.BadParameter(f"name {MIN_PLAYERS} to {MAX_PLAYERS} levels, not {len(levels)}")
    contenders = [Contender(playing_at(level), f"{level} {n}") for n, level in enumerate(levels, 1)]
    try:
        if records:
            records.mkdir(parents=True, exist_ok=True)
        for number in track(range(games), "Playing", console=Console(stderr=True)):
            game = play_bout(contenders, seed, number)
            if records:
                names = [each.name for each in seating(contenders, number)]
                record = encode_record(record_of(game, names))
                (records / f"game-{number + 1:06}.json").write_bytes(record)
    except OSError as error:
        fail(f"The match cannot go on: {error}")
    typer.echo(f"Three-round games: {games}, seed: {seed}")
    typer.echo("\n".join(_table(contenders)))


def _table(contenders: Sequence[Contender]) -> Iterator[str]:
    line = "{:<8}  {:>6}  {:>16}  {:>11}".format
    yield line("player", "wins", "95% interval", "time a move")
    for each in contenders:
        low, high = each.interval
        yield line(
            each.name,
            f"{each.wins / each.games:.1%}",
            f"{low:.1%} - {high:.1%}",
            f"{1000 * each.seconds / each.moves:.2f} ms",
        )
