import asyncio

import pytest

from tests.loopback import Fault, Faults, Refusal, User
from tests.network.on_loopback import A_WHILE
from tests.process.party import is_board


def boards(party):
    return [each for each in party.public() if is_board(each)]


async def test_a_board_that_cannot_be_replaced_is_not_taken_away(on_loopback):
    discord, party = on_loopback.discord, await on_loopback.game()
    await asyncio.sleep(15 * 60)  # No token is left to post with, either.
    board = party.board()
    discord.deny(party.channel, "send_messages")
    for _ in range(15):
        discord.say(party.users[0], party.channel)
    await asyncio.sleep(A_WHILE)
    assert [each.id for each in boards(party)] == [board.id]


async def test_without_send_messages_a_buried_board_comes_down_as_a_follow_up(on_loopback):
    discord, party = on_loopback.discord, await on_loopback.game()
    discord.deny(party.channel, "send_messages")
    chat = [discord.say(party.users[0], party.channel) for _ in range(15)]
    await asyncio.sleep(A_WHILE)
    [board] = boards(party)
    assert board.id > chat[-1].id
    await party.play(moves=3)
    await on_loopback.settle(party)


async def test_another_bots_messages_bury_the_board(on_loopback):
    discord, party = on_loopback.discord, await on_loopback.game()
    chat = [discord.say(User(7, "Another", bot=True), party.channel) for _ in range(40)]
    mover = (await party.next_turn()).owner
    while (panel := await party.next_turn()).owner == mover:
        await party.take_turn(panel)
    await on_loopback.settle(party)
    assert party.board().id > chat[-1].id > party.panel_to_move().id


@pytest.mark.parametrize("delay", [0, 0.3, 1])
async def test_a_board_that_is_deleted_after_its_reply_was_lost_returns(on_loopback, delay):
    discord, party = on_loopback.discord, await on_loopback.game()
    old = party.board()
    discord.rest.faults = Faults(1, kinds=[Fault.DROP_AFTER], requests=["send"])
    await party.command(party.users[0], "board")
    unheard = await discord.until(lambda: next((b for b in boards(party) if b.id != old.id), None))
    await asyncio.sleep(delay)
    discord.rest.faults = None
    discord.delete_message(unheard)
    await on_loopback.settle(party)


async def test_a_board_that_is_deleted_before_the_bot_hears_of_it_returns(on_loopback):
    discord, party = on_loopback.discord, await on_loopback.game()
    old = party.board()
    await party.command(party.users[0], "board")
    new = await discord.until(lambda: next((b for b in boards(party) if b.id != old.id), None))
    discord.gateway.latency = None
    discord.delete_message(new)
    await on_loopback.settle(party)


async def test_an_archived_thread_is_reopened(on_loopback):
    thread = on_loopback.discord.thread(on_loopback.channel)
    party = await on_loopback.game(channel=thread)
    on_loopback.discord.archive(thread)
    await party.play(moves=1)
    await on_loopback.settle(party)
    assert not thread.archived

    on_loopback.discord.archive(thread)
    await party.command(party.users[0], "board")
    await on_loopback.settle(party)
    assert not thread.archived


async def test_without_attach_files_the_board_is_text(on_loopback):
    party = await on_loopback.game()
    assert party.board().files
    on_loopback.discord.deny(party.channel, "attach_files")
    await party.play(moves=1)
    await on_loopback.settle(party)
    assert not party.board().files


async def test_the_old_board_is_kept_true_when_a_new_one_is_refused(on_loopback, errors_logged):
    party = await on_loopback.game()
    on_loopback.refuse("send", Refusal.INVALID_FORM_BODY)
    await party.command(party.users[0], "board")
    await party.play(moves=3)
    await on_loopback.settle(party)
    assert "50035" in errors_logged()[0]


async def test_a_lobby_whose_answer_went_unheard_is_found_and_not_doubled(on_loopback):
    discord, party = on_loopback.discord, on_loopback.party()
    ann, bo = party.users
    discord.rest.faults = Faults(1, kinds=[Fault.DROP_AFTER], callbacks=True)
    await party.command(ann, "easypeasy")
    await party.command(bo, "join")
    await asyncio.sleep(A_WHILE)
    discord.rest.faults = None
    await asyncio.sleep(4 * A_WHILE)
    assert ["2/6" in each.text for each in boards(party)] == [True]
