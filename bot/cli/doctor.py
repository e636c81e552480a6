"""`easy-peasy doctor` finds what is wrong with an installation, and says how to mend it."""

import asyncio
import logging
import os
import platform
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

import discord
import typer

from bot import __version__
from bot.cli import common, network
from bot.cli.logs import start_logging
from bot.discord_io import discord_internals, faults, permissions
from bot.discord_io.faces import FACES
from bot.infra.config import ENV_FILE, Settings, SettingsError, load_settings
from bot.infra.invocation import spelt
from bot.infra.storage import files, schema
from bot.infra.storage.backups import made_at
from bot.infra.storage.errors import DatabaseFileError
from bot.infra.text.catalogue import language

STALE_BACKUP = timedelta(days=2)
SERVERS_NAMED = 5
NOTHING = files.Contents(0, 0, set(), Counter())


class Finding(NamedTuple):
    """A finding is one line of the report."""

    verdict: Literal["ok", "note", "FAULT"]
    text: str


def doctor() -> None:
    """Check the settings, the database, the token and the permissions. Safe while games run."""
    try:
        settings = load_settings()
    except SettingsError as error:
        findings = [Finding("FAULT", line) for line in str(error).splitlines()]
    else:
        start_logging(settings.token, logging.ERROR)
        findings = [Finding("FAULT", warning) for warning in settings.warnings]
        findings = findings or [Finding("ok", "The settings are valid.")]
        findings += _check_database(settings.database)
        is_sound = findings[-1].verdict == "ok"
        if not files.off_limits(settings.database):
            findings += [_check_process(settings), *_check_backups(settings)]
        findings += _check_privacy(ENV_FILE, settings.database)
        has_rows = is_sound and files.schema_version(settings.database)
        held = files.contents(settings.database) if has_rows else NOTHING
        findings += asyncio.run(_check_discord(settings, held))
    typer.echo(f"Easy Peasy {__version__} on Python {platform.python_version()}")
    for verdict, text in findings:
        typer.echo(f"{verdict:<5} {text}")
    raise typer.Exit(int(any(finding.verdict == "FAULT" for finding in findings)))


def _check_database(path: Path) -> Iterator[Finding]:
    if barred := files.off_limits(path):
        advice = "Change its owner or mode, or point EASY_PEASY_DB elsewhere."
        yield Finding("FAULT", f"The bot must be able to read and write {barred}. {advice}")
        return
    latest = len(schema.migrations())
    restore = f"Restore a backup with `{spelt('restore')}`, or point EASY_PEASY_DB at another file."
    try:
        version = schema.usable_version(path, latest)
    except schema.NewerDatabaseError as error:
        yield Finding("FAULT", str(error))
        return
    except DatabaseFileError as error:
        yield Finding("FAULT", f"{error} {restore}")
        return
    if not version:
        yield Finding("ok", f"{path.resolve()} will be created at the first start.")
    elif damage := files.damage(path, schema.migrations()):
        yield Finding("FAULT", f"{path} is damaged ({damage[0]}). {restore}")
    else:
        upgrade = " The next start will back it up and migrate it." * (version < latest)
        yield Finding("ok", f"{path} is sound (schema {version}).{upgrade}")


def _check_process(settings: Settings) -> Finding:
    if not files.is_in_use(settings.database):
        return Finding("note", f"The bot is not running. Start it with `{spelt()}`.")
    if files.adrift_marker(settings.database).exists() or not settings.database.exists():
        return Finding("FAULT", f"{files.adrift_advice(settings.database)}.")
    return Finding("ok", "The bot is running.")


def _check_backups(settings: Settings) -> Iterator[Finding]:
    backups = common.backups_of(settings)
    try:
        backups.check_folder()
    except DatabaseFileError as error:
        yield Finding("FAULT", f"{error} Or point EASY_PEASY_BACKUP_FOLDER elsewhere.")
    advice = f"{'' if settings.backups else 'Daily ones are off. '}Run `{spelt('backup')}`."
    if backup := backups.newest():
        told = f"The last backup is {backup}, of {made_at(backup):%Y-%m-%d %H:%M}."
        is_stale = datetime.now() - made_at(backup) > STALE_BACKUP
        yield Finding("note", f"{told} {advice}") if is_stale else Finding("ok", told)
    elif settings.database.exists():
        yield Finding("note", f"There is no backup yet. {advice}")


def _check_privacy(*paths: Path) -> Iterator[Finding]:
    for path in paths:
        # On Windows a file's mode does not tell who can read it.
        if os.name == "posix" and os.access(path, os.R_OK) and _is_shared(path):
            yield Finding("note", f"Other users can read {path}. Run: chmod 600 {path}")


def _is_shared(path: Path) -> bool:
    return path.is_file() and bool(path.stat().st_mode & 0o077)


async def _check_discord(settings: Settings, held: files.Contents) -> list[Finding]:
    if settings.token is None:
        return [Finding("FAULT", common.no_token())]
    findings: list[Finding] = []
    try:
        async with network.logged_in(settings, settings.token) as client:
            findings.append(Finding("ok", f"Discord accepts the token, as {client.user}."))
            if client.application and client.application.interactions_endpoint_url:
                findings.append(Finding("FAULT", common.ENDPOINT_SET))
            findings += [finding async for finding in _check_servers(client, held)]
            findings.append(await _check_faces(client))
    except discord.LoginFailure:
        findings.append(Finding("FAULT", common.TOKEN_REFUSED))
    except faults.DISCORD_ERRORS as error:
        findings.append(Finding("FAULT", network.unreachable(settings, error)))
    return findings


async def _check_servers(client: discord.Client, held: files.Contents) -> AsyncIterator[Finding]:
    assert client.application is not None
    invite = permissions.invite_link(client.application.id)
    joined, lacking = set(), 0
    async for guild_id, name, granted in discord_internals.server_permissions(client):
        joined.add(guild_id)
        if missing := permissions.missing(granted, permissions.ALL):
            lacking += 1
            names = permissions.named(language(), missing)
            advice = f"Give them to the bot's role, or invite it again: {invite}"
            yield Finding("FAULT", f"In {name!r} the bot lacks {names}. {advice}")
    if joined and not lacking:
        yield Finding("ok", f"The bot has its permissions in every server ({len(joined)}).")
    if away := sorted(held.running.keys() - joined - held.guest_servers):
        games = sum(held.running[guild_id] for guild_id in away)
        servers = ", ".join(map(str, away[:SERVERS_NAMED])) + ", ..." * (len(away) > SERVERS_NAMED)
        yield Finding(
            "note" if joined else "FAULT",
            f"Running games in servers that the bot is not in: {games} (server ids: {servers}). "
            f"They wait until it is invited there, with this link: {invite}",
        )
    # Discord lists only the servers that have the bot user, but counts all that have the app.
    if without := max(
        len(held.guest_servers - joined), client.application.approximate_guild_count - len(joined)
    ):
        yield Finding(
            "note" if joined else "FAULT",
            f"Servers that added the commands without the bot user: {without}. They get no "
            f"tournaments, and no pings after a break. Invite it there with this link: {invite}",
        )
    elif not (joined or away):
        yield Finding("note", f"The bot is in no server yet. Invite it: {invite}")


async def _check_faces(client: discord.Client) -> Finding:
    uploaded = {emoji.name for emoji in await client.fetch_application_emojis()}
    if missing := sum(face.name not in uploaded for face in FACES):
        return Finding(
            "note",
            f"{missing} of {len(FACES)} card faces are missing, so symbols stand in. The running "
            "bot uploads them by itself, and its log says why if Discord refuses.",
        )
    return Finding("ok", "The card faces are uploaded.")
