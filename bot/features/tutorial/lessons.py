"""A scripted round on the real engine. Its only state is the lesson's number."""

from typing import NamedTuple

from bot.ai.levels import Level
from bot.engine.cards import format_cards, full_deck, parse_cards
from bot.engine.moves import Move, parse_move
from bot.engine.record import FORMAT, Record, RoundRecord, replay
from bot.engine.secrecy import view_of
from bot.tables.model.location import NO_GUILD, Location
from bot.tables.model.options import Options
from bot.tables.model.table import Person, Player, Scene, Status, Table


class Lesson(NamedTuple):
    """One step of the tutorial: what it teaches, and the move that it asks for."""

    subject: str
    move: Move
    answer: str = ""
    """These are the moves that the computer makes in reply."""


_DEALT = parse_cards(
    "B2 G1 Y9 G8 R4 R6 R7 B5 "  # The learner gets these: face down, face up, then the hand.
    "Y8 R9 G4 B6 Y3 B10 G10 Y7 "  # The computer gets these.
    "Y2 G6 "  # These start the piles.
    "R2 B3"  # The learner draws these.
)

LESSONS = (
    Lesson("arrow", parse_move("up")),
    Lesson("play", parse_move("B5>L"), "B10>L end"),
    Lesson("row", parse_move("Y9>R"), "G10>R"),
    Lesson("draw", parse_move("draw")),
    Lesson("match", parse_move("G8>R")),
    Lesson("flip", parse_move("flip1"), "Y7>R"),
    Lesson("prepare", parse_move("R7>R"), "B6>L end"),
    Lesson("chain", parse_move("R6>R")),
    Lesson("chain-on", parse_move("R4>R")),
    Lesson("chain-last", parse_move("R2>R")),
    Lesson("end-turn", parse_move("end"), "G4>L"),
    Lesson("go-out", parse_move("B3>L")),
)


def scene_at(number: int, learner: Person) -> Scene:
    """Return the position before lesson `number`, or the final one if all lessons are done."""
    deck = (*_DEALT, *(card for card in full_deck(2) if card not in _DEALT))
    moves = " ".join(f"{lesson.move} {lesson.answer}" for lesson in LESSONS[:number])
    round_ = RoundRecord(format_cards(deck), 0, moves)
    game = replay(Record(format=FORMAT, players=("learner", "computer"), rounds=(round_,)))
    players = (Player(learner.id, learner.name), Player(level=Level.EASY))
    table = Table("tutorial", Location.in_panels(NO_GUILD), Options(), players, 0, Status.PLAYING)
    return Scene(table, 0, view_of(game, 0), may_move=game.in_round)
