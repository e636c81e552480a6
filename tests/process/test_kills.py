"""SIGKILL at chosen moments. tests/chaos kills at random ones."""

import asyncio

import pytest

from tests.loopback import Fault, Faults
from tests.process.party import Party, control, move_number

pytestmark = pytest.mark.slow


async def test_a_killed_game_is_redrawn_unasked_and_ends_on_its_old_buttons(real_process):
    await real_process.bot.start()
    party = await real_process.game()
    await party.play(moves=1)
    await real_process.settle(party)
    before = dict(party.channel.messages)

    real_process.discord.rest.faults = Faults(1, kinds=[Fault.DROP_BEFORE])
    while panel := party.panel_to_move():  # Until the turn passes to a panel that cannot be edited.
        await party.take_turn(panel)
    await real_process.bot.kill()
    assert party.board() is before[party.board().id]

    real_process.discord.rest.faults = None
    await real_process.bot.start()
    await real_process.settle(party)
    assert party.board().id in before
    assert move_number(party.panel_to_move()) == real_process.truth.moves_made(party.channel)
    await real_process.finish(party)


async def test_a_result_that_a_kill_left_unrecorded_is_not_repeated(
    real_process,
):
    await real_process.bot.start()
    party = await real_process.game(people=1, computers=1)
    real_process.kill_on_posting(lambda message: control(message, "rematch") and not message.owner)
    await party.leave(party.users[0])  # Computers finish the game at once.
    await real_process.bot.exited()
    assert party.standings()

    await real_process.bot.start()
    await real_process.until(
        lambda: not real_process.truth.rows("SELECT * FROM boards")
    )  # Nothing is owed.
    await real_process.finish(party)


async def test_posts_that_the_bot_never_heard_of_leave_no_second_board_or_old_ping(real_process):
    await real_process.bot.start()
    party = await real_process.game(pace="daily", thread=False)
    await real_process.settle(party)
    old_ids, starter = set(party.channel.messages), (await party.next_turn()).owner

    real_process.discord.rest.faults = Faults(1, kinds=[Fault.DROP_AFTER])
    await party.command(starter, "board")
    await real_process.until(lambda: party.board() and party.board().id not in old_ids)
    while (panel := await party.next_turn()).owner == starter:
        await party.take_turn(panel)
    await real_process.until(lambda: any(panel.owner.id in each.pings for each in party.public()))
    await party.take_turn(panel)
    await real_process.bot.kill()

    real_process.discord.rest.faults = None
    await real_process.bot.start()
    await party.play(moves=4)
    await real_process.settle(party)


async def test_a_restart_takes_up_a_computers_turn_and_finds_what_was_deleted(real_process):
    real_process.env["EASY_PEASY_COMPUTER_PAUSE"] = "30"
    await real_process.bot.start()
    games = real_process.game(people=1, computers=1), real_process.game(), real_process.game()
    thinking, without_board, without_channel = await asyncio.gather(*games)
    while (await real_process.truth.state(thinking.channel)).person_on_turn:
        await thinking.play(moves=1)
    await real_process.settle(without_board)
    await real_process.bot.kill()
    made = real_process.truth.moves_made(thinking.channel)
    homeless_id = real_process.truth.table_id(without_channel.channel)
    real_process.discord.delete_message(without_board.board())
    real_process.discord.delete_channel(without_channel.channel)

    real_process.env["EASY_PEASY_COMPUTER_PAUSE"] = "0"
    await real_process.bot.start()
    await real_process.until(lambda: real_process.truth.moves_made(thinking.channel) > made)
    assert real_process.truth.moves(thinking.channel)[made].source == "computer"
    await without_board.play(moves=1)
    await real_process.settle(without_board)
    in_panels = "SELECT id, status FROM tables WHERE surface = 'panels'"
    assert await real_process.until(lambda: real_process.truth.rows(in_panels)) == [
        (homeless_id, "playing")
    ]
    assert real_process.truth.status(without_board.channel) == "playing"


async def test_a_lobby_that_the_bot_never_heard_of_is_found_again(real_process):
    await real_process.bot.start()
    ann = real_process.discord.user("Ann")
    party = Party(real_process.discord, real_process.discord.channel(real_process.guild), [ann])
    real_process.kill_on_posting(lambda message: control(message, "start"))
    lobby = (await party.command(ann, "easypeasy")).message
    await real_process.bot.exited()
    await real_process.bot.start()
    await party.command(ann, "join")
    await real_process.discord.click(ann, lobby, control(lobby, "add-computer")).answer()
    await real_process.settle(party)
    assert [each.id for each in party.public()] == [lobby.id]
