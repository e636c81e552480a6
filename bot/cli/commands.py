"""The list of subcommands."""

import io
import sys

import typer

from bot.cli.arena import arena
from bot.cli.backup import backup
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.replay import replay
from bot.cli.run import run

# Typer's own tracebacks can print local variables, and one of those is the token.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for command in (run, demo, doctor, backup, replay, arena):
    app.command()(command)


@app.callback(invoke_without_command=True)
def start(context: typer.Context) -> None:
    """Easy Peasy for Discord. With no command, it runs the bot."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A Windows code page cannot spell every name.
    if context.invoked_subcommand is None:
        run()
