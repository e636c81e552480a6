"""`easy-peasy arena` measures the computer players against each other."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bot.ai.arena import MatchTally, entrant, entrant_names, play_bout
from bot.ai.levels import Level
from bot.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from bot.engine.record import encode_record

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
    tallies = [MatchTally() for _ in levels]
    entrants, names = list(map(entrant, levels)), entrant_names(levels)
    with _plain_failures():
        if records:
            records.mkdir(parents=True, exist_ok=True)
        for number in track(range(games), "Playing", console=Console(stderr=True)):
            bout = play_bout(entrants, seed, number)
            for tally, addition in zip(tallies, bout.tallies, strict=True):
                tally.add(addition)
            if records:
                record = encode_record(bout.record(names))
                (records / f"game-{number + 1:06}.json").write_bytes(record)
    typer.echo(f"Three-round games: {games}, seed: {seed}")
    typer.echo("\n".join(_table(names, tallies)))


@contextmanager
def _plain_failures() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        typer.echo(f"The match cannot go on: {error}", err=True)
        raise typer.Exit(1) from None


def _table(names: Sequence[str], tallies: Sequence[MatchTally]) -> Iterator[str]:
    line = "{:<8}  {:>6}  {:>16}  {:>11}".format
    yield line("player", "wins", "95% interval", "time a move")
    for name, tally in zip(names, tallies, strict=True):
        low, high = tally.interval
        yield line(
            name,
            f"{tally.wins / tally.games:.1%}",
            f"{low:.1%} - {high:.1%}",
            f"{1000 * tally.seconds / tally.moves:.2f} ms",
        )
