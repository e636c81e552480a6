"""Someone who stayed in a game that others cut short can gain rating, but cannot lose any."""

import pytest

from bot.tables.model.options import Options
from bot.tables.model.table import Ending, Player, Table
from bot.tables.rules.ratings import NEWCOMER, rate
from tests.support.games import A_CHANNEL


@pytest.mark.parametrize("ending", [Ending.PLAYED_OUT, Ending.CLOSED])
def test_being_behind_costs_rating_only_in_a_game_that_was_played_out(ending):
    players = Player(1, "Ann", own_moves=9), Player(2, "Bo", own_moves=9)
    table = Table("t", A_CHANNEL, Options(), players, 0, ending=ending, rounds_played=1)
    leader, trailer = rate(table, (1, 2), {0: NEWCOMER, 1: NEWCOMER}).values()
    assert leader.shown > NEWCOMER.rating.shown
    if ending is Ending.PLAYED_OUT:
        assert trailer.shown < NEWCOMER.rating.shown
    else:
        assert trailer == NEWCOMER.rating
