"""These functions apply a move to a round."""

from typing import TypeVar

from msgspec.structs import replace

from bot.engine.cards import Cards, in_order
from bot.engine.chance import Chance
from bot.engine.legality import IllegalMoveError, legal_plays, objection
from bot.engine.moves import Draw, End, Flip, Move, Play, Point, Side
from bot.engine.state import Phase, Round, Step, row_cards

CARDS_PER_DRAW = 2

T = TypeVar("T")


def advance(round_: Round, move: Move, chance: Chance) -> Round:
    if reason := objection(round_, move):
        raise IllegalMoveError(move, reason)
    step = Step(round_.turn, move)
    match move:
        case Point(arrow):
            return _continue(replace(round_, arrow=arrow), step, Phase.TURN)
        case Play():
            return _play(round_, move, step)
        case Draw():
            return _draw(round_, step, chance)
        case Flip(stack):
            return _flip(round_, stack, step)
        case End():
            return _pass_turn(round_, step)


def _play(round_: Round, play: Play, step: Step) -> Round:
    seat, card = round_.turn, play.card
    pile = round_.pile(play.side)
    step = replace(step, from_row=card not in round_.hands[seat])
    hand = tuple(held for held in round_.hands[seat] if held != card)
    row = tuple(replace(s, up=None) if s.up == card else s for s in round_.rows[seat])
    round_ = replace(
        round_,
        hands=_with(round_.hands, seat, hand),
        rows=_with(round_.rows, seat, row),
        left=(*pile, card) if play.side is Side.LEFT else round_.left,
        right=(*pile, card) if play.side is Side.RIGHT else round_.right,
        bonus_side=None,
    )
    if not hand or not row_cards(row):
        return _continue(round_, replace(step, ends_turn=True), Phase.OVER)
    if card.colour is pile[-1].colour:
        return _continue(replace(round_, bonus_side=play.side), step, Phase.BONUS)
    return _pass_turn(round_, step)


def _draw(round_: Round, step: Step, chance: Chance) -> Round:
    deck = round_.deck
    discards: Cards = (*round_.left[:-1], *round_.right[:-1])
    if len(deck) < CARDS_PER_DRAW and discards:
        new_deck = chance.shuffle(discards)
        deck += new_deck
        step = replace(step, reshuffled=in_order(discards))
        round_ = replace(
            round_,
            left=round_.left[-1:],
            right=round_.right[-1:],
            reshuffles=(*round_.reshuffles, new_deck),
        )
    drawn = deck[:CARDS_PER_DRAW]
    assert round_.arrow is not None
    round_ = replace(
        round_,
        hands=_with(round_.hands, round_.turn, in_order(round_.hands[round_.turn] + drawn)),
        deck=deck[CARDS_PER_DRAW:],
        arrow=round_.arrow.turned,
    )
    step = replace(step, drawn=len(drawn))
    if legal_plays(round_):
        return _continue(round_, step, Phase.DRAWN)
    return _pass_turn(round_, step)


def _flip(round_: Round, index: int, step: Step) -> Round:
    row = round_.rows[round_.turn]
    stack = row[index].flipped()
    rows = _with(round_.rows, round_.turn, _with(row, index, stack))
    return _pass_turn(replace(round_, rows=rows), replace(step, shown=stack.up, hidden=stack.down))


def _continue(round_: Round, step: Step, phase: Phase) -> Round:
    return replace(round_, phase=phase, log=(*round_.log, step))


def _pass_turn(round_: Round, step: Step) -> Round:
    round_ = replace(round_, turn=(round_.turn + 1) % len(round_.hands), bonus_side=None)
    return _continue(round_, replace(step, ends_turn=True), Phase.TURN)


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
