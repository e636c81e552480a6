"""The list of subcommands."""

import typer

from bot.cli.arena import arena
from bot.cli.replay import replay

# Typer's own tracebacks can print local variables, and one of those is the token.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(replay)
app.command()(arena)


@app.callback()
def start() -> None:
    """Easy Peasy for Discord."""
