"""The dealer guesses the cards that a seat cannot see, in ways that fit all that it has seen."""

from random import Random

from benchmarks.yardstick.simulation import BIT, VALUE, SimulatedSeat, Simulation
from bot.ai.codes import ARROWS, CARD_CODE, SIDES, UP, bits
from bot.engine.cards import Card, full_deck, points
from bot.engine.moves import Play
from bot.engine.view import View

FIRST_HAND = 4


class Dealer:
    """A dealer keeps the unseen cards in batches: the first deal, then one for each reshuffle.

    Everyone sees what goes into a reshuffle and who draws from it, so it is known how many
    cards of each batch every hand holds. Face-down cards all belong to the first batch.
    """

    def __init__(self, view: View) -> None:
        self._known = _known_part(view)
        batch_of, self._holdings = _trace_batches(view)
        self._holdings[view.turn] = []
        self._batches: list[list[int]] = [[] for _ in range(max(batch_of.values()) + 1)]
        for card in view.unseen:
            self._batches[batch_of[card]].append(CARD_CODE[card])
        self._blanks = [
            [index for index, stack in enumerate(seat.row) if stack.has_down and not stack.down]
            for seat in view.seats
        ]

    def deal(self, random: Random) -> Simulation:
        sim = self._known.copy()
        batches = [sorted(batch, key=lambda _: random.random()) for batch in self._batches]
        for player, holding, blanks in zip(sim.players, self._holdings, self._blanks, strict=True):
            for batch in holding:
                card = batches[batch].pop()
                player.hand |= BIT[card]
                player.hand_sum += VALUE[card]
            for stack in blanks:
                card = player.downs[stack] = batches[0].pop()
                player.secret |= BIT[card]
                player.row_sum += VALUE[card]
        sim.deck = batches[-1]
        return sim


def _trace_batches(view: View) -> tuple[dict[Card, int], list[list[int]]]:
    """Return the latest batch of each card, and for each hand the batches of its cards."""
    batch_of = dict.fromkeys(full_deck(len(view.seats)), 0)
    holdings = [[0] * FIRST_HAND for _ in view.seats]
    deck = [0] * (len(batch_of) - 2 * FIRST_HAND * len(view.seats) - len(SIDES))
    newest = 0
    for step in view.log:
        if step.reshuffled:
            newest += 1
            batch_of.update(dict.fromkeys(step.reshuffled, newest))
            deck += [newest] * len(step.reshuffled)
        if step.drawn:
            holdings[step.seat] += deck[: step.drawn]
            del deck[: step.drawn]
        elif isinstance(step.move, Play) and not step.from_row:
            holdings[step.seat].remove(batch_of[step.move.card])
    return batch_of, holdings


def _known_part(view: View) -> Simulation:
    return Simulation(
        players=[_known_player(view, seat) for seat in range(len(view.seats))],
        tops=[CARD_CODE[view.top(side)] for side in SIDES],
        discards=[CARD_CODE[card] for card in (*view.left[:-1], *view.right[:-1])],
        deck=[],
        arrow=ARROWS.index(view.arrow) if view.arrow else UP,
        turn=view.turn,
        phase=view.phase,
        bonus_side=SIDES.index(view.bonus_side) if view.bonus_side else 0,
        peek=view.peek,
    )


def _known_player(view: View, seat: int) -> SimulatedSeat:
    hand = view.hand if seat == view.seat else ()
    row = view.seats[seat].row
    ups = [stack.up for stack in row if stack.up]
    downs = [stack.down for stack in row if stack.down]
    peeked = downs if view.peek and seat == view.seat else []
    secret = [card for card in peeked if all(step.hidden != card for step in view.log)]
    return SimulatedSeat(
        hand=bits(hand),
        hand_sum=points(hand),
        ups=[CARD_CODE[stack.up] for stack in row],
        downs=[CARD_CODE[stack.down] for stack in row],
        shown=bits(ups),
        row_sum=points(ups + downs),
        secret=bits(secret),
        open_sum=points(ups + downs) - points(secret),
    )
