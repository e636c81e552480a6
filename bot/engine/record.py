"""This module writes and replays game records, whose format docs/records.md describes."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from bot.engine.cards import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Cards,
    NotationError,
    format_cards,
    in_order,
    parse_cards,
)
from bot.engine.game import Game, apply, deal
from bot.engine.legality import IllegalMoveError, Reason
from bot.engine.moves import parse_move
from bot.engine.scoring import Length
from bot.engine.state import Round

FORMAT = "easy-peasy/1"
LONGEST_MESSAGE = 250
"""An error message of this length still has room to name every card of a deck."""
KEPT_AT_EACH_END = 70

_WHY = {
    Reason.ROUND_OVER: "the round is over",
    Reason.POINT_FIRST: "the starter must point the arrow first",
    Reason.ALREADY_POINTED: "the arrow has been pointed already",
    Reason.NOT_HELD: "the card is neither in the player's hand nor face up in their row",
    Reason.TOO_LOW: "the arrow is up and the pile shows a higher card",
    Reason.TOO_HIGH: "the arrow is down and the pile shows a lower card",
    Reason.OTHER_PILE: "a bonus play must go on the same pile",
    Reason.ALREADY_DRAWN: "a play must follow a draw",
    Reason.DRAW_IN_BONUS: "a bonus allows no draw",
    Reason.NO_BONUS: "there is no bonus",
    Reason.EMPTY_STACK: "that stack is empty",
}


class RecordError(ValueError):
    """The record is invalid. The message says what is wrong, and where."""

    def __init__(self, message: str) -> None:
        # A quoted value may be huge. Cut the middle, since the ends say what is wrong and where.
        if len(message) > LONGEST_MESSAGE:
            message = f"{message[:KEPT_AT_EACH_END]} ... {message[-KEPT_AT_EACH_END:]}"
        super().__init__(message)


class RoundRecord(Struct, frozen=True):
    """A round is recorded as its shuffles, its starter and its moves, in notation."""

    deck: str
    starter: int
    moves: str = ""
    reshuffles: tuple[str, ...] = ()


class Record(Struct, frozen=True, kw_only=True):
    """A record is a whole game in the form in which it is written to a file."""

    format: str
    players: tuple[str, ...]
    length: Length = Length.THREE_ROUNDS
    peek: bool = False
    for_total: bool | UnsetType = UNSET
    """The players played for a low total and not for the win. This changes only a review."""
    rounds: tuple[RoundRecord, ...] = ()


def record_of(game: Game, names: Sequence[str]) -> Record:
    rounds = tuple(map(_round_record, game.rounds))
    return Record(
        format=FORMAT, players=tuple(names), length=game.length, peek=game.peek, rounds=rounds
    )


def _round_record(round_: Round) -> RoundRecord:
    return RoundRecord(
        deck=format_cards(round_.dealt),
        starter=round_.starter,
        moves=" ".join(str(step.move) for step in round_.log),
        reshuffles=tuple(map(format_cards, round_.reshuffles)),
    )


def encode_record(record: Record) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record), indent=2) + b"\n"


def decode_record(text: str) -> Record:
    try:
        return msgspec.json.decode(text, type=Record)
    except (msgspec.DecodeError, RecursionError) as error:
        raise RecordError(f"not a game record: {error}") from None


def replay(record: Record) -> Game:
    return deque(positions(record), maxlen=1)[0]


def rewind(game: Game, round_index: int, moves: int) -> Game:
    """Return the game as it stood after `moves` moves of a round, replaying only that round."""
    before = slice(round_index)
    number = sum(len(each.log) for each in game.rounds[before])
    past = replace(
        game, rounds=game.rounds[before], results=game.results[before], move_number=number
    )
    round_ = game.rounds[round_index]
    chance = _RecordedChance(_round_record(round_))
    past = deal(past, chance)
    for step in round_.log[:moves]:
        past = apply(past, step.move, chance)
    return past


def positions(record: Record) -> Iterator[Game]:
    """Yield the game before the first deal, and then after each deal and each move."""
    if record.format != FORMAT:
        raise RecordError(f"the format is {record.format[:40]!r}, not {FORMAT!r}")
    if not MIN_PLAYERS <= len(record.players) <= MAX_PLAYERS:
        raise RecordError(
            f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(record.players)}"
        )
    game = Game(len(record.players), record.length, record.peek)
    yield game
    for number, round_record in enumerate(record.rounds, 1):
        where = f"round {number}"
        try:
            if game.is_over:
                raise RecordError("the game is already over")
            if game.in_round:
                raise RecordError(f"round {number - 1} is not finished")
            chance = _RecordedChance(round_record)
            game = deal(game, chance)
            yield game
            for move_number, text in enumerate(round_record.moves.split(), 1):
                where = f"round {number}, move {move_number}"
                game = apply(game, parse_move(text), chance)
                yield game
            where = f"round {number}"
            chance.check_all_used()
        except IllegalMoveError as error:
            raise RecordError(f"{where}: {error.move} is illegal: {_WHY[error.reason]}") from None
        except (NotationError, RecordError) as error:
            raise RecordError(f"{where}: {error}") from None


class _RecordedChance:
    """This `Chance` repeats a round's recorded shuffles and starter, if the rules allow them."""

    def __init__(self, round_record: RoundRecord) -> None:
        self._decks = (round_record.deck, *round_record.reshuffles)
        self._starter = round_record.starter
        self._used = 0

    def shuffle(self, cards: Cards) -> Cards:
        what = f"reshuffle {self._used}" if self._used else "the deck"
        if self._used == len(self._decks):
            raise RecordError(f"{what} is missing")
        deck = parse_cards(self._decks[self._used])
        self._used += 1
        wanted, given = Counter(cards), Counter(deck)
        if wanted != given:
            faults = (("lacks", wanted - given), ("has a surplus", given - wanted))
            details = (f"{verb} {format_cards(in_order(odd))}" for verb, odd in faults if odd)
            raise RecordError(f"{what} {' and '.join(details)}")
        return deck

    def pick(self, seats: Sequence[int]) -> int:
        if self._starter not in seats:
            allowed = " or ".join(map(str, seats))
            raise RecordError(f"the starter must be seat {allowed}, not {self._starter}")
        return self._starter

    def check_all_used(self) -> None:
        if self._used < len(self._decks):
            raise RecordError(f"reshuffle {self._used} is never used")
