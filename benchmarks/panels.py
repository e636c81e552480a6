"""Height of a six-seat panel: `python -m benchmarks.panels`. Needs Chromium."""

import asyncio
import shutil
from statistics import median

from playwright.async_api import async_playwright

from bot.infra.text.catalogue import languages
from bot.table_ui.screens.panel import panel
from tests.support import panels
from tests.support.studio import PHONE, studio

GAMES = 8
MOST_MOVES = 10
ON_A_PAGE = 50
HEIGHTS = """ids => {
    const panels = ids.map(id => [...document.querySelectorAll(
        `[data-message-id="${id}"] :is(.text-display, .component-row)`
    )].map(part => part.getBoundingClientRect()));
    return panels.every(boxes => boxes.length) && panels.map(
        boxes => boxes.at(-1).bottom - boxes[0].top
    );
}"""
"""False until all are drawn. The page redraws itself, so to wait and then measure would race."""


async def heights(on_simcord, camera, screens) -> list[float]:
    """From the first line to the last button, without Discord's header."""
    found = []
    for start in range(0, len(screens), ON_A_PAGE):
        with on_simcord.env._bot_scope():
            ids = [
                str(
                    (
                        await on_simcord.bot.sender.post_as_bot(on_simcord.channel.id, each, "")
                    ).message_id
                )
                for each in screens[start : start + ON_A_PAGE]
            ]
        page = await camera.page_showing(ids[-1], PHONE)
        found += await (await page.wait_for_function(HEIGHTS, arg=ids)).json_value()
        on_simcord.backend.messages[on_simcord.channel.id].clear()
    return found


async def main() -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for code in languages():
            async with studio(browser, code, [PHONE]) as (on_simcord, camera, say):
                for kind in (panels.live, panels.solo, panels.with_most_news, panels.at_an_end):
                    scenes = kind(GAMES, on_simcord.bot.now() + 58)
                    usual = [panel(say, s) for s in scenes if len(s.view.legal_moves) <= MOST_MOVES]
                    pixels = await heights(on_simcord, camera, usual)
                    print(
                        f"{code}, {kind.__name__}: {len(scenes)} panels; "
                        f"{len(pixels)} with up to {MOST_MOVES} moves, "
                        f"median {median(pixels):.0f} px, tallest {max(pixels):.0f} px"
                    )


if __name__ == "__main__":
    asyncio.run(main())
