"""`easy-peasy run`, or plain `easy-peasy`, runs the bot until it is stopped."""

import asyncio
import logging
import signal
import sys
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress

import discord
import typer

from bot import __version__
from bot.ai.network import weights
from bot.app import open_bot
from bot.cli import common, first_run, network
from bot.cli.backup import back_up_daily
from bot.cli.logs import start_logging
from bot.cli.tuning import finish_start_up, tune_runtime
from bot.core.client import EasyPeasy
from bot.discord_io import discord_internals, faults
from bot.discord_io.permissions import invite_link, user_install_link
from bot.discord_io.registration import CommandsRefusedError, allows_user_install
from bot.discord_io.timing import Timing
from bot.infra.config import Settings, SettingsError
from bot.infra.invocation import spelt
from bot.infra.storage import files, schema
from bot.infra.storage.backups import Backups
from bot.infra.storage.errors import DamageError, DatabaseFileError, WriteError
from bot.render.table import warm_up

BAD_TOKEN = 4004
"""The gateway closes with this code if the token is reset while the bot runs."""
CANCEL_AGAIN_AFTER = 0.5
GRACE_SECONDS = 3

log = logging.getLogger(__name__)


def run() -> None:
    """Run the bot. This is what easy-peasy does when given no command."""
    settings = common.settings_or_exit()
    if settings.token is None:
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
            common.fail(common.no_token())
        settings = settings.model_copy(update={"token": first_run.set_up(settings)})
    start_logging(settings.token)
    logging.getLogger("discord.shard").addFilter(_without_traceback)
    try:
        run_until_stopped(_serve(settings))
    except (DatabaseFileError, SettingsError, CommandsRefusedError) as error:
        common.fail(error)
    except DamageError:
        raise typer.Exit(1) from None  # The damage has already been logged.
    except WriteError as error:
        common.fail(f"{settings.database} cannot be written: {error}.")
    except discord.LoginFailure:
        common.fail(common.TOKEN_REFUSED)
    except discord.ConnectionClosed as error:
        is_reset = error.code == BAD_TOKEN
        common.fail(common.TOKEN_REFUSED if is_reset else network.unreachable(settings, error))
    except (*faults.DISCORD_ERRORS, discord.GatewayNotFound) as error:
        common.fail(network.unreachable(settings, error))
    log.info("Stopped. Games go on from here at the next start.")


def run_until_stopped(work: Coroutine[object, object, None]) -> None:
    """Run the work until Ctrl-C or SIGTERM cancels it, which lets it clean up after itself."""

    async def main() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.create_task(work)

        def stop() -> None:
            if not task.cancelling():
                task.cancel()

        for signal_number in (signal.SIGINT, signal.SIGTERM):
            # Windows has no loop.add_signal_handler. A late Ctrl-C may find the loop closed.
            signal.signal(signal_number, lambda *_: task.done() or loop.call_soon_threadsafe(stop))
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(main())


def _without_traceback(record: logging.LogRecord) -> bool:
    """Log a failed try to reach the gateway in one line, where discord.py logs a traceback."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, (*faults.DISCORD_ERRORS, discord.ConnectionClosed)):
        reason = faults.describe(error)
        log.warning("Discord's gateway cannot be reached (%s). %s", reason, record.getMessage())
        return False
    return True


async def _serve(settings: Settings) -> None:
    tune_runtime()
    timing = Timing(computer_pause=settings.computer_pause)
    async with AsyncExitStack() as stack:
        weights()  # Loading the computer players' weights now spares the first move a wait.
        _warn_if_new(common.backups_of(settings))
        files.check_whole(settings.database, schema.migrations())
        bot = await stack.enter_async_context(open_bot(settings.database, timing))
        stack.push_async_callback(disconnect, bot)
        log.info("Easy Peasy %s is starting.", __version__)
        network.prepare(bot, settings)
        back_up_daily(bot.background, settings)
        if settings.metrics_port:
            from bot.cli.monitoring import serve_metrics  # Most hosts need no web server.

            await serve_metrics(bot, settings.metrics_host, settings.metrics_port, stack)
        await until_cancelled(_connect(bot, settings))


async def until_cancelled(work: Coroutine[object, object, None]) -> None:
    """Await work that may swallow a cancellation, and repeat that until the work has ended.

    discord.py connects through `asyncio.wait_for`, which in Python 3.11 drops a cancellation that
    arrives just as its wait ends.
    """
    task = asyncio.create_task(work)
    try:
        await asyncio.shield(task)
    finally:
        while task.cancel():
            await asyncio.wait([task], timeout=CANCEL_AGAIN_AFTER)


async def _connect(bot: EasyPeasy, settings: Settings) -> None:
    assert settings.token is not None
    await asyncio.gather(bot.login(settings.token), asyncio.to_thread(warm_up))
    if settings.gateway_url:
        # Left to count the shards itself, discord.py would also take Discord's gateway address.
        bot.shard_count = await discord_internals.shards_wanted(bot)
    _say_what_comes_next(bot)
    finish_start_up()
    await bot.connect()


def _warn_if_new(backups: Backups) -> None:
    if not files.schema_version(backups.database):
        way_back = f"run `{spelt('restore')}`" if backups.newest() else "start it in their folder"
        log.warning(
            "There is no database yet, so a new one is made at %s. "
            "If you expected earlier games, stop the bot and %s.",
            *(backups.database.resolve(), way_back),
        )


def _say_what_comes_next(bot: EasyPeasy) -> None:
    assert bot.application is not None
    if bot.application.interactions_endpoint_url:
        log.warning(common.ENDPOINT_SET)
    typer.echo(f"Invite the bot to a server: {invite_link(bot.application.id)}")
    if allows_user_install(bot):
        link = user_install_link(bot.application.id)
        typer.echo(f"Add it to your own account, to play in any chat: {link}")
    typer.echo("Then type /checkup in a channel, to see that everything works.")


async def _finish_answering() -> None:
    """Give running handlers a moment to finish before the database and the connection close."""
    if handlers := discord_internals.running_handlers():
        await asyncio.wait(handlers, timeout=GRACE_SECONDS)
        for handler in handlers:
            handler.cancel()
        await asyncio.wait(handlers)


async def disconnect(bot: EasyPeasy) -> None:
    await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()))
    await _finish_answering()
    await bot.background.close()
    await bot.close()
