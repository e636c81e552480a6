"""The `normal` computer plays by the rules of thumb in this module.

Every move gets a worth, measured roughly in points off the score. The weights come from
self-play. Only what the mover knows is used, although the simulation holds every card.
"""

from bot.ai.codes import BIT, DOWN, DRAW, END, FITS, FLIP, POINT, SUIT, UP, VALUE
from bot.ai.simulation import BONUS, POINTING, TURN, SimulatedSeat, Simulation

# Unknown cards are assumed to have these values.
FACE_DOWN_CARD = 5.5
RIVAL_HAND_CARD = 5.0

# Each point played is worth this, on top of what it takes off the larger of hand and row.
POINT_SHED = 0.2
HARD_TO_PLACE = 1.4
"""This is earned for each value that fits on the card, as such a card is hard to play later."""

# These penalties are for what a move lets the next player do.
OPEN_VALUE = -1.25
"""This is charged for each value that still fits on the more open pile."""
FEEDS_ROW = -4.5
FEEDS_BONUS = -3.2

# A colour match is worth MATCH, plus the best use of its bonus.
MATCH = 2.8
THEN_FLIP = 4.8
THEN_PLAY_POINT = 1.9
THEN_CHAIN = 10.5

# A flip either uncovers a lone face-down card or swaps the two cards of a stack.
UNCOVER = 4.4
UNCOVER_POINT = 0.9
SWAP = 2.2

# A draw is penalised, but less so if turning the arrow allows a colour match.
DRAWING = -6.2
DRAW_OPEN_VALUE = -0.5
DRAW_FINDS_MATCH = 7.0

# Going out is judged by the margin under the lowest rival, and by the points that may be doubled.
OUT_BY_HAND = 5.8
OUT_BY_ROW = -4.7
OUT_MARGIN = 4.0
OUT_STAKE = -1.3

NEVER = float("-inf")

_ROOM = ([11 - value for value in VALUE], list(VALUE))
"""`_ROOM[arrow][top]` is the number of values that fit on `top`."""


def best_move(sim: Simulation) -> int:
    me = sim.players[sim.turn]
    if sim.phase == POINTING:
        return POINT + max(UP, DOWN, key=lambda arrow: _best_opening(sim, me, arrow))
    if sim.phase == BONUS:
        return _best_play(sim, me, (sim.bonus_side,), *_best_stop(sim, me))
    return _best_play(sim, me, (0, 1), DRAW, _draw_worth(sim, me) if sim.phase == TURN else NEVER)


def _best_play(
    sim: Simulation, me: SimulatedSeat, sides: tuple[int, ...], best: int, most: float
) -> int:
    """Return the best play on these piles, or `best` if no play is worth more than `most`."""
    fits, room = FITS[sim.arrow], _ROOM[sim.arrow]
    hand, hand_sum, row_sum = me.hand, me.hand_sum, _own_row(sim, me)
    held = hand | me.shown
    next_row = sim.players[sim.turn + 1 - len(sim.players)].shown
    for side in sides:
        top, other_top = sim.tops[side], sim.tops[1 - side]
        cards = held & fits[top]
        while cards:
            card = cards.bit_length() - 1
            bit, value = BIT[card], VALUE[card]
            cards ^= bit
            if hand == bit:
                worth = OUT_BY_HAND + OUT_STAKE * row_sum + OUT_MARGIN * _margin(sim, me, row_sum)
            elif me.shown == bit and not any(me.downs):
                worth = OUT_BY_ROW + OUT_MARGIN * _margin(sim, me, hand_sum)
            else:
                lead = hand_sum - row_sum if hand & bit else row_sum - hand_sum
                worth = POINT_SHED * value
                if lead > 0:
                    worth += value if value < lead else lead
                worth += HARD_TO_PLACE * room[card]
                more_open = card if room[card] > room[other_top] else other_top
                worth += OPEN_VALUE * room[more_open]
                if next_row & fits[more_open]:
                    worth += FEEDS_ROW
                    if next_row & fits[card] & SUIT[card]:
                        worth += FEEDS_BONUS
                if SUIT[top] & bit:
                    worth += _bonus_worth(me, card, (held ^ bit) & fits[card])
            if worth > most:
                best, most = 2 * card + side, worth
    return best


def _bonus_worth(me: SimulatedSeat, card: int, followers: int) -> float:
    (up1, up2), (down1, down2) = me.ups, me.downs
    flip = THEN_FLIP if (down1 and up1 in (0, card)) or (down2 and up2 in (0, card)) else 0
    play = THEN_PLAY_POINT * VALUE[followers.bit_length() - 1] if followers else 0
    if followers & SUIT[card] and followers.bit_count() > 1:
        play += THEN_CHAIN
    return MATCH + (play if play > flip else flip)


def _best_stop(sim: Simulation, me: SimulatedSeat) -> tuple[int, float]:
    """Return the best way to end a bonus without playing a card, and its worth."""
    best, most = END, 0.0
    for stack, down in enumerate(me.downs):
        if down:
            value = FACE_DOWN_CARD if me.secret & BIT[down] and not sim.peek else VALUE[down]
            up = me.ups[stack]
            worth = SWAP + value - VALUE[up] if up else UNCOVER + UNCOVER_POINT * value
            if worth > most:
                best, most = FLIP + stack, worth
    more_open = min(sim.tops) if sim.arrow == UP else max(sim.tops)
    if sim.players[sim.turn + 1 - len(sim.players)].shown & FITS[sim.arrow][more_open]:
        most += FEEDS_ROW
    return best, most + OPEN_VALUE * _ROOM[sim.arrow][more_open]


def _draw_worth(sim: Simulation, me: SimulatedSeat) -> float:
    fits, room = FITS[1 - sim.arrow], _ROOM[1 - sim.arrow]
    left, right = sim.tops
    worth = DRAWING + DRAW_OPEN_VALUE * (room[left] if room[left] > room[right] else room[right])
    if (me.hand | me.shown) & (fits[left] & SUIT[left] | fits[right] & SUIT[right]):
        worth += DRAW_FINDS_MATCH
    return worth


def _best_opening(sim: Simulation, me: SimulatedSeat, arrow: int) -> tuple[int, int]:
    """Rate an arrow by the highest colour match, and then the highest card, that it allows."""
    plays = matches = 0
    for top in sim.tops:
        fitting = (me.hand | me.shown) & FITS[arrow][top]
        plays |= fitting
        matches |= fitting & SUIT[top]
    return matches.bit_length(), plays.bit_length()


def _own_row(sim: Simulation, me: SimulatedSeat) -> float:
    return me.row_sum if sim.peek else me.open_sum + FACE_DOWN_CARD * me.secret.bit_count()


def _margin(sim: Simulation, me: SimulatedSeat, score: float) -> float:
    """Estimate how far the score lies below the lowest score of any rival."""
    rivals = [
        max(
            RIVAL_HAND_CARD * rival.hand.bit_count(),
            rival.open_sum + FACE_DOWN_CARD * rival.secret.bit_count(),
        )
        for rival in sim.players
        if rival is not me
    ]
    return min(rivals) - score
