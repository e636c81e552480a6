"""Several subcommands share these messages and first steps."""

from typing import NoReturn

import typer

from bot.infra.config import Settings, SettingsError, load_settings
from bot.infra.invocation import spelt, way_to_the_demo
from bot.infra.storage.backups import Backups

PORTAL = "https://discord.com/developers/applications"
TOKEN_REFUSED = (
    f"Discord refused DISCORD_TOKEN. At {PORTAL}, open your application, choose Bot, press "
    "Reset Token, and put the new token in .env or the environment."
)
ENDPOINT_SET = (
    "The application has an Interactions Endpoint URL, so no command reaches the bot. "
    f"At {PORTAL}, open it and clear that field under General Information."
)


def no_token() -> str:
    return (
        "DISCORD_TOKEN is not set. Put it in the environment or in .env in this folder, or run "
        f"`{spelt()}` in a terminal for a guided set-up. "
        f"For a demo that needs no token, run {way_to_the_demo()}."
    )


def backups_of(settings: Settings) -> Backups:
    return Backups(settings.database, settings.backup_folder)


def fail(message: object) -> NoReturn:
    typer.echo(str(message), err=True)
    raise typer.Exit(1)


def settings_or_exit() -> Settings:
    try:
        settings = load_settings()
    except SettingsError as error:
        fail(error)
    for warning in settings.warnings:
        typer.echo(warning, err=True)
    return settings
