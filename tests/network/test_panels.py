import asyncio

import pytest

from tests.loopback import Fault, Faults, Latency, Refusal
from tests.network.on_loopback import A_WHILE
from tests.process.party import control
from tests.support.faces import in_symbols


@pytest.mark.parametrize("seed", range(8))
async def test_my_hand_crossed_with_a_move_leaves_one_live_panel(on_loopback, seed):
    discord, party = on_loopback.discord, await on_loopback.game()
    discord.set_latency(Latency(0.1, 0.4, seed))
    old, board = await party.next_turn(), party.board()
    discord.click(old.owner, board, control(board, "hand"))
    await asyncio.sleep(0.15)
    assert await party.click(old, "up")
    await on_loopback.settle(party)
    assert len(on_loopback.panels(party, old.owner)) == 1
    await party.play(moves=3)
    await on_loopback.settle(party)


async def test_a_hint_asked_for_twice_stays_until_the_position_changes(on_loopback):
    discord, party = on_loopback.discord, await on_loopback.game(people=1, computers=1)
    panel = await party.next_turn()
    for _ in range(2):
        discord.click(panel.owner, panel, control(panel, "hint"))
        await asyncio.sleep(0.05)
    await asyncio.sleep(A_WHILE)
    assert "💡" in discord.current(panel).text
    await on_loopback.restart()
    panel = (await party.command(panel.owner, "hand")).message
    assert "💡" in panel.text
    await party.click(panel, party.choose(panel))
    assert "💡" not in discord.current(panel).text


async def test_refresh_is_on_every_version_of_a_panel(on_loopback):
    versions = []
    on_loopback.discord.watch(lambda change, message: message.owner and versions.append(message))
    party = await on_loopback.game()
    await party.play(moves=4)
    for user in party.users:
        await party.leave(user)
    await on_loopback.discord.until(party.standings, 60)
    await on_loopback.settle(party)
    assert any(each.moves for each in versions)
    assert any(control(each, "rematch") for each in versions)
    panels = [each for each in versions if not control(each, "yes")]
    assert {control(each, "refresh") for each in panels} == {
        f"refresh:{on_loopback.truth.table_id(party.channel)}"
    }


async def test_refresh_wakes_a_panel_that_paused_on_its_turn(on_loopback):
    discord, party = on_loopback.discord, await on_loopback.game()
    panel = await party.next_turn()
    await asyncio.sleep(15 * 60)
    assert "Press 🔄" in discord.current(panel).text
    await discord.click(panel.owner, panel, control(panel, "refresh")).answer()
    await party.leave(next(user for user in party.users if user != panel.owner))
    await asyncio.sleep(A_WHILE)
    assert "Press 🔄" not in discord.current(panel).text
    assert "🤖" in discord.current(panel).text


async def test_the_clicked_message_is_edited_as_the_original(on_loopback):
    edited = []
    on_loopback.refuse(
        "token_edit", Refusal.UNKNOWN_MESSAGE, lambda c: edited.append(c.path["message"])
    )
    party = await on_loopback.game()
    await party.play(moves=6)
    await on_loopback.settle(party)
    assert set(edited) == {"@original"}


async def test_a_rivals_turn_of_several_moves_costs_a_waiting_panel_one_edit(on_loopback):
    discord, party = on_loopback.discord, await on_loopback.game(3)
    panel, edits = await party.next_turn(), []
    mover = panel.owner
    discord.watch(lambda change, message: message.owner and edits.append(message.owner))
    await party.click(panel, "up")
    await asyncio.sleep(5)
    await party.click(discord.current(panel), "draw")
    while (panel := discord.current(panel)).moves:
        await asyncio.sleep(4)
        await party.take_turn(panel)
    await discord.until(party.panel_to_move, seconds=0.5)  # One trip to Discord.
    await on_loopback.settle(party)
    assert edits.count(mover) >= 3
    assert [edits.count(user) for user in party.users if user != mover] == [1, 1]


async def test_a_rival_who_stops_in_mid_turn_is_shown_all_the_same(on_loopback):
    party = await on_loopback.game()
    await party.click(await party.next_turn(), "up")
    await asyncio.sleep(on_loopback.timing.rivals_turn + 2)
    for user in party.users:
        assert "⬆️" in in_symbols(on_loopback.panels(party, user)[0].text)


async def test_a_click_that_crosses_its_panels_deletion_gets_a_new_panel(on_loopback):
    discord, party = on_loopback.discord, await on_loopback.game()
    old = await party.next_turn()
    discord.rest.faults = Faults(1, kinds=[Fault.DROP_BEFORE], requests=["token_delete"])
    await party.command(old.owner, "hand")
    await discord.until(discord.counters.faults.total)
    assert await party.click(old, "up")
    discord.rest.faults = None
    await on_loopback.settle(party)
    assert len(on_loopback.panels(party, old.owner)) == 1


async def test_a_token_that_dies_early_is_dropped_and_its_player_pinged(on_loopback):
    party = await on_loopback.game()
    on_loopback.discord.advance(16 * 60)
    await party.play(moves=8)
    assert {click.user for click in party.clicks} == set(party.users)
    counters = on_loopback.discord.counters
    assert (counters.dead_token_uses > 0, counters.dead_token_repeats) == (True, 0)


@pytest.mark.parametrize("late", ["token_edit", "callback"])
async def test_a_call_that_is_overtaken_never_leaves_an_older_state(on_loopback, late):
    discord, party = on_loopback.discord, await on_loopback.game()
    mover = await party.next_turn()
    [waiting] = on_loopback.panels(party, next(each for each in party.users if each != mover.owner))
    discord.set_latency(None)

    async def refresh():
        await discord.click(waiting.owner, waiting, control(waiting, "refresh")).answer()

    if late == "callback":
        discord.rest.delays["callback"] = [2.5]
        held = asyncio.create_task(refresh())
        await asyncio.sleep(0.1)
        await party.click(mover, "up")
    else:
        discord.rest.delays["token_edit"] = [2.5]
        await party.click(mover, "up")
        held = asyncio.create_task(discord.until(lambda: not discord.rest.delays["token_edit"], 30))
        await held
    await party.click(discord.current(mover), "draw")
    await refresh()
    await held
    await on_loopback.settle(party)


async def test_a_panel_never_jumps_from_under_a_click(on_loopback):
    party = await on_loopback.game()
    await on_loopback.restart()
    panel = await party.next_turn()
    await party.command(panel.owner, "rules")
    await party.click(panel, "up")
    await on_loopback.settle(party)
    assert party.panel_to_move().id == panel.id
