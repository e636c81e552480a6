"""`easy-peasy replay` checks game records and shows them."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len

from bot.ai.coach import Review
from bot.engine import record as records
from bot.engine.cards import format_cards
from bot.engine.game import Game
from bot.engine.moves import Draw, Flip, Play, Side
from bot.engine.record import Record, RecordError
from bot.engine.state import Round, Row
from bot.infra.textfile import TooLargeError, guess_text, read_bytes
from bot.tables.rules.reviews import verdicts

MAX_RECORD_BYTES = 1_000_000
MAX_ROUND_MOVES = 20_000
"""Each move copies its round's log, so a longer round would take minutes to replay."""


def replay(
    files: Annotated[list[Path], typer.Argument(help="Game records, as /replay attaches them.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one line of JSON for each file.")
    ] = False,
    review: Annotated[
        bool, typer.Option("--review", help="Add the points that each seat gave away.")
    ] = False,
) -> None:
    """Show game records move by move."""
    refused = False
    for path in files:
        try:
            record = _read(path)
            if as_json:
                summary = _summary(records.replay(record))
                if review:
                    summary["given_away"] = [each.given_away for each in _reviews(record)]
                typer.echo(json.dumps(summary))
            else:
                typer.echo(f"{path}:")
                for line in chain(_narrate(record), _review_lines(record) if review else ()):
                    typer.echo(line)
        except RecordError as error:
            refused = True
            if as_json:
                typer.echo(json.dumps({"error": str(error)}))
            else:
                typer.echo(f"{path}: {error}", err=True)
    raise typer.Exit(1 if refused else 0)


def _read(path: Path) -> Record:
    try:
        text = guess_text(read_bytes(path, MAX_RECORD_BYTES))
    except OSError as error:
        raise RecordError(f"cannot read the file: {error.strerror}") from None
    except TooLargeError:
        raise RecordError(f"a record may have at most {MAX_RECORD_BYTES:,} bytes") from None
    try:
        record = records.decode_record(text)
    except RecordError as error:
        raise RecordError(_syntax_fault(text) or str(error)) from None
    for number, round_ in enumerate(record.rounds, 1):
        if len(round_.moves.split()) > MAX_ROUND_MOVES:
            raise RecordError(f"round {number}: a round may have at most {MAX_ROUND_MOVES:,} moves")
    return record


def _syntax_fault(text: str) -> str | None:
    """Locate bad JSON by line and column. `decode_record` counts bytes, which no editor shows."""
    if not text.strip():
        return "not a game record: the file is empty"
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        return f"not a game record: bad JSON at {where} ({error.msg})"
    except (ValueError, RecursionError):
        pass  # The syntax is valid, but a number is too long or a list is nested too deeply.
    return None


def _summary(game: Game) -> dict[str, object]:
    return {
        "scores": [result.scores for result in game.results],
        "totals": game.totals,
        "winners": game.winners,
        "legal_moves": sorted(map(str, game.legal_moves)),
    }


def _reviews(record: Record) -> list[Review]:
    found = list(verdicts(record, lambda seat, number: True))
    return [
        Review([e for e in found if e.view.turn == seat]) for seat in range(len(record.players))
    ]


def _review_lines(record: Record) -> Iterator[str]:
    yield "\nPoints given away:"
    for name, review in zip(_column(record.players), _reviews(record), strict=True):
        yield f"      {name}  {review.given_away:.1f}"
        for each in review.mistakes:
            where = f"round {each.view.round_number}, move {len(each.view.log) + 1}"
            yield f"          {each.loss:4.1f}  {where}: {each.played}; better was {each.best}"


def _narrate(record: Record) -> Iterator[str]:
    names = _column(record.players)
    for game in records.positions(record):
        if not game.rounds:
            yield f"{game.players} players, {game.length}{', peek' if game.peek else ''}"
        elif not game.round.log:
            yield from _deal_lines(game, names)
        else:
            yield _move_line(game.round, names)
            if not game.in_round:
                yield from _score_lines(game, names)
    if game.is_over:
        yield f"\nWon by {' and '.join(names[seat].strip() for seat in game.winners)}."
    elif game.in_round:
        moves = " ".join(map(str, game.legal_moves))
        yield f"\nUnfinished. {names[game.round.turn].strip()} may play: {moves}"
    else:
        yield "\nUnfinished. The next round has not been dealt."


def _column(names: Sequence[str]) -> list[str]:
    """Pad names to one width, and blank the control characters that could steer a terminal."""
    plain = ["".join(c if c.isprintable() else " " for c in name)[:32] for name in names]
    width = max(map(cell_len, plain), default=0)
    return [name + " " * (width - cell_len(name)) for name in plain]


def _deal_lines(game: Game, names: Sequence[str]) -> Iterator[str]:
    round_ = game.round
    yield f"\nRound {len(game.rounds)}: left {round_.left[-1]}, right {round_.right[-1]}"
    for name, hand, row in zip(names, round_.hands, round_.rows, strict=True):
        yield f"      {name}  hand {format_cards(hand)}, row {_row(row)}"


def _move_line(round_: Round, names: Sequence[str]) -> str:
    step = round_.log[-1]
    notes = []
    match step.move:
        case Play(side=side):
            notes.append(f"on {round_.pile(side)[-2]}, {'left' if side is Side.LEFT else 'right'}")
            notes += ["from the row"] * step.from_row + ["bonus"] * (not step.ends_turn)
        case Draw():
            notes += ["reshuffle"] * bool(step.reshuffled)
            notes.append(f"{step.drawn} drawn, arrow {round_.arrow}")
            notes += ["nothing fits"] * step.ends_turn
        case Flip():
            notes += [f"hides {step.hidden}"] * bool(step.hidden)
            notes += [f"shows {step.shown}"] * bool(step.shown)
    return f"{len(round_.log):4}. {names[step.seat]}  {step.move!s:6} {', '.join(notes)}".rstrip()


def _score_lines(game: Game, names: Sequence[str]) -> Iterator[str]:
    result = game.results[-1]
    yield f"Scores of round {len(game.results)}:"
    for seat, (name, own) in enumerate(zip(names, result.seats, strict=True)):
        verdict_text = (
            (" (zeroed)" if result.zeroed else " (doubled)") if seat == result.ender else ""
        )
        yield (
            f"      {name}  hand {own.hand_sum}, row {own.row_sum}: "
            f"{own.score}{verdict_text}, total {game.totals[seat]}"
        )


def _row(row: Row) -> str:
    return " ".join(f"{stack.up}({stack.down})" for stack in row)
