"""A move is made only if every meaningful word agrees with it."""

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.moves import Draw, End, Flip, Play, Point
from bot.engine.secrecy import view_of
from bot.table_ui.typing.typed_moves import UnclearMoveError, read_move
from tests.support.games import random_positions

VIEWS = [view_of(game, game.round.turn) for game in list(random_positions(5, peek=True))[:-1]]


def cards_of(move, view):
    if isinstance(move, Flip):
        stack = view.own.row[move.stack]
        return [card for card in (stack.up, stack.down) if card]
    return [move.card] if isinstance(move, Play) else []


def colour(letter):
    return lambda move, view: any(card.colour == letter for card in cards_of(move, view))


def number(value):
    def agrees(move, view):
        return (
            any(card.value == value for card in cards_of(move, view))
            or (isinstance(move, Flip) and value == move.stack + 1)
            or (isinstance(move, Draw) and value == 2)
        )

    return agrees


def side(letter):
    return lambda move, view: isinstance(move, Play) and move.side == letter


def arrow(way):
    return lambda move, view: move == Point(way) or (move == Draw() and view.arrow != way)


def one_of(*kinds):
    return lambda move, view: isinstance(move, kinds)


def held_in_hand(is_so):
    other = Draw if is_so else Flip
    return lambda move, view: (
        isinstance(move, other) or (isinstance(move, Play) and (move.card in view.hand) is is_so)
    )


MEANINGS = {
    "red ♥️ 赤 アカ": colour("R"),
    "yellow ⭐ 黄": colour("Y"),
    "green 緑": colour("G"),
    "blue 💧 青": colour("B"),
    **{str(value): number(value) for value in range(1, 11)},
    "one 一 1️⃣": number(1),
    "two 二": number(2),
    "seven 七": number(7),
    "left l 左 ⬅️": side("L"),
    "right 右 ➡️": side("R"),
    "r": lambda move, view: side("R")(move, view) or colour("R")(move, view),
    "up ↑": arrow("up"),
    "down ⬇️": arrow("down"),
    "draw 引きます deck": one_of(Draw),
    "flip 裏返す hide show": one_of(Flip),
    "end 終了": one_of(End),
    "turn": one_of(Flip, End, Draw, Point),
    "hand 手札": held_in_hand(True),
    "row 場札": held_in_hand(False),
    "the を": lambda move, view: True,
}
WORDS = {word: agrees for words, agrees in MEANINGS.items() for word in words.split()}


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(list(WORDS)), min_size=1, max_size=4),
    st.sampled_from([" ", ", ", " · ", "・"]),
)
def test_no_word_is_ignored(words, separator):
    for view in VIEWS[::7]:
        try:
            move = read_move(separator.join(words), view)
        except UnclearMoveError:
            continue
        if move in view.legal_moves:
            assert [word for word in words if not WORDS[word](move, view)] == [], move
