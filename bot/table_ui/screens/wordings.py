"""What the bot calls each legal move, so that /play can offer it and read it back."""

from bot.engine.moves import Move, Play
from bot.engine.view import View
from bot.infra.text.catalogue import Language, languages
from bot.infra.text.symbols import SYMBOL
from bot.table_ui.screens import move_controls, phrases


def suggestion(say: Language, move: Move, view: View) -> str:
    label = phrases.move_text(say, move, view)
    if isinstance(move, Play) and view.ends_round(move):
        label = say("label-ends-round", card=label)
    elif isinstance(move, Play) and view.earns_bonus(move):
        label = phrases.dotted(label, say("label-bonus"))
    return phrases.dotted(str(move), label)


def wordings(view: View) -> list[tuple[str, Move]]:
    return [
        (words, move)
        for say in languages().values()
        for move in view.legal_moves
        for words in (suggestion(say, move, view), *_labels(say, move, view))
    ]


def _labels(say: Language, move: Move, view: View) -> tuple[str, ...]:
    label = phrases.move_text(say, move, view)
    if isinstance(move, Play):
        on_button = move_controls.button_label(say, view, move)
        return label, on_button, move_controls.menu_label(say, view, move)
    return label, SYMBOL.sub("", label)  # With card faces, a label is only its words.
