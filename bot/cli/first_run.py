"""The guided set-up for a host who has no token yet."""

import typer

from bot.cli.common import PORTAL, fail
from bot.config import ENV_FILE, clean_token, save_token

STEPS = f"""\
Welcome to Easy Peasy. The bot needs a token from Discord:

  1. Open {PORTAL} and press New Application.
  2. Choose Bot, press Reset Token, and copy the token. Leave the privileged intents off.

To look around without a token, press Ctrl-C and run `easy-peasy demo`.
"""


def ask_for_token() -> str:
    typer.echo(STEPS)
    while True:
        try:
            return clean_token(
                typer.prompt("Paste DISCORD_TOKEN (it stays hidden)", hide_input=True)
            )
        except ValueError as wanted:
            typer.echo(f"That is not {wanted}.")


def keep_token(token: str) -> None:
    try:
        save_token(token)
    except OSError as error:
        fail(f"{ENV_FILE} cannot be written: {error.strerror}. Set DISCORD_TOKEN yourself.")
    typer.echo(f"Saved to {ENV_FILE.resolve()}, which only you can read.")
