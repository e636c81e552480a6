from unittest.mock import patch

from bot.engine import record
from bot.engine.secrecy import view_of
from bot.features.history.archive import FinishedGame
from bot.tables.model.options import Options
from bot.tables.model.table import Table
from tests.support.games import A_CHANNEL, random_positions


def test_a_step_shows_the_true_position_and_replays_only_its_round():
    *_, game = random_positions(3)
    finished = FinishedGame(Table("t", A_CHANNEL, Options(), (), 0), game, 0, ())
    _, *positions = record.positions(record.record_of(game, "ABC"))
    for index, position in enumerate(positions):
        with patch.object(record, "apply", wraps=record.apply) as apply:
            step = finished.position(index)
        assert (step.view, step.hands) == (view_of(position, None), position.round.hands)
        assert (apply.call_count, step.stops[-1]) == (len(position.round.log), len(positions) - 1)
