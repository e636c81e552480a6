"""Test the restart back-off, and that the files and pages for hosts agree with the product."""

import configparser
import json
import re
import subprocess
import sys
import tomllib
from importlib.metadata import version
from itertools import cycle

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from typer.testing import CliRunner

from bot import __version__
from bot.cli.commands import app
from bot.cli.replay import MAX_RECORD_BYTES, MAX_ROUND_MOVES
from bot.infra.config import LONGEST_VALUE, MAX_ENV_BYTES
from bot.tables import limits
from bot.tables.model.state import MAX_MOVES_PER_ROUND
from deploy import keep_running
from tests.support.host import LATEST, ROOT, documented, posix_only

DAY = 24 * 3600
STARTS_A_DAY = 160
"""docs/operating.md promises this limit."""


def read(name):
    return (ROOT / name).read_text("utf-8")


def starts_in_a_day(lifetimes):
    starts = now = wait = 0
    for ran_for in cycle(lifetimes):
        if now >= DAY:
            return starts
        wait = keep_running.next_wait(wait, ran_for)
        starts, now = starts + 1, now + ran_for + wait
    return None


def test_no_rhythm_of_crashes_comes_near_discords_limit():
    rhythms = [
        [ran_for] + [0] * quick_crashes
        for ran_for in (0, 11, 61, 601, keep_running.HEALTHY_RUN)
        for quick_crashes in range(20)
    ]
    assert max(map(starts_in_a_day, rhythms)) <= STARTS_A_DAY


def test_a_crash_after_a_long_run_is_made_good_at_once():
    assert keep_running.next_wait(keep_running.LONGEST_WAIT, DAY) == keep_running.FIRST_WAIT


def test_a_failing_command_is_started_again_until_it_ends_well(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(keep_running, "FIRST_WAIT", 0.01)
    monkeypatch.chdir(tmp_path)
    fails_twice = "runs = open('runs', 'a'); runs.write('x'); raise SystemExit(3 - runs.tell())"
    assert keep_running.keep_running([sys.executable, "-c", fails_twice]) == 0
    assert capsys.readouterr().err.splitlines() == [
        "Exit code 2. Starting again in 0.01 s.",
        "Exit code 1. Starting again in 0.02 s.",
    ]


@posix_only
@pytest.mark.parametrize(
    ("script", "last_words"),
    [
        ("trap 'echo Saved; exit 1' TERM; echo Running; while :; do sleep 0.05; done", "Saved\n"),
        ("exit 1", ""),
    ],
    ids=["running", "waiting"],
)
def test_a_stop_reaches_the_command_and_ends_the_restarts(script, last_words):
    command = [sys.executable, keep_running.__file__, "sh", "-c", script]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **output) as process:
        process.stdout.readline()
        process.terminate()
        assert (process.stdout.read(), process.wait()) == (last_words, 0)


def test_the_image_copies_just_what_the_build_is_given():
    lines = re.findall(r"^COPY (?!--from)(.+) \S+$", read("Dockerfile"), re.MULTILINE)
    copied = " ".join(lines).split()
    assert copied == re.findall(r"^!(.+)", read(".dockerignore"), re.MULTILINE)
    assert [name for name in copied if not (ROOT / name).exists()] == []


def test_the_image_and_the_unit_back_off_and_are_not_root():
    image = dict(re.findall(r"^([A-Z]+) (.+)", read("Dockerfile"), re.MULTILINE))
    unit = configparser.ConfigParser(interpolation=None)
    unit.read_string(read("deploy/easy-peasy.service"))
    service = unit["Service"]
    for command in (json.loads(image["CMD"]), service["ExecStart"].split()):
        programs = [word.rpartition("/")[2] for word in command]
        assert programs == ["python", "keep_running.py", "easy-peasy"]
    assert not {image["USER"], service["User"]} & {"0", "root"}
    assert image["WORKDIR"] == image["VOLUME"]
    assert DAY / service.getint("RestartSec") <= STARTS_A_DAY


def test_both_guides_give_the_same_commands():
    english, japanese = (
        re.findall(r"```\w+\n(.*?)```", read(f"docs/{page}.md"), re.DOTALL)
        for page in ("hosting", "hosting.ja")
    )
    assert english == japanese != []


def test_the_tested_versions_are_the_ones_that_are_wanted_and_installed():
    groups = tomllib.loads(read("pyproject.toml"))["dependency-groups"]
    lines = [line for line in read("constraints.txt").splitlines() if line and line[0] != "#"]
    assert [line for line in lines if not re.fullmatch(r"[\w-]+==[\w.]+( ; [^/]+)?", line)] == []
    pins = {
        pin.name: pin.specifier
        for pin in map(Requirement, lines)
        if not pin.marker or any(pin.marker.evaluate({"extra": e}) for e in ("demo", "test"))
    }
    assert [name for name, pinned in pins.items() if version(name) not in pinned] == []
    for wanted in map(Requirement, groups["bot"] + groups["demo"] + groups["test"]):
        assert canonicalize_name(wanted.name) in pins
        if not wanted.marker or wanted.marker.evaluate():
            assert version(wanted.name) in wanted.specifier
    assert read("requirements.txt").splitlines()[1:] == ["-r constraints.txt"]


def test_a_new_migration_needs_a_new_version_with_its_own_section():
    """Add a release to this list, and never change one that is in it."""
    schemas = {"2.0": 16, "1.2": 12}
    assert schemas[__version__.rpartition(".")[0]] == LATEST
    sections = re.findall(r"^## (.+)\n\nDatabase schema (\d+)", read("CHANGELOG.md"), re.MULTILINE)
    assert [(release, int(schema)) for release, schema in sections] == list(schemas.items())


@pytest.mark.parametrize("page", [".env.example", "docs/operating.md"])
def test_hosts_are_told_of_every_setting_and_no_other(page):
    setting = r"\b(?:DISCORD|EASY_PEASY)_[A-Z_]+"
    assert set(re.findall(setting, read(page))) == set(
        re.findall(setting, read("bot/infra/config.py"))
    )


@pytest.mark.parametrize(
    ("row", "limit"),
    [
        ("Open tables for a person", limits.TABLES_PER_PERSON),
        ("Open tables in a server", limits.TABLES_PER_SERVER),
        ("Costly requests by a person in a minute", limits.COSTLY_REQUESTS_PER_MINUTE),
        ("Moves in a round", MAX_MOVES_PER_ROUND),
        ("Bytes in `.env`", MAX_ENV_BYTES),
        ("Characters in a setting", LONGEST_VALUE),
        ("Bytes in a record file", MAX_RECORD_BYTES),
        ("Moves in a round of a record file", MAX_ROUND_MOVES),
    ],
)
def test_the_documented_limits_are_the_real_ones(row, limit):
    assert f"| {row} | {limit:,} |" in read("docs/operating.md")


@pytest.mark.parametrize(("heading", "flags"), [("Replaying", []), ("For programs", ["--json"])])
def test_the_documented_record_replays_as_shown(tmp_path, monkeypatch, heading, flags):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.json").write_text(documented("records.md", "The record", "json"))
    output = CliRunner().invoke(app, ["replay", *flags, "game.json"]).stdout
    typed = " ".join(["$ easy-peasy replay", *flags, "game.json"])
    assert f"{typed}\n{output}" == documented("records.md", heading, "console")
