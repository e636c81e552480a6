"""Ways to start the bot, and what it does about its files."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

import pytest

from bot import __version__
from tests.loopback import Guild
from tests.support.host import ROOT, moves_open_files, posix_only, sql, used_database

SCRIPTS = Path(sysconfig.get_path("scripts"))
IS_THE_GUIDES = Path(sys.prefix) == ROOT / ".venv" and not find_spec("pip")
"""The hosting guide's environment is made by uv, and has no pip."""


def output_of(command, folder, **settings):
    """With no token, so that it connects to nothing."""
    environment = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    environment |= {"PATH": os.devnull, **settings}
    how = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True, "timeout": 60}
    result = subprocess.run(command, cwd=folder, env=environment, **how)
    return result.stdout + result.stderr


@posix_only
@pytest.mark.parametrize(
    "command",
    [
        [str(SCRIPTS / "easy-peasy")],
        [sys.executable, "-m", "bot"],
        [sys.executable, str(ROOT / "main.py")],
        [sys.executable, str(ROOT / "bot" / "app.py")],
    ],
    ids=["script", "module", "main.py", "app.py"],
)
def test_each_way_to_start_names_itself_as_it_was_typed(tmp_path, command):
    assert f"run `{' '.join(command)}` in a terminal" in output_of(command, tmp_path)


@posix_only
def test_the_bare_name_is_used_only_if_the_host_has_it_on_the_path(tmp_path):
    path = {"PATH": str(SCRIPTS)}
    assert "run `easy-peasy` in" in output_of(["easy-peasy"], tmp_path, **path)
    under_uv = output_of(["easy-peasy"], tmp_path, UV_RUN_RECURSION_DEPTH="1", **path)
    assert f"run `{SCRIPTS / 'easy-peasy'}` in" in under_uv


def test_a_missing_library_gets_the_line_that_installs_it(tmp_path):
    without_numpy = "import sys; sys.modules['numpy'] = None; from bot.cli import main; main()"
    [line] = output_of([sys.executable, "-c", without_numpy], tmp_path).splitlines()
    assert "numpy" in line
    with_uv = f"sync --no-dev --project '?{re.escape(str(ROOT))}"
    assert re.search(f"Run `.*{with_uv if IS_THE_GUIDES else 'pip install -r'}.*`", line)


def test_a_missing_demo_gets_an_installer_that_this_environment_has(tmp_path):
    without_simcord = "import sys; sys.modules['simcord'] = None; from bot.cli import main; main()"
    told = output_of([sys.executable, "-c", without_simcord, "demo"], tmp_path)
    assert ("run --no-dev --extra demo" if IS_THE_GUIDES else 'pip install ".[demo]"') in told


def test_an_old_python_is_named(tmp_path):
    on_an_old_one = "import sys; from bot.cli import main; sys.version_info = (3, 10); main()"
    assert "needs Python 3.11 to 3.15" in output_of([sys.executable, "-c", on_an_old_one], tmp_path)


def test_the_version(tmp_path):
    command = [sys.executable, "-m", "bot", "--version"]
    assert output_of(command, tmp_path) == f"easy-peasy {__version__}\n"


async def test_a_name_that_the_code_page_cannot_spell_does_not_stop_the_doctor(
    real_process, monkeypatch
):
    summary = Guild.summary
    monkeypatch.setattr(Guild, "summary", lambda guild: summary(guild) | {"permissions": "0"})
    real_process.env["PYTHONIOENCODING"] = "cp1252"
    real_process.discord.guild("Club 🍀")
    await real_process.bot.start()
    code, report = await real_process.command("doctor")
    assert (code, r"In 'Club \U0001f340' the bot lacks" in report) == (1, True)
    assert "card faces" in report


async def test_a_new_database_is_announced_once_and_the_checkup_each_time(real_process):
    await real_process.bot.start()
    await real_process.bot.restart()
    assert real_process.bot.log.count(f"a new one is made at {real_process.bot.database}") == 1
    assert real_process.bot.log.count("type /checkup") == 2


@pytest.mark.parametrize(("setting", "made"), [("", 1), ("off", 0)])
async def test_the_running_bot_backs_up_unless_told_not_to(real_process, setting, made):
    used_database(real_process.bot.database)
    real_process.env["EASY_PEASY_BACKUPS"] = setting
    await real_process.bot.start()
    await real_process.until(lambda: real_process.bot.log.count("Backed up to") == made)
    await real_process.bot.terminate()
    assert len(list(real_process.folder.glob("backups/*-daily-*.db"))) == made


async def test_the_daily_backup_goes_to_the_chosen_folder(real_process):
    used_database(real_process.bot.database)
    real_process.env["EASY_PEASY_BACKUP_FOLDER"] = "elsewhere"
    await real_process.bot.start()
    await real_process.until(lambda: list(real_process.folder.glob("elsewhere/*-daily-*.db")))
    assert not (real_process.folder / "backups").exists()


@moves_open_files
async def test_moves_are_refused_while_the_file_is_away(real_process):
    await real_process.bot.start()
    party, elsewhere = await real_process.game(), real_process.folder / "elsewhere.db"
    panel = await party.next_turn()
    real_process.bot.database.rename(elsewhere)
    assert not await party.take_turn(panel)
    shutil.copy(elsewhere, real_process.bot.database)
    assert not await party.take_turn(await party.next_turn())
    assert "was moved or replaced while the bot runs" in real_process.bot.log
    elsewhere.replace(real_process.bot.database)
    assert await party.take_turn(await party.next_turn())
    assert real_process.truth.moves_made(party.channel) == 1


@posix_only
@pytest.mark.slow
async def test_a_backup_copied_over_the_live_file_is_noticed_and_restore_mends_it(real_process):
    await real_process.bot.start()
    party = await real_process.game()
    await party.play(moves=2)
    await real_process.command("backup", "copy.db")
    shutil.copyfile(real_process.folder / "copy.db", real_process.bot.database)
    await party.take_turn(await party.next_turn())
    assert "could not save" in " ".join(each.text for each in party.channel.messages.values())
    assert "was moved or replaced" in real_process.bot.log
    await real_process.bot.terminate()
    assert (await real_process.command("restore", "copy.db", "--yes"))[0] == 0
    await real_process.bot.start()
    assert real_process.truth.moves_made(party.channel) == 2
    panel = (await party.command(party.clicks[-1].user, "hand")).message
    assert await party.take_turn(panel)


@posix_only
@pytest.mark.parametrize(
    "line", ["rm easy-peasy.db", "mkdir old; mv easy-peasy.db* old; cp copy.db easy-peasy.db"]
)
@pytest.mark.slow
async def test_files_taken_from_under_the_bot_fool_no_command_and_lose_no_move(real_process, line):
    await real_process.bot.start()
    party = await real_process.game()
    await real_process.command("backup", "copy.db")
    await party.play(moves=3)
    await (await asyncio.create_subprocess_shell(line, cwd=real_process.folder)).wait()
    assert not await party.take_turn(await party.next_turn())
    code, report = await real_process.command("doctor")
    assert (code, "moved or replaced while the bot runs" in report) == (1, True)
    assert "The bot is running" in (await real_process.command("restore", "--yes"))[1]
    await real_process.bot.terminate()
    assert (await real_process.command("restore", "--yes"))[0] == 0
    assert real_process.truth.moves_made(party.channel) == 3


async def test_no_new_database_is_made_beside_the_log_of_an_old_one(real_process):
    await real_process.bot.start()
    await real_process.game()
    await real_process.bot.kill()
    real_process.bot.database.rename(real_process.folder / "elsewhere.db")
    code, output = await real_process.command()
    assert (code, "Move the database back" in output) == (1, True)


async def test_after_a_restore_the_board_and_the_panels_show_the_restored_position(real_process):
    await real_process.bot.start()
    party = await real_process.game()
    await party.play(moves=2)
    await real_process.command("backup", "copy.db")
    await party.play(moves=4)
    await real_process.settle(party)
    await real_process.bot.terminate()
    assert (await real_process.command("restore", "copy.db", "--yes"))[0] == 0
    await real_process.bot.start()
    assert real_process.truth.moves_made(party.channel) == 2
    await real_process.settle(party)


async def test_a_database_that_lacks_a_table_stops_the_start(real_process):
    sql(used_database(real_process.bot.database), "DROP TABLE jobs")
    await real_process.bot.start(wait=False)
    assert await real_process.bot.exited() == 1
    assert "is damaged (it lacks the table jobs)" in real_process.bot.log
