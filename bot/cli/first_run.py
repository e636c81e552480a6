"""Guide a host who has no token yet through the set-up."""

import asyncio

import discord
import typer

from bot.cli import network
from bot.cli.common import PORTAL, fail
from bot.discord_io import faults
from bot.infra.config import ENV_FILE, Settings, clean_token, save_token
from bot.infra.invocation import way_to_the_demo

STEPS = f"""\
Welcome to Easy Peasy. The bot needs a token from Discord:

  1. Open {PORTAL} and press New Application.
  2. Choose Installation, set Install Link to None, and save. The bot prints a better link.
  3. Choose Bot, press Reset Token, and copy the token. Leave the privileged intents off.
"""
REFUSED = (
    "Discord refused that token. Copy it from the Bot page: the Client Secret, the Public Key "
    "and the Application ID will not do, and Reset Token ends all earlier tokens."
)
CTRL_V = "\x16"
"""At a hidden prompt, Windows' older console passes this key on instead of pasting."""
USE_THE_MOUSE = "Ctrl-V does not paste here. Right-click in this window instead, and press Enter."


def set_up(settings: Settings) -> str:
    """Ask for a token until Discord does not refuse it, then save it and return it."""
    typer.echo(STEPS)
    typer.echo(f"To look around without a token, press Ctrl-C and run {way_to_the_demo()}.\n")
    while asyncio.run(_is_refused(settings, token := _ask())):
        typer.echo(REFUSED)
    try:
        save_token(token)
    except OSError as error:
        fail(f"{ENV_FILE} cannot be written: {error.strerror}. Set DISCORD_TOKEN yourself.")
    typer.echo(f"Saved to {ENV_FILE.resolve()}. Keep that file private.")
    return token


def _ask() -> str:
    while True:
        pasted = typer.prompt("Paste DISCORD_TOKEN (it stays hidden)", hide_input=True)
        try:
            return clean_token(pasted.strip().removeprefix("DISCORD_TOKEN="))
        except ValueError as wanted:
            typer.echo(USE_THE_MOUSE if CTRL_V in pasted else f"That is not {wanted}.")


async def _is_refused(settings: Settings, token: str) -> bool:
    try:
        async with network.logged_in(settings, token):
            return False
    except discord.LoginFailure:
        return True
    except faults.DISCORD_ERRORS:
        # Discord shows a token only once, so an unchecked one is kept. Start-up reports the outage.
        return False
