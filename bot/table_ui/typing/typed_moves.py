"""Reading a move as people type it: `R7>L`, `red 7 left`, `赤７ 左`, `7`.

Text makes a move only if it is a wording of the bot's own, or a full phrase, for that move alone.
The looser matches here only ever offer moves.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress

from bot.engine.cards import Card, Colour
from bot.engine.moves import Arrow, Draw, End, Flip, Move, Play, Point, Side
from bot.engine.state import Phase
from bot.engine.view import View
from bot.table_ui.typing.typed_phrases import Phrase, phrases
from bot.table_ui.typing.typed_words import (
    UNSURE,
    Meaning,
    completions,
    likely_meanings,
    normalised,
    spelling,
    words_in,
)

Wordings = Sequence[tuple[str, Move]]
"""Wordings pair each legal move with what the bot calls it on buttons and in suggestions."""

_CUES: dict[type[Move], tuple[str, ...]] = {
    Play: ("play",),
    Draw: ("draw", "deck", "cards"),
    Flip: ("flip", "stack", "turn"),
    End: ("end", "turn"),
    Point: ("point", "arrow"),
}
"""These kinds of word say nothing about a move's details, but tell which kind of move is meant."""
_WEIGHTS = {"draw": 6, "flip": 6, "end": 6, "digits": 3, "numeral": 3, "side": 1}
_USUAL_WEIGHT = 2


class UnclearMoveError(Exception):
    """Text that names no single move. The catalogue words it as `unclear-<why>`."""

    def __init__(self, why: str, options: Iterable[Move] = ()) -> None:
        super().__init__(why)
        self.why = why
        self.options = tuple(options)


def read_move(text: str, view: View, wordings: Wordings = ()) -> Move:
    """Return the one move that the text means. It may be illegal, and the engine then says why."""
    if notation := re.fullmatch("flip([12])", normalised(text)):  # `flip 1` may name a card too.
        return Flip(int(notation[1]) - 1)
    quoted = {move for words, move in wordings if spelling(words) == spelling(text)}
    if quoted:
        return _only_one([quoted], view)
    if not (found := phrases(words_in(text))):
        raise UnclearMoveError("unsure" if _best_matches(text, view) else "unreadable")
    conceivable = list(_conceivable(view))
    senses = [{move for move in conceivable if _agrees(move, each, view)} for each in found]
    if not (meant := [move for move in conceivable if any(move in each for each in senses)]):
        return _unheld_card(found, conceivable)
    if set(meant).isdisjoint(view.legal_moves):
        return _most_telling(meant, view)
    return _only_one([each for each in senses if each], view)


def nearest_moves(text: str, view: View, wordings: Wordings = ()) -> Sequence[Move]:
    """List the legal moves to offer for text that makes none."""
    try:
        read_move(text, view, wordings)
    except UnclearMoveError as error:
        return error.options or _best_matches(text, view)
    return _best_matches(text, view)


def suggestions(text: str, view: View, wordings: Wordings = ()) -> list[Move]:
    """List the legal moves that half-typed text could become, with an exact reading first."""
    if not text.strip():
        return list(view.legal_moves)
    typed = spelling(text)
    quoted = {move for words, move in wordings if typed and spelling(words).startswith(typed)}
    if len(alone := words_in(text)) == 1 and _is_stray(alone[0].meanings):
        # A stray word suggests nothing, so an unknown one counts only as the start of notation.
        is_notation = len(typed) > 1 and not alone[0].meanings
        return [move for move in view.legal_moves if is_notation and str(move).startswith(typed)]
    begun = {
        phrase
        for words in completions(text)
        for phrase in phrases(words, unfinished=True)
        if phrase.claims or any(_is_cue(each, phrase.kind) for w in words for each in w.meanings)
    }
    moves = [
        move
        for move in view.legal_moves
        if move in quoted or any(_agrees(move, each, view) for each in begun)
    ]
    with suppress(UnclearMoveError):
        own = read_move(text, view, wordings)
        moves.sort(key=lambda move: move != own)  # Enter takes the first suggestion.
    return moves


def _is_stray(meanings: Collection[Meaning]) -> bool:
    """Tell whether a word, such as `hand`, says nothing by itself of which move is meant."""
    return UNSURE in meanings or all(each.kind in ("place", "turn") for each in meanings)


def _only_one(senses: list[set[Move]], view: View) -> Move:
    """Return the one legal move that fits every reading, as an illegal one may be meant."""
    legal = [move for move in view.legal_moves if any(move in each for each in senses)]
    if len(legal) > 1 or not all(legal[0] in each for each in senses):
        raise UnclearMoveError("ambiguous", legal)
    return legal[0]


def _best_matches(text: str, view: View) -> list[Move]:
    meanings = likely_meanings(text)

    def score(move: Move) -> int:
        facts = set().union(*_facts(move, view))
        matches = (each for each in meanings if each in facts or _is_cue(each, type(move)))
        return sum(_WEIGHTS.get(each.kind, _USUAL_WEIGHT) for each in matches)

    best = max(map(score, view.legal_moves), default=0)
    return [move for move in view.legal_moves if score(move) == best > 0]


def _is_cue(meaning: Meaning, kind: type[Move]) -> bool:
    return meaning.kind in _CUES[kind]


def _conceivable(view: View) -> Iterator[Move]:
    """Yield every move with the player's own cards, legal or not."""
    for card in (*view.hand, *view.own.face_up):
        yield from (Play(card, side) for side in Side)
    yield from (Flip(index) for index in range(len(view.own.row)))
    yield from (Point(Arrow.UP), Point(Arrow.DOWN), Draw(), End())


def _agrees(move: Move, phrase: Phrase, view: View) -> bool:
    return type(move) is phrase.kind and any(phrase.claims <= each for each in _facts(move, view))


def _facts(move: Move, view: View) -> Iterator[set[Meaning]]:
    """Yield what is true of the move. A flip has one set for each card that it turns."""
    match move:
        case Play(card, side):
            place = Meaning("place", "hand" if card in view.hand else "row")
            flag = Meaning("flag", view.ends_round(move))
            yield {*_card_facts(card), Meaning("side", side), place, flag}
        case Point(arrow):
            yield {Meaning("way", arrow)}
        case Draw():
            yield {Meaning("count", 2), Meaning("way", view.arrow and view.arrow.turned)}
        case Flip(index):
            stack = view.own.row[index]
            yield (which := {Meaning("count", index + 1), Meaning("place", "row")})
            if stack.up:
                yield which | _turned(stack.up, Arrow.DOWN)
            if stack.has_down:
                yield which | _turned(stack.down, Arrow.UP)
        case End():
            yield set()


def _turned(card: Card | None, way: Arrow) -> set[Meaning]:
    return {Meaning("face", way), Meaning("way", way), *(_card_facts(card) if card else ())}


def _card_facts(card: Card) -> set[Meaning]:
    numbers = (Meaning(kind, card.value) for kind in ("digits", "numeral"))
    return {Meaning("colour", card.colour), *numbers}


def _most_telling(illegal: list[Move], view: View) -> Move:
    plays = [move for move in illegal if isinstance(move, Play)]
    if view.phase in (Phase.TURN, Phase.DRAWN) and len({play.side for play in plays}) > 1:
        raise UnclearMoveError("fits-nowhere")
    return next((play for play in plays if play.side is view.bonus_side), illegal[0])


def _unheld_card(found: set[Phrase], conceivable: list[Move]) -> Move:
    """Explain a phrase that fits none of the player's cards. A move that it returns is illegal."""
    phrase, *others = found
    if phrase.kind is not Play:
        raise UnclearMoveError("not-in-row" if phrase.kind is Flip else "unsure")
    claims = dict(phrase.claims)
    colour, number = claims.get("colour"), claims.get("digits") or claims.get("numeral")
    if others or not (isinstance(colour, Colour) and isinstance(number, int)):
        raise UnclearMoveError("no-such-card")
    if (play := Play(Card(colour, number), Side.LEFT)) in conceivable:
        raise UnclearMoveError("unsure")  # The card is held, so some other word is untrue of it.
    return play
