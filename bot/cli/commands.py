"""Register the subcommands of `easy-peasy`."""

import io
import sys
from typing import Annotated

import typer

from bot import __version__
from bot.cli.arena import arena
from bot.cli.backup import backup
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.replay import replay
from bot.cli.restore import restore
from bot.cli.run import run

# Typer's own tracebacks can print local variables, and one of those is the token.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for command in (run, demo, doctor, backup, restore, replay, arena):
    app.command()(command)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Easy Peasy for Discord. With no command, it runs the bot."""
    if version:
        typer.echo(f"easy-peasy {__version__}")
        raise typer.Exit
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Output that Windows sends to a file is in a code page, which cannot spell every name.
        sys.stdout.reconfigure(errors="backslashreplace")
    if context.invoked_subcommand is None:
        run()
