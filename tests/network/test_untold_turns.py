"""No clock runs on a player whom neither a panel nor a ping has told of their turn."""

import asyncio
import re

import pytest

from bot.tables.model.outage import LONG_OUTAGE
from bot.tables.model.stop import StopReason
from tests.loopback import ApiError, Refusal
from tests.network.on_loopback import A_WHILE, DAY, MINUTE


async def pass_the_turn_unheard(on_loopback, refusal):
    """Return the party, and the player whom neither a panel nor a ping can reach."""
    party = await on_loopback.game(pace="fast")
    mover = party.panel_to_move().owner
    [waiter] = set(party.users) - {mover}

    def refused(kind, call):
        is_cut = kind in ("send", "token_send") or (call.token and call.token.user == waiter)
        return ApiError(refusal) if is_cut else None

    on_loopback.discord.rest.refusal = refused
    while (await on_loopback.truth.state(party.channel)).person_on_turn == mover.id:
        await party.play(moves=1)
    await asyncio.sleep(2 * MINUTE)
    assert (await on_loopback.table(party)).turn.is_unreached
    return party, waiter


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("refusal", [Refusal.SERVER_UNAVAILABLE, Refusal.MISSING_ACCESS])
async def test_an_untold_players_clock_starts_when_they_look(on_loopback, refusal, restarts):
    party, waiter = await pass_the_turn_unheard(on_loopback, refusal)
    if restarts:
        await on_loopback.stay_down(MINUTE)
        await asyncio.sleep(MINUTE)
    assert on_loopback.timeouts(party) == 0
    assert (await party.command(waiter, "hand")).message.moves
    await asyncio.sleep(2)
    assert await on_loopback.time_left(party) == pytest.approx(30 - 2, abs=2)
    await asyncio.sleep(30 + A_WHILE)
    assert on_loopback.timeouts(party) > 0


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("refusal", [Refusal.SERVER_UNAVAILABLE, Refusal.MISSING_ACCESS])
async def test_an_untold_players_clock_starts_with_the_ping_that_names_its_end(
    on_loopback, refusal, restarts
):
    party, waiter = await pass_the_turn_unheard(on_loopback, refusal)
    on_loopback.discord.advance(15 * MINUTE)  # No panel can be edited any more.
    on_loopback.discord.rest.refusal = None
    if restarts:
        await on_loopback.restart()
    for _ in range(11 * MINUTE):
        if on_loopback.pings(party):
            break
        await asyncio.sleep(1)
    [ping] = on_loopback.pings(party)
    await asyncio.sleep(2)
    assert (ping.pings, on_loopback.timeouts(party)) == ({waiter.id}, 0)
    assert await on_loopback.time_left(party) == pytest.approx(30 - 2, abs=3)
    named = int(re.search(r"<t:(\d+)", ping.content)[1])
    assert named - 1 <= (await on_loopback.table(party)).turn.deadline <= named + 3


async def test_a_restart_just_after_the_turn_has_passed_times_out_nobody_untold(on_loopback):
    party = await on_loopback.game(pace="fast")
    mover = party.panel_to_move().owner
    on_loopback.discord.rest.refusal = lambda kind, call: (
        ApiError(Refusal.MISSING_ACCESS) if kind in ("send", "token_send", "token_edit") else None
    )
    while (await on_loopback.truth.state(party.channel)).person_on_turn == mover.id:
        await party.play(moves=1)
    await on_loopback.restart()
    await asyncio.sleep(2 * MINUTE)
    assert on_loopback.timeouts(party) == 0
    assert (await on_loopback.table(party)).turn.is_unreached


async def test_a_live_game_stops_when_its_player_stays_out_of_reach_for_half_an_hour(on_loopback):
    party, _ = await pass_the_turn_unheard(on_loopback, Refusal.MISSING_ACCESS)
    await on_loopback.stay_up(LONG_OUTAGE - 4 * MINUTE)
    assert (await on_loopback.table(party)).stop is None
    await asyncio.sleep(2 * MINUTE)
    assert (await on_loopback.table(party)).stop.reason is StopReason.INTERRUPTED
    assert on_loopback.timeouts(party) == 0


async def test_a_days_turn_begins_when_its_ping_gets_through(on_loopback):
    party = await on_loopback.game(pace="daily", thread=False)
    whole = await on_loopback.time_left(party)
    mover = party.panel_to_move().owner
    await on_loopback.stay_up(20 * MINUTE)  # No panel can be edited any more.
    await party.command(mover, "hand")
    on_loopback.discord.rest.refusal = lambda kind, call: (
        ApiError(Refusal.MISSING_ACCESS) if kind in ("send", "token_send") else None
    )
    while (await on_loopback.truth.state(party.channel)).person_on_turn == mover.id:
        await party.play(moves=1)
    await asyncio.sleep(MINUTE)
    await on_loopback.stay_up(5 * DAY)
    assert "clock starts once I have reached them" in party.board().text
    on_loopback.discord.rest.refusal = None
    await on_loopback.stay_up(MINUTE)
    [ping] = on_loopback.pings(party)
    assert (ping.pings, on_loopback.timeouts(party)) == (
        {u.id for u in party.users if u != mover},
        0,
    )
    assert await on_loopback.time_left(party) == pytest.approx(whole, abs=A_WHILE)
