"""Spell the bot's commands in the way that this host can type them."""

import os
import shlex
import shutil
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

NAME = "easy-peasy"
SOURCE = Path(__file__).parents[2]
"""This is the downloaded folder, unless the bot was installed from it into an environment."""


def spelt(arguments: str = "") -> str:
    started = Path(sys.argv[0])
    if started.name == "__main__.py":
        program = f"{_program(sys.executable)} -m bot"
    elif started.suffix == ".py":
        program = f"{_program(sys.executable)} {typed_path(started)}"
    else:
        program = _program(shutil.which(NAME, path=sysconfig.get_path("scripts")) or sys.argv[0])
    return f"{program} {arguments}".strip()


def way_to_install() -> str:
    """Return the command that brings this environment's libraries up to date."""
    if command := _with_uv("sync --no-dev"):
        return command
    requirements = SOURCE / "requirements.txt"
    wanted = typed_path(requirements) if requirements.exists() else requirements.name
    return f"{_program(sys.executable)} -m pip install -r {wanted}"


def has_demo() -> bool:
    return all(map(find_spec, ("simcord", "linkify_it")))


def way_to_the_demo() -> str:
    """Return the commands that start the demo, and first install it if it is missing."""
    if has_demo():
        return f"`{spelt('demo')}`"
    if command := _with_uv("run --no-dev --extra demo"):
        return f"`{command} {NAME} demo`"
    install = f'{_program(sys.executable)} -m pip install ".[demo]"'
    return f"`{install}` in the downloaded folder, and then `{spelt('demo')}`"


def typed_path(path: Path) -> str:
    here = Path.cwd()
    text = str(path.relative_to(here) if path.is_relative_to(here) else path)
    return shlex.quote(text) if os.name == "posix" else f'"{text}"' if " " in text else text


def _with_uv(arguments: str) -> str | None:
    """Spell a command of uv's if it has made this environment, as only it makes one without pip."""
    if Path(sys.prefix) != SOURCE / ".venv" or find_spec("pip"):
        return None
    uv = shutil.which("uv", path=SOURCE / ".uv" / Path(sys.executable).parent.name)
    project = "" if Path.cwd() == SOURCE else f" --project {typed_path(SOURCE)}"
    return f"{typed_path(Path(uv)) if uv else 'uv'} {arguments}{project}"


def _program(path: str) -> str:
    """Shorten a program to its name if it is on PATH. What `uv run` adds to PATH does not last."""
    program = Path(path).absolute()
    found = None if "UV_RUN_RECURSION_DEPTH" in os.environ else shutil.which(program.name)
    is_on_path = found is not None and Path(found) == program
    return program.name.removesuffix(".exe") if is_on_path else typed_path(program)
