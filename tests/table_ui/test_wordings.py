import pytest

from bot.engine.secrecy import view_of
from bot.infra.text.catalogue import languages
from bot.table_ui.screens.move_choices import wordings
from bot.table_ui.screens.phrases import move_text
from bot.table_ui.typing.typed_moves import read_move
from tests.support.games import random_positions


@pytest.mark.parametrize("say", languages().values(), ids=languages())
def test_play_reads_each_flip_as_its_button_words_it(say):
    read = 0
    for game in (game for seed in range(8) for game in random_positions(seed, 2)):
        view = view_of(game, game.round.turn)
        for move in (each for each in view.legal_moves if str(each).startswith("flip")):
            typed = move_text(say, move, view).replace("\u2060", "")
            assert read_move(typed, view, wordings(view)) == move
            read += 1
    assert read > 100
