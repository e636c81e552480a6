"""What the migration works out for games that were running before it."""

import pytest

from bot.infra.storage import schema
from bot.tables.model.table import RESERVE
from bot.tables.storage.store import open_store
from tests.support.host import sql, used_database


@pytest.mark.parametrize("version", [1, 5])
async def test_a_running_turn_of_a_day_gains_the_reserve(tmp_path, version):
    left = []
    for pace in ("live", "daily"):
        path = used_database(tmp_path / f"{pace}.db", version)
        sql(path, "UPDATE tables SET options = replace(options, '\"live\"', ?)", f'"{pace}"')
        async with open_store(path) as store:
            [(table_id,)] = sql(path, "SELECT id FROM tables WHERE status = 'playing'")
            table = (await store.tables.load(table_id)).table
        left.append(table.turn.deadline)
    assert left[1] - left[0] == pytest.approx(RESERVE)
    assert {each.reserve for each in table.players} == {RESERVE}
    assert table.turn.remind_at == pytest.approx(table.turn.deadline - 3 * 3600, rel=0, abs=1)


async def test_whose_turn_it_is_is_worked_out_at_every_point_of_a_round(on_simcord):
    script = next(each for each in map(str, schema.migrations()) if "seat_on_turn" in each)
    update = script[script.index("UPDATE tables SET seat_on_turn") :].partition(";")[0]
    on_simcord.sql("ALTER TABLE tables ADD COLUMN seat_on_turn")  # A later migration renames it.
    await on_simcord.begin(3)
    while len((state := await on_simcord.state()).game.round.log) < 2 or not state.game.results:
        assert on_simcord.sql("SELECT awaited FROM tables") == [(1 << state.seat_on_turn,)]
        on_simcord.sql(update)
        assert on_simcord.sql("SELECT seat_on_turn FROM tables") == [(state.seat_on_turn,)]
        await on_simcord.move()
