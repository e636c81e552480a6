"""What /play calls each legal move, and its suggestions, each of which carries its game."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from bot.discord_io.parts import OPTIONS_PER_SELECT
from bot.engine.moves import Move, Play
from bot.engine.view import View
from bot.infra.text.catalogue import Language, languages
from bot.infra.text.symbols import SYMBOL
from bot.table_ui import controls
from bot.table_ui.screens import move_controls, phrases
from bot.table_ui.typing.typed_moves import suggestions
from bot.tables.model.table import Scene

LONGEST_CHOICE = 100
LONGEST_WORDS = 35
ID_SHOWN = 4
"""This many characters of a table's id are enough to tell one person's games apart."""

_VALUE = re.compile(r"move:(?P<table>[0-9a-f]{12}):(?P<number>[0-9]{1,6}):(?P<words>.+)")
_NAME = re.compile(
    rf"(?P<words>.+?)(?: — .+)? #(?P<table>[0-9a-f]{{{ID_SHOWN}}})-(?P<number>[0-9]{{1,6}})"
)


class Submitted(NamedTuple):
    """What /play was given. Only an autocomplete choice has a table and a move number."""

    words: str
    table: str = ""
    """This is the table's id, or the beginning of it."""
    number: int | None = None


def submitted(text: str) -> Submitted:
    found = _VALUE.fullmatch(text.strip()) or _NAME.fullmatch(text.strip())
    if found is None:
        return Submitted(text)
    return Submitted(found["words"], found["table"], int(found["number"]))


def move_choices(say: Language, scenes: Sequence[Scene], typed: str) -> list[tuple[str, str]]:
    """List names and values for the games in which the person sits, each with a fair share."""
    given, by_game = submitted(typed), []
    for scene in scenes:
        table, view = scene.table, scene.view
        if view is None or not scene.may_move or not table.id.startswith(given.table):
            continue
        game = phrases.game_name(say, table, scene.seat, is_label=True) if len(scenes) > 1 else None
        moves = suggestions(given.words, view, wordings(view))
        if not given.words.strip() and len(moves) > OPTIONS_PER_SELECT // len(scenes):
            moves.sort(key=lambda move: isinstance(move, Play))  # Typing finds the other plays.
        names = (choice_name(say, move, view, table.id, game) for move in moves)
        values = (controls.MOVE(table.id, view.move_number, move) for move in moves)
        by_game.append(list(zip(names, values, strict=True)))
    in_turns = [choice for each in zip_longest(*by_game) for choice in each if choice]
    choices = [e for each in by_game for e in each if e in in_turns[:OPTIONS_PER_SELECT]]
    if len(scenes) < 2 or given.table or not (choices and given.words.strip()):
        return choices
    # Enter takes the first suggestion, which must not choose a game by what is legal in it.
    if (here := next((each for each in scenes if each.table.location.has_board), None)) is None:
        first = (typed.strip()[:LONGEST_WORDS],) * 2
    elif here.table.id not in choices[0][1]:
        first = _as_typed(say, here, given.words)
    else:
        return choices
    return [first, *choices[: OPTIONS_PER_SELECT - 1]]


def _as_typed(say: Language, scene: Scene, words: str) -> tuple[str, str]:
    table, number = scene.table, scene.view.move_number if scene.view else 0
    game, words = phrases.game_name(say, table, scene.seat, is_label=True), words[:LONGEST_WORDS]
    name = _tagged(f"{words} — {game}", table.id, number)
    return name, f"{controls.MOVE.action}:{table.id}:{number}:{words}"


def choice_name(say: Language, move: Move, view: View, table_id: str, game: str | None) -> str:
    """Name a choice, ending in its table and move number, as phones may submit the name instead."""
    words = suggestion(say, move, view)
    return _tagged(f"{words} — {game}" if game else words, table_id, view.move_number)


def _tagged(name: str, table_id: str, move_number: int) -> str:
    tag = f" #{table_id[:ID_SHOWN]}-{move_number}"
    while len((name + tag).encode("utf-16-le")) > 2 * LONGEST_CHOICE:
        name = name[:-2] + "…"
    return name + tag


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
        spoken = move_controls.spoken_label(say, view, move)
        return label, on_button, spoken, move_controls.menu_label(say, view, move)
    return label, SYMBOL.sub("", label)  # With card faces, a label is only its words.
