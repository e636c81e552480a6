"""SIGKILL at chosen moments. tests/chaos kills at random ones."""

import asyncio

import pytest

from bot.infra.text.catalogue import language
from tests.loopback import Fault, Faults
from tests.process.party import Party, control, move_number

pytestmark = pytest.mark.slow


async def test_a_killed_game_is_redrawn_unasked_and_ends_on_its_old_buttons(stage):
    await stage.bot.start()
    party = await stage.game()
    await party.play(moves=1)
    await stage.settle(party)
    before = dict(party.channel.messages)

    stage.discord.rest.faults = Faults(1, kinds=[Fault.DROP_BEFORE])
    while panel := party.offer():  # Until the turn passes to a panel that cannot be edited.
        await party.take_turn(panel)
    await stage.bot.kill()
    assert party.board() is before[party.board().id]

    stage.discord.rest.faults = None
    await stage.bot.start()
    await stage.settle(party)
    assert party.board().id in before
    assert move_number(party.offer()) == stage.truth.moves_made(party.channel)
    await stage.finish(party)


async def test_a_score_sheet_and_a_result_that_a_kill_left_unrecorded_are_not_repeated(stage):
    await stage.bot.start()
    party = await stage.game(people=1, computers=1)
    first_sheet = language("en")("sheet-footer", round=1)
    stage.kill_on_posting(lambda message: first_sheet in message.text)
    await party.leave(party.users[0])  # Computers finish the game at once.
    await stage.bot.exited()
    assert not party.standings()

    await stage.bot.start(wait=False)
    stage.kill_on_posting(lambda message: control(message, "rematch") and not message.owner)
    await stage.bot.exited()
    assert party.standings()

    await stage.bot.start()
    await stage.until(lambda: not stage.truth.rows("SELECT * FROM boards"))  # Nothing is owed.
    await stage.finish(party)


async def test_posts_that_the_bot_never_heard_of_leave_no_second_board_or_old_ping(stage):
    await stage.bot.start()
    party = await stage.game(pace="daily", thread=False)
    await stage.settle(party)
    old_ids, starter = set(party.channel.messages), (await party.next_turn()).owner

    stage.discord.rest.faults = Faults(1, kinds=[Fault.DROP_AFTER])
    await party.command(starter, "board")
    await stage.until(lambda: party.board() and party.board().id not in old_ids)
    while (panel := await party.next_turn()).owner == starter:
        await party.take_turn(panel)
    await stage.until(lambda: any(panel.owner.id in each.pings for each in party.public()))
    await party.take_turn(panel)
    await stage.bot.kill()

    stage.discord.rest.faults = None
    await stage.bot.start()
    await party.play(moves=4)
    await stage.settle(party)


async def test_a_restart_takes_up_a_computers_turn_and_finds_what_was_deleted(stage):
    stage.env["EASY_PEASY_COMPUTER_PAUSE"] = "30"
    await stage.bot.start()
    games = stage.game(people=1, computers=1), stage.game(), stage.game()
    thinking, without_board, without_channel = await asyncio.gather(*games)
    while (await stage.truth.state(thinking.channel)).person_on_turn:
        await thinking.play(moves=1)
    await stage.settle(without_board)
    await stage.bot.kill()
    made = stage.truth.moves_made(thinking.channel)
    homeless_id = stage.truth.table_id(without_channel.channel)
    stage.discord.delete_message(without_board.board())
    stage.discord.delete_channel(without_channel.channel)

    stage.env["EASY_PEASY_COMPUTER_PAUSE"] = "0"
    await stage.bot.start()
    await stage.until(lambda: stage.truth.moves_made(thinking.channel) > made)
    assert stage.truth.moves(thinking.channel)[made].maker == "computer"
    await without_board.play(moves=1)
    await stage.settle(without_board)
    in_panels = "SELECT id, status FROM tables WHERE surface = 'panels'"
    assert await stage.until(lambda: stage.truth.rows(in_panels)) == [(homeless_id, "playing")]
    assert stage.truth.status(without_board.channel) == "playing"


async def test_a_lobby_that_the_bot_never_heard_of_is_found_again(stage):
    await stage.bot.start()
    ann = stage.discord.user("Ann")
    party = Party(stage.discord, stage.discord.channel(stage.guild), [ann])
    stage.kill_on_posting(lambda message: control(message, "start"))
    lobby = (await party.command(ann, "easypeasy")).message
    await stage.bot.exited()
    await stage.bot.start()
    await party.command(ann, "join")
    await stage.discord.click(ann, lobby, control(lobby, "add-computer")).answer()
    await stage.settle(party)
    assert [each.id for each in party.public()] == [lobby.id]
