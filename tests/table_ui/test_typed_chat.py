"""Chat makes no move and gets no suggestion, in any position. The sentences are model-written."""

from random import Random

import pytest

from bot.engine.secrecy import view_of
from bot.table_ui.screens.move_choices import wordings
from bot.table_ui.typing.typed_moves import UnclearMoveError, read_move, suggestions
from tests.support.games import random_positions

VIEWS = [
    view_of(game, game.round.turn)
    for seed in (1, 2)
    for game in random_positions(seed, 2, peek=seed == 1)
    if not game.is_over
]
CHAT = """my turn|your turn|is it my turn|show my cards|show my hand|show me the deck|hide my hand
the end|end the game|game over|it is over|a draw|it's a draw|right|right on|all right|the right one
one|the red one|one please|two left|2 cards|2 cards left|one card left|10 points|5 stars|hands down
turn 2|turn left|turn right|point|good point|up to you|I'm down|calm down|done|stop|skip|show|play
my hand|the deck|red|blue please|what's up|brb 5 min|1 sec|give me 2|2-1|7:30|+2|flip a coin|f|gg
私の番|私のターン|自分のターン|手札|手札を見せて|カードを見せる|2枚|あと2枚|残り1枚|1枚です|山|山札|左|右です
した|どうした|上手|赤|赤です|終わりですか|もう終わり|ゲーム終了
3分待って|7時に|一|二人|十分|一番|ドン引き|ターン
""".replace("\n", "|").split("|")[:-1]
AROUND = (
    *("don't {}", "do not {}", "not {}", "no {}", "never {}", "I can't {}", "{}? no", "{}?"),
    *("should I {}", "if I {}", "why {}", "he did {}", "{} later", "{} or not", "anything but {}"),
    *("undo {}", "~~{}~~", "{} ❌", "{}...", "{} was bad", "{}ない", "{}はしない", "{}じゃない"),
    *(
        "{}な",
        "{}か",
        "{}？",
        "{}かも",
        "{}以外",
        "{}をやめる",
        "もし{}なら",
        "{}しません",
        "なぜ{}",
    ),
)


def outcome(text, view, known):
    try:
        move = read_move(text, view, known)
    except UnclearMoveError:
        return None
    return move if move in view.legal_moves else None


def test_no_chat_makes_a_move():
    for view in VIEWS[::4]:
        known = wordings(view)
        assert [text for text in CHAT if outcome(text, view, known)] == []


@pytest.mark.parametrize("seed", range(3))
def test_a_move_that_is_denied_doubted_or_talked_about_is_neither_made_nor_suggested(seed):
    random = Random(seed)
    for view in random.sample(VIEWS, 40):
        known = wordings(view)
        said = [words for words, _ in known] + [str(move) for move in view.legal_moves]
        for _ in range(20):
            text = random.choice(AROUND).format(random.choice(said))
            assert outcome(text, view, known) is None, text
            assert suggestions(text, view, known) == [], text


def test_two_pieces_of_chat_make_no_move_either():
    random = Random(0)
    for view in random.sample(VIEWS, 30):
        known = wordings(view)
        texts = [random.choice((", ", ". ", "、")).join(random.sample(CHAT, 2)) for _ in range(30)]
        assert [text for text in texts if outcome(text, view, known)] == []


@pytest.mark.parametrize(
    "text",
    [
        "hi",
        "he",
        "do",
        "no",
        "or",
        "ok",
        "yo",
        "hear",
        "hand",
        "turn",
        "yell",
        "f",
        "e",
        "あ",
        "え",
        "は",
        "お",
    ],
)
def test_a_stray_word_suggests_nothing(text):
    assert not any(suggestions(text, view, wordings(view)) for view in VIEWS)
