"""The `normal` computer plays by the rules of thumb in this module.

Every move gets a worth, measured roughly in points off the score. The weights come from
self-play. Training compiles this module, so it uses only what numba supports.
"""

from bot.ai.afterstate import BONUS, OUT, Afterstate, Stacks, after, shown
from bot.ai.codes import DOWN, DRAW, END, FLIP, POINT, UP
from bot.ai.knowledge import HIDDEN, NO_SIDE, Known, count, fitting, highest, points, suit, value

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

Tops = tuple[int, ...]


def best_move(known: Known, must_point: bool, may_draw: bool) -> int:
    held = known.hand | shown(known.seats[0].stacks)
    if must_point:
        is_down_better = _opening(held, known.tops, DOWN) > _opening(held, known.tops, UP)
        return POINT + (DOWN if is_down_better else UP)
    if known.bonus_side != NO_SIDE:
        best, most = _best_stop(known)
    else:
        best, most = DRAW, _draw_worth(known, held) if may_draw else NEVER
    hand_sum, row_sum = points(known.hand), _row_sum(known.seats[0].stacks)
    for side in range(2):
        cards = held & fitting(known.tops[side], known.arrow) if known.bonus_side != 1 - side else 0
        while cards:
            card = highest(cards)
            cards ^= 1 << card
            worth = _play_worth(known, card, after(known, 2 * card + side), hand_sum, row_sum)
            if worth > most:
                best, most = 2 * card + side, worth
    return best


def _play_worth(known: Known, card: int, state: Afterstate, hand_sum: int, row_sum: float) -> float:
    is_from_hand, arrow = state.hand != known.hand, known.arrow
    if state.stage == OUT and is_from_hand:
        return OUT_BY_HAND + OUT_STAKE * row_sum + OUT_MARGIN * _margin(known, row_sum)
    if state.stage == OUT:
        return OUT_BY_ROW + OUT_MARGIN * _margin(known, hand_sum)
    lead = hand_sum - row_sum if is_from_hand else row_sum - hand_sum
    worth = POINT_SHED * value(card) + min(max(lead, 0), value(card))
    worth += HARD_TO_PLACE * _room((card,), arrow)
    worth += OPEN_VALUE * _room(state.tops, arrow)
    next_row = shown(known.seats[1].stacks)
    worth += FEEDS_ROW * bool(_plays(next_row, state.tops, arrow))
    worth += FEEDS_BONUS * bool(_matches(next_row, (card,), arrow))
    return worth + _bonus_worth(card, state) if state.stage == BONUS else worth


def _bonus_worth(card: int, state: Afterstate) -> float:
    followers = (state.hand | shown(state.stacks)) & fitting(card, state.arrow)
    flip = THEN_FLIP * (_is_lone(state.stacks[0]) or _is_lone(state.stacks[1]))
    play = THEN_PLAY_POINT * value(highest(followers)) if followers else 0
    if followers & suit(card) and count(followers) > 1:
        play += THEN_CHAIN
    return MATCH + max(play, flip)


def _is_lone(stack: tuple[int, int]) -> bool:
    return stack[0] == 0 and stack[1] != 0


def _best_stop(known: Known) -> tuple[int, float]:
    """Return the best way to end a bonus without playing a card, and its worth."""
    best, most = END, 0.0
    for stack, (up, down) in enumerate(known.seats[0].stacks):
        worth = SWAP + _guess(down) - value(up) if up else UNCOVER + UNCOVER_POINT * _guess(down)
        if down and worth > most:
            best, most = FLIP + stack, worth
    most += FEEDS_ROW * bool(_plays(shown(known.seats[1].stacks), known.tops, known.arrow))
    return best, most + OPEN_VALUE * _room(known.tops, known.arrow)


def _draw_worth(known: Known, held: int) -> float:
    worth = DRAWING + DRAW_OPEN_VALUE * _room(known.tops, 1 - known.arrow)
    return worth + DRAW_FINDS_MATCH * bool(_matches(held, known.tops, 1 - known.arrow))


def _opening(held: int, tops: Tops, arrow: int) -> tuple[int, int]:
    """Rate an arrow by the highest colour match, and then the highest card, that it allows."""
    return highest(_matches(held, tops, arrow)), highest(_plays(held, tops, arrow))


def _margin(known: Known, score: float) -> float:
    """Estimate how far the score lies below the lowest score of any rival."""
    lowest = 999.0
    for offset in range(1, known.players):
        rival = known.seats[offset]
        lowest = min(lowest, max(RIVAL_HAND_CARD * rival.hand_size, _row_sum(rival.stacks)))
    return lowest - score


def _room(tops: Tops, arrow: int) -> int:
    """Count the values that fit on the more open of these piles."""
    return 11 - value(min(tops)) if arrow == UP else value(max(tops))


def _plays(cards: int, tops: Tops, arrow: int) -> int:
    return cards & fitting(min(tops) if arrow == UP else max(tops), arrow)


def _matches(cards: int, tops: Tops, arrow: int) -> int:
    matching = 0
    for top in tops:
        matching |= fitting(top, arrow) & suit(top)
    return cards & matching


def _row_sum(stacks: Stacks) -> float:
    return _guess(stacks[0][0]) + _guess(stacks[0][1]) + _guess(stacks[1][0]) + _guess(stacks[1][1])


def _guess(card: int) -> float:
    return FACE_DOWN_CARD if card == HIDDEN else value(card)
