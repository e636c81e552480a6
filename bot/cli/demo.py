"""`easy-peasy demo` shows the real bot on a simulated Discord, in the browser."""

import asyncio
import logging
import webbrowser
from typing import Annotated

import typer

from bot.cli.common import fail
from bot.cli.logs import start_logging
from bot.cli.run import run_until_stopped
from bot.infra.invocation import has_demo, way_to_the_demo
from bot.infra.text.catalogue import FALLBACK, languages


def demo(
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    language: Annotated[str, typer.Option(help="The players' Discord language.")] = FALLBACK,
) -> None:
    """Play in your browser on a simulated Discord. Needs no token, and stores nothing."""
    if language not in languages():
        fail(f"--language must be one of: {', '.join(languages())}.")
    if not has_demo():
        fail(f"The demo needs the demo extra. Run {way_to_the_demo()}.")
    start_logging(None, logging.ERROR)
    run_until_stopped(_show(browser, port, language))


async def _show(browser: bool, port: int, language: str) -> None:
    from bot.cli.simulation import open_simulation

    async with open_simulation(language, port) as simulation:
        await simulation.open_solo_lobby()
        typer.echo(f"The demo is at {simulation.url}")
        typer.echo("Press Start to play against a computer.")
        typer.echo("To take other seats too, switch person at the top of the page and Join.")
        typer.echo("Ann manages the server, so /league, /tournament and /settings are hers.")
        typer.echo("There is one channel and no threads, so tournaments use private panels.")
        typer.echo("Ctrl-C stops it.")
        if browser:
            await asyncio.to_thread(webbrowser.open, simulation.url)
        await simulation.keep_page_fresh()
