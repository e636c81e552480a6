"""A browser that photographs the messages of the bot on simcord."""

import asyncio
import io
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from PIL import Image

from bot.cli.simcord_internals import draw_faces, honouring_nonces, page_like_discord
from bot.infra.text.catalogue import language
from tests.support.on_simcord import BotOnSimcord

PHONE, DESKTOP = 390, 1000
BACKGROUND = "#313338"


class Camera:
    """Sees the channel as Ann does."""

    def __init__(self, preview, pages):
        self._preview = preview
        self._pages = pages
        self.shots = {width: [] for width in pages}

    async def page_showing(self, message_id, width):
        await self._preview.refresh()
        await asyncio.sleep(1)  # The page polls.
        await self._pages[width].wait_for_selector(f'article[data-message-id="{message_id}"]')
        return self._pages[width]

    async def shoot(self, message):
        for width in self._pages:
            page = await self.page_showing(message.id, width)
            await page.dispatch_event("#channel-timeline", "wheel")  # Or it stays at the bottom.
            shown = page.locator(f'article[data-message-id="{message.id}"]')
            await shown.scroll_into_view_if_needed()
            await asyncio.sleep(0.4)  # Pictures load once they are in sight.
            self.shots[width].append(Image.open(io.BytesIO(await shown.screenshot())))


@asynccontextmanager
async def studio(browser, code, widths):
    with tempfile.TemporaryDirectory() as folder:
        async with BotOnSimcord(Path(folder) / "games.db") as on_simcord:
            locale = "en-US" if code == "en" else code
            on_simcord.locales = {
                person.id: locale for person in (*on_simcord.people, on_simcord.moderator)
            }
            on_simcord.backend.add_member_role(
                on_simcord.guild.id, on_simcord.ann.id, on_simcord.moderators.id
            )
            page = on_simcord.env.preview(
                on_simcord.channel, viewers=[on_simcord.ann], layout="channel", locale=locale
            )
            draw_faces(on_simcord.env)
            async with AsyncExitStack() as stack:
                stack.enter_context(page_like_discord(Path(folder), on_simcord.env, locale))
                stack.enter_context(honouring_nonces())
                preview = await stack.enter_async_context(page)
                pages = {}
                for width in widths:
                    pages[width] = await browser.new_page(viewport={"width": width, "height": 1400})
                    await pages[width].goto(preview.url)
                    await asyncio.sleep(3)  # It reports its width, and takes one action at a time.
                with on_simcord.env.time_context():
                    yield on_simcord, Camera(preview, pages), language(code)
                for page in pages.values():
                    await page.close()


def side_by_side(images, per_row):
    rows = [images[start : start + per_row] for start in range(0, len(images), per_row)]
    width = max(image.width for image in images) + 8
    heights = [max(image.height for image in row) + 8 for row in rows]
    sheet = Image.new("RGB", (width * per_row, sum(heights)), BACKGROUND)
    for y, row in enumerate(rows):
        for x, image in enumerate(row):
            sheet.paste(image, (x * width, sum(heights[:y])))
    return sheet
