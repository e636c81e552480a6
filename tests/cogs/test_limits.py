import asyncio

import pytest

from bot.table_ui.options import TableRequest
from bot.tables import limits
from bot.tables.model.location import Location, Surface
from bot.tables.model.options import Options
from bot.tables.model.table import Person
from bot.tables.refusals import RefusedError


async def test_leaving_and_coming_back_does_not_get_round_the_limit_on_tables(
    on_simcord, monkeypatch
):
    monkeypatch.setattr(limits, "TABLES_PER_PERSON", 1)
    await on_simcord.begin()
    await on_simcord.confirmed(on_simcord.bo, "leave")
    await on_simcord.slash(
        on_simcord.bo, "easypeasy", on_simcord.guild.create_text_channel("other")
    )
    assert "already sit at 1" in (await on_simcord.slash(on_simcord.bo, "join")).text


@pytest.mark.parametrize("limit", ["TABLES_PER_PERSON", "TABLES_PER_SERVER"])
async def test_of_requests_at_once_only_those_that_get_a_table_get_a_thread(
    on_simcord, monkeypatch, limit
):
    monkeypatch.setattr(limits, limit, 2)
    threads = []

    async def make_thread():
        threads.append(len(threads) + 1)
        made = threads[-1]
        await asyncio.sleep(0.01)
        return Location(Surface.SERVER, 7, made)

    parent = Location(Surface.SERVER, 7, 99)
    hosts = [Person(1 if "PERSON" in limit else number, "Host") for number in range(1, 6)]
    opening = (
        on_simcord.bot.tables.open_lobby(
            TableRequest(Options(), 0).lobby_at(parent, host), make_thread=make_thread
        )
        for host in hosts
    )
    outcomes = await asyncio.gather(*opening, return_exceptions=True)
    assert (len(threads), sum(isinstance(each, RefusedError) for each in outcomes)) == (2, 3)


async def test_the_thread_of_a_table_that_could_not_be_stored_is_archived(
    on_simcord, errors_logged
):
    on_simcord.sql("CREATE TRIGGER no BEFORE INSERT ON tables BEGIN SELECT raise(FAIL, 'no'); END")
    await on_simcord.slash(on_simcord.ann, "easypeasy", thread=True)
    assert len(errors_logged()) == 1
    assert [call.json for call in on_simcord.env.http_requests if call.method == "PATCH"] == [
        {"archived": True}
    ]
