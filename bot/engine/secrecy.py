"""This module is the only filter between a game's hidden cards and anyone who looks at it."""

from bot.engine.cards import Cards
from bot.engine.game import CARDS_PER_SEAT, Game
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


def draws_of(game: Game, seat: int) -> dict[int, Cards]:
    """Map the number of each of the seat's draws in the last two rounds to the cards it gave."""
    rounds, draws = game.rounds[-2:], {}
    number = game.move_number - sum(len(each.log) for each in rounds)
    for round_ in rounds:
        # A reshuffle goes under the deck, so all draws come off one long pile in turn.
        deck = sum(round_.reshuffles, round_.dealt[game.players * CARDS_PER_SEAT + 2 :])
        for step in round_.log:
            if step.drawn:
                cards, deck = deck[: step.drawn], deck[step.drawn :]
                if step.seat == seat:
                    draws[number] = cards
            number += 1
    return draws


def _stack_view(stack: Stack, may_look: bool) -> StackView:
    known = stack.down if may_look or stack.down_seen else None
    return StackView(stack.up, stack.down is not None, known)
