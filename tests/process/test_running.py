"""What needs no restart, on one process that these tests share."""

import asyncio
import re

import pytest
import pytest_asyncio
from discord import Permissions

from tests.loopback import Callback, Fault, Faults
from tests.loopback.world import BOT
from tests.process.party import control
from tests.process.stage import open_stage
from tests.process.truth import Truth

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def stage(tmp_path_factory):
    async with open_stage(tmp_path_factory.mktemp("running")) as stage:
        await stage.bot.start()  # The loopback refuses privileged intents and invalid commands.
        yield stage


async def test_start_up_registers_the_commands_in_both_languages(stage):
    commands = {each["name"]: each for each in stage.discord.commands}
    wanted = "easypeasy join start leave hand board rules end replay play unseat"
    assert commands.keys() >= set(wanted.split())
    for command in commands.values():
        for item in (command, *command.get("options", ())):
            assert not item["description_localizations"]["ja"].isascii()


async def test_the_invite_link_asks_for_just_what_is_needed(stage):
    [(client, asked)] = re.findall(r"authorize\?client_id=(\d+)\S*permissions=(\d+)", stage.bot.log)
    assert int(client) == stage.discord.bot.id
    assert Permissions(int(asked)) == BOT & ~Permissions(use_application_commands=True)


async def test_nothing_listens_unless_asked(stage):
    assert stage.listening() == []


async def test_backup_and_doctor_are_safe_and_a_second_bot_is_refused(stage):
    party = await stage.game()
    await party.play(moves=2)
    copy = stage.folder / "copy.db"

    assert (await stage.command("backup", str(copy)))[0] == 0
    assert Truth(copy).moves(party.channel) == stage.truth.moves(party.channel) != {}
    code, said = await stage.command("doctor")
    assert (code, "is sound" in said) == (0, True), said
    code, said = await stage.command()
    assert (code, said.count("\n")) == (1, 1), said
    assert "Another easy-peasy process is already using" in said

    assert stage.discord.counters.identifies == 1
    await party.play(moves=2)
    assert stage.truth.moves_made(party.channel) == 4


async def test_an_archived_thread_is_reopened(stage):
    thread = stage.discord.thread(stage.discord.channel(stage.guild))
    party = await stage.game(thread)
    await stage.settle(party)
    stage.discord.archive(thread)
    await party.play(moves=1)
    await stage.settle(party)
    assert not thread.archived

    stage.discord.archive(thread)
    await party.command(party.users[0], "board")
    await stage.until(lambda: not thread.archived)
    await stage.settle(party)


async def test_without_attach_files_the_board_is_text(stage):
    party = await stage.game()
    await stage.settle(party)
    assert party.board().files
    stage.discord.deny(party.channel, "attach_files")
    await party.play(moves=1)
    await stage.settle(party)
    assert not party.board().files


async def test_a_click_on_a_panel_that_was_just_deleted_is_answered(stage):
    party = await stage.game()
    old = await party.next_turn()
    await party.command(old.owner, "hand")
    await stage.until(lambda: not stage.discord.current(old))
    answer = await stage.discord.click(old.owner, old, control(old, "move")).answer()
    assert (answer.type, answer.message.owner) == (Callback.MESSAGE, old.owner)
    assert stage.truth.moves_made(party.channel) == 1
    await stage.settle(party)


async def test_an_old_panel_that_is_clicked_before_its_deletion_stays(stage):
    discord, party = stage.discord, await stage.game()
    old = await party.next_turn()
    discord.rest.faults = Faults(1, kinds=[Fault.DROP_BEFORE], requests=["token_delete"])
    fresh = (await party.command(old.owner, "hand")).message
    await stage.until(
        lambda: stage.truth.rows("SELECT 1 FROM panels WHERE message_id = ?", fresh.id)
    )
    await discord.click(old.owner, old, f"refresh:{stage.truth.table_id(party.channel)}").answer()
    await stage.until(lambda: stage.truth.rows("SELECT 1 FROM panels WHERE message_id = ?", old.id))
    discord.rest.faults = None
    await stage.until(lambda: not discord.current(fresh))
    await stage.settle(party)
    assert discord.current(old)


async def test_a_buried_panel_comes_down_despite_a_dropped_connection(stage):
    discord, party = stage.discord, await stage.game()
    await party.next_turn()
    chat = [discord.say(party.users[0], party.channel) for _ in range(3)]
    dropped = discord.counters.faults.total()
    discord.rest.faults = Faults(1, kinds=[Fault.DROP_BEFORE], requests=["token_send"])
    playing = asyncio.create_task(party.play(moves=8))
    await stage.until(lambda: discord.counters.faults.total() > dropped)
    playing.cancel()
    discord.rest.faults = None
    await stage.until(lambda: party.offer() and party.offer().id > chat[-1].id)


async def test_a_token_that_dies_early_is_dropped_and_its_player_pinged(stage):
    party = await stage.game()
    await stage.settle(party)
    stage.discord.advance(16 * 60)
    await party.play(moves=8)
    assert {click.user for click in party.clicks} == set(party.users)
    counters = stage.discord.counters
    assert (counters.dead_token_uses > 0, counters.dead_token_repeats) == (True, 0)
