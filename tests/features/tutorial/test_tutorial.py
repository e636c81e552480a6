"""What each lesson says of its position is true of it."""

import pytest

from bot.engine.cards import Colour
from bot.engine.moves import Arrow, Draw, Play, Side
from bot.engine.state import Phase
from bot.features.tutorial.lessons import LESSONS, scene_at
from bot.tables.model.table import Person


def face_down(seat):
    return sum(stack.has_down and stack.down is None for stack in seat.row)


def chain(view):
    return [step.move for step in view.log[-2:] if step.seat == 0 and not step.ends_turn]


def is_heart_on_heart(view, play):
    return play.card.colour is Colour.RED and view.earns_bonus(play)


CLAIMS = {
    "arrow": lambda view, move: view.phase is Phase.POINT and face_down(view.own) == 2,
    "play": lambda view, move: view.arrow is Arrow.UP,
    "row": lambda view, move: move.card not in view.hand and move.card.value >= 8,
    "draw": lambda view, move: (
        [view.top(side).value for side in Side] == [10, 10] and view.legal_moves == (Draw(),)
    ),
    "match": lambda view, move: (
        (view.phase, view.arrow) == (Phase.DRAWN, Arrow.DOWN) and view.earns_bonus(move)
    ),
    "flip": lambda view, move: view.phase is Phase.BONUS and view.own.row[0].down is None,
    "prepare": lambda view, move: (
        view.own.row[0].up.value == 2
        and [card.colour for card in view.hand].count(Colour.RED) == 4
        and move.card.colour is Colour.RED
    ),
    "chain": lambda view, move: view.phase is Phase.TURN and is_heart_on_heart(view, move),
    "chain-on": lambda view, move: view.phase is Phase.BONUS and is_heart_on_heart(view, move),
    "chain-last": lambda view, move: len(chain(view)) == 2 and isinstance(move, Play),
    "end-turn": lambda view, move: (
        [each.card for each in view.legal_moves if isinstance(each, Play)] == [view.own.row[0].up]
        and view.own.row[0].up.value == 2
    ),
    "go-out": lambda view, move: (
        view.hand == (move.card,) and view.ends_round(move) and face_down(view.seats[1]) == 2
    ),
}


@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_a_lessons_claims(number):
    lesson, view = LESSONS[number], scene_at(number, Person(1, "Ann")).view
    assert lesson.move in view.legal_moves
    assert CLAIMS[lesson.subject](view, lesson.move)
