"""What needs no restart, on one process that these tests share."""

import re

import pytest
import pytest_asyncio
from discord import Permissions

from tests.loopback.world import BOT
from tests.process.real_process import open_real_process
from tests.process.truth import Truth

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def real_process(tmp_path_factory):
    async with open_real_process(tmp_path_factory.mktemp("running")) as real_process:
        await (
            real_process.bot.start()
        )  # The loopback refuses privileged intents and invalid commands.
        yield real_process


async def test_start_up_registers_the_commands_in_both_languages(real_process):
    commands = {each["name"]: each for each in real_process.discord.commands}
    wanted = "easypeasy join start leave hand board rules end replay play unseat"
    assert commands.keys() >= set(wanted.split())
    assert not commands.pop("Invite to a table")["name_localizations"]["ja"].isascii()
    for command in commands.values():
        for item in (command, *command.get("options", ())):
            assert not item["description_localizations"]["ja"].isascii()


async def test_the_invite_link_asks_for_just_what_is_needed(real_process):
    [(client, asked)] = re.findall(
        r"authorize\?client_id=(\d+)\S*permissions=(\d+)", real_process.bot.log
    )
    assert int(client) == real_process.discord.bot.id
    assert Permissions(int(asked)) == BOT & ~Permissions(use_application_commands=True)


async def test_the_link_for_a_users_own_install_is_printed(real_process):
    link = f"client_id={real_process.discord.bot.id}&scope=applications.commands&integration_type=1"
    assert link in real_process.bot.log


async def test_nothing_listens_unless_asked(real_process):
    assert real_process.listening() == []


async def test_backup_and_doctor_are_safe_and_a_second_bot_is_refused(real_process):
    party = await real_process.game()
    await party.play(moves=2)
    copy = real_process.folder / "copy.db"

    assert (await real_process.command("backup", str(copy)))[0] == 0
    assert Truth(copy).moves(party.channel) == real_process.truth.moves(party.channel) != {}
    code, said = await real_process.command("doctor")
    assert (code, "is sound" in said) == (0, True), said
    code, said = await real_process.command()
    assert (code, said.count("\n")) == (1, 1), said
    assert "Another easy-peasy process is already using" in said

    assert real_process.discord.counters.identifies == 1
    await party.play(moves=2)
    assert real_process.truth.moves_made(party.channel) == 4
