"""The rule of thumb that `normal` plays by, and that `hard` plays its deals out with."""

from bot.ai.codes import BIT, DOWN, DRAW, END, FITS, FLIP, POINT, SUIT, VALUE
from bot.ai.simulation import BONUS, POINTING, TURN, Simulation


def best_move(sim: Simulation) -> int:
    if sim.phase == POINTING:
        return POINT + DOWN
    me = sim.players[sim.turn]
    row = me.open_sum + 5.5 * me.secret.bit_count()
    best, most = (DRAW, -10.0) if sim.phase == TURN else (END, -99.0)
    if sim.phase == BONUS:
        most = 0
        for stack in (0, 1):
            if me.downs[stack] and not me.ups[stack]:
                best, most = FLIP + stack, 6
    for side in (sim.bonus_side,) if sim.phase == BONUS else (0, 1):
        top = sim.tops[side]
        cards = (me.hand | me.shown) & FITS[sim.arrow][top]
        while cards:
            card = cards.bit_length() - 1
            cards ^= BIT[card]
            worth = VALUE[card] + 6.0 * bool(SUIT[top] & BIT[card])
            if me.hand == BIT[card]:
                worth = 30 if row < 12 else -20
            elif me.shown & BIT[card]:
                worth += 3
            if worth > most:
                best, most = 2 * card + side, worth
    return best
