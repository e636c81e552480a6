"""This module is the only filter between a game's hidden cards and anyone who looks at it."""

from bot.engine.game import Game
from bot.engine.state import Phase, Stack
from bot.engine.view import SeatView, StackView, View


def view_of(game: Game, seat: int | None) -> View:
    """Return what the seat may know of the game, or what the public may know if it is None."""
    round_ = game.round
    all_shown = round_.phase is Phase.OVER
    seats = tuple(
        SeatView(
            hand_size=len(round_.hands[index]),
            row=tuple(
                _stack_view(stack, all_shown or (game.peek and index == seat))
                for stack in round_.rows[index]
            ),
            total=total,
        )
        for index, total in enumerate(game.totals)
    )
    return View(
        seat=seat,
        hand=() if seat is None else round_.hands[seat],
        legal_moves=game.legal_moves if seat == round_.turn else (),
        seats=seats,
        left=round_.left,
        right=round_.right,
        deck_size=len(round_.deck),
        arrow=round_.arrow,
        turn=round_.turn,
        phase=round_.phase,
        bonus_side=round_.bonus_side,
        log=round_.log,
        results=game.results,
        round_number=len(game.rounds),
        move_number=game.move_number,
        length=game.length,
        peek=game.peek,
        winners=game.winners,
    )


def _stack_view(stack: Stack, may_look: bool) -> StackView:
    known = stack.down if may_look or stack.down_seen else None
    return StackView(stack.up, stack.down is not None, known)
