"""Photographs the real bot in Chromium, on the simulated Discord.

python -m tests.screenshots           writes the READMEs' pictures
python -m tests.screenshots FOLDER    writes every screen, at desktop and phone width

Names of tours after the folder, such as `holds checkup`, limit it to those.
"""

import asyncio
import io
import shutil
import sys
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from PIL import Image
from playwright.async_api import async_playwright

from bot.cli.simcord_internals import draw_faces, honouring_nonces, page_like_discord
from bot.engine.moves import Play
from bot.engine.state import Phase
from bot.features.tutorial.lessons import LESSONS
from bot.infra.text.catalogue import language, languages
from bot.tables.model.hold import LONG_HOLD
from tests.support.world import World

DOCS = Path(__file__).parent.parent / "docs"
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
        async with World(Path(folder) / "games.db") as world:
            locale = "en-US" if code == "en" else code
            world.locales = {person.id: locale for person in (*world.people, world.moderator)}
            world.backend.add_member_role(world.guild.id, world.ann.id, world.moderators.id)
            page = world.env.preview(
                world.channel, viewers=[world.ann], layout="channel", locale=locale
            )
            draw_faces(world.env)
            async with AsyncExitStack() as stack:
                stack.enter_context(page_like_discord(Path(folder), world.env, locale))
                stack.enter_context(honouring_nonces())
                preview = await stack.enter_async_context(page)
                pages = {}
                for width in widths:
                    pages[width] = await browser.new_page(viewport={"width": width, "height": 1400})
                    await pages[width].goto(preview.url)
                    await asyncio.sleep(3)  # It reports its width, and takes one action at a time.
                with world.env.time_context():
                    yield world, Camera(preview, pages), language(code)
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


async def play_to_anns_turn(world, phase, after_round=0):
    """Everyone takes a bonus where they can, which makes for lively screens."""
    while person := await world.on_turn():
        view = (await world.state()).scene(person.id).view
        is_lively = len(view.results) >= after_round and len(view.log) > 3
        if is_lively and person is world.ann and view.phase is phase and len(view.legal_moves) > 2:
            return
        matches = [m for m in view.legal_moves if isinstance(m, Play) and view.earns_bonus(m)]
        panel = world.panel(person)
        await world.use(
            person, panel, panel.moves[world.choose(list(map(str, matches)) or panel.moves)]
        )


async def headline(world, camera, say):
    await world.begin(3, computers=1, length="5-rounds")
    await play_to_anns_turn(world, Phase.TURN, after_round=1)
    await camera.shoot(world.board())
    await camera.shoot(world.panel(world.ann))
    await camera.shoot(world.sheets()[0])


async def a_game(world, camera, say, players):
    ann, shoot = world.ann, camera.shoot
    lobby = await world.slash(ann, "easypeasy", length="5-rounds")
    for guest in world.people[1:players]:
        await world.press(guest, lobby, say("button-join"))
    await shoot(world.board())
    await shoot(options := await world.press(ann, lobby, say("button-options")))
    await world.use(ann, options, next(c for c in options.controls if c.endswith("casual:yes")))
    await shoot(await world.press(ann, lobby, say("button-start")))
    await play_to_anns_turn(world, Phase.TURN)
    await shoot(world.board())
    await shoot(await world.press(ann, world.panel(ann), say("button-hint")))
    await world.wait(31)
    await shoot(world.pings()[-1])
    await shoot(await world.slash(ann, "play", move="flip 1"))
    await play_to_anns_turn(world, Phase.BONUS)
    await shoot(world.panel(ann))
    more = await world.press(ann, world.board(), say("button-more"))
    await shoot(more)
    await shoot(await world.press(ann, more, say("button-log")))
    await world.finish()
    for message in (world.last_board(), *world.public()[-2:]):
        await shoot(message)
    replay = await world.slash(ann, "replay")
    await shoot(replay)
    step = await world.press(ann, replay, say("button-step"))
    await shoot(await world.press(ann, await world.press(ann, step, "▶️"), "▶️"))
    await shoot(review := await world.press(ann, replay, say("button-review")))
    await shoot(puzzle := await world.use(ann, review, review.action("puzzle")))
    await shoot(await world.use(ann, puzzle, puzzle.action("try")))
    await shoot(await world.press(ann, world.sheets()[0], say("button-copy")))
    await world.press(ann, world.public()[-1], say("button-rematch"))
    await shoot(world.board())


async def in_symbols(world, camera, say, players):
    menu = await world.slash(world.ann, "preferences")
    await world.use(world.ann, menu, "prefer:faces:no")
    await a_game(world, camera, say, players)


async def around_games(world, camera, say):
    ann, shoot = world.ann, camera.shoot
    for _ in range(3):
        await world.begin(2)
        await world.finish()
    for command in ("stats", "leaderboard", "settings", "preferences", "forget-me"):
        await shoot(await world.slash(ann, command))
    with world.env._bot_scope():
        world.bot.dispatch("guild_join", world.bot.get_guild(world.guild.id))
    await world.env.settle()
    await shoot(world.public()[-1])
    page = await world.slash(ann, "rules")
    await shoot(page)
    while say("button-next") in page.controls.values():
        await shoot(page := await world.press(ann, page, say("button-next")))
    lesson = await world.slash(ann, "tutorial")
    for number, taught in enumerate(LESSONS):
        if number in (0, 3, 5, 10, 11):
            await shoot(lesson)
        lesson = await world.use(ann, lesson, lesson.moves[str(taught.move)])
    await shoot(lesson)


async def community(world, camera, say):
    ann, shoot = world.ann, camera.shoot
    page = await world.slash(ann, "settings", timezone="Asia/Tokyo")
    await shoot(await world.use(ann, page, "news-channel", [str(world.channel.id)]))
    for person in reversed(world.people[:3]):
        panel = await world.slash(person, "daily")
        if person is ann:
            await shoot(panel)
        last = await world.play_in_private(person)
    await shoot(last)
    await shoot(result := await world.slash(ann, "daily"))
    await shoot(await world.press(ann, result, say("button-share")))
    await world.slash(ann, "tournament", games=2)
    for person in world.people:
        await world.press(person, sign_up := world.public()[-1], say("button-enter"))
    await shoot(sign_up)
    await world.press(ann, sign_up, say("button-begin"))
    await shoot(await world.press(ann, sign_up, say("button-manage")))
    await shoot(await world.slash(ann, "tables"))
    for _ in range(2):
        await shoot(sign_up)
        for table in world.bot.tables.all_open():
            thread = SimpleNamespace(id=table.location.channel_id)
            for person in world.people:
                await world.press(person, world.board(thread), say("button-hand"))
            await world.finish(thread)
        await world.wait(46)
    await shoot(sign_up)
    await shoot(world.public()[-1])
    await shoot(await world.slash(ann, "leaderboard", period="this-month"))
    await world.slash(world.bo, "easypeasy", invite=ann)
    await shoot(world.public()[-1])
    await world.confirmed(world.bo, "end")
    await world.wait(24 * 3600)
    await shoot(world.public()[-1])


async def trouble(world, camera, say):
    ann, shoot = world.ann, camera.shoot
    world.deny("send_messages")
    await world.slash(ann, "easypeasy")
    await shoot(world.private(ann)[-1])
    await world.confirmed(ann, "end")
    world.deny()
    await world.begin(2)
    await shoot(await world.slash(ann, "easypeasy"))
    for action in ("leave", "end"):
        more = await world.press(ann, world.board(), say("button-more"))
        await shoot(await world.use(ann, more, more.action(action)))
    await shoot(await world.use(ann, world.board(), "nonsense"))
    # Two people who always draw soon hold more cards than buttons can offer.
    while not any("options" in part for part in world.panel(ann).parts):
        person = await world.on_turn()
        panel = world.panel(person)
        await world.use(person, panel, list(panel.moves.values())[-1])
    await shoot(world.panel(ann))
    await world.wait(91)
    await shoot(world.panel(ann))
    await world.wait(15 * 60)
    await shoot(world.board())
    await shoot(world.panel(ann))
    for person in (ann, world.bo):
        await world.confirmed(person, "leave")
    await shoot(world.public()[-1])


async def going_away(world, camera, say):
    ann, shoot = world.ann, camera.shoot
    await world.begin(3, pace="untimed")
    await world.play_until(lambda state: state.game.results and state.person_on_turn == world.bo.id)
    await world.wait(10 * 60 + 1)
    await shoot(world.board())
    await shoot(panel := await world.slash(ann, "hand"))
    await world.use(ann, panel, panel.action("hand-over"))
    await shoot(world.pings()[-1])
    await world.wait(10 * 60 + 1)
    await shoot(world.pings()[-1])
    await shoot(await world.slash(ann, "unseat", player=world.cy))
    await world.confirmed(world.cy, "leave")
    await shoot(world.pings()[-1])
    await shoot(panel := await world.slash(ann, "hand"))
    await shoot(await world.slash(ann, "leave"))
    await world.use(ann, panel, panel.action("take-win"))
    await shoot(
        next(each for each in world.public() if say("button-rematch") in each.controls.values())
    )


async def holds(world, camera, say):
    ann, bo, cy, shoot = world.ann, world.bo, world.cy, camera.shoot

    async def board_and_panel():
        await shoot(world.board())
        await shoot(await world.slash(ann, "hand"))

    await world.begin(3)
    await play_to_anns_turn(world, Phase.TURN)
    await world.press(
        bo, await world.press(bo, world.board(), say("button-more")), say("button-pause")
    )
    await shoot(world.panel(ann))
    await world.press(ann, world.panel(ann), say("agree-to-pause"))
    await shoot(world.panel(ann))
    await world.press(cy, world.panel(cy), say("agree-to-pause"))
    await board_and_panel()
    await shoot(await world.press(ann, world.board(), say("button-more")))
    await world.press(bo, world.board(), say("button-resume"))
    await shoot(world.pings()[-1])
    await board_and_panel()
    await shoot(await world.press(ann, world.panel(ann), say("button-resume")))
    await world.press(cy, world.board(), say("button-resume"))
    while not (await world.state()).table.hold:  # Nobody moves.
        await world.wait(91)
    await shoot(world.pings()[-1])
    await board_and_panel()


async def which_game(world, camera, say):
    await world.begin(2)
    await world.slash(world.ann, "daily")
    await camera.shoot(question := await world.slash(world.ann, "hand"))
    await camera.shoot(await world.use(world.ann, question, [*question.controls][-1]))
    await camera.shoot(question := await world.slash(world.ann, "leave"))
    await camera.shoot(await world.use(world.ann, question, next(iter(question.controls))))


async def held_tournament(world, camera, say):
    """It is held once in a game and once in a break. Its games are in private panels."""
    ann, shoot, players = world.ann, camera.shoot, world.people[:3]
    world.deny("create_public_threads")
    await world.slash(ann, "tournament", games=2)
    overview = world.public()[-1]

    async def press(person, key):
        return await world.press(person, world.current(overview), say(key))

    for person in players:
        await press(person, "button-enter")
    await press(ann, "button-begin")
    await shoot(overview)
    await world.restart(down_for=2 * LONG_HOLD)
    await shoot(overview)
    await shoot(await press(ann, "button-my-table"))
    await shoot(await press(ann, "button-resume-all"))
    await shoot(overview)
    await shoot(call := world.pings()[-1])
    for person in players:
        await world.press(person, call, say("button-resume"))
    table_id = await world.private_game(ann)
    while (await world.bot.tables.get(table_id)).table.status.is_open:
        last = str(await world.skip_to_last_move(table_id=table_id))
        for person in players:
            if move := (await press(person, "button-my-table")).moves.get(last):
                await world.use(person, world.panel(person), move)
    await world.restart(down_for=2 * LONG_HOLD)
    await shoot(overview)
    await press(ann, "button-resume-all")
    await shoot(overview)
    await shoot(call := world.pings()[-1])
    await shoot(await world.press(ann, call, say("button-check-in")))
    await shoot(overview)


async def checkup(world, camera, say):
    ann, yes = world.ann, say("checkup-yes")

    async def result():
        await world.slash(ann, "checkup")
        while yes in (message := world.private(ann)[-1]).controls.values():
            await world.press(ann, message, yes)
        return message

    await camera.shoot(await result())
    world.deny("create_public_threads")
    await camera.shoot(await result())
    world.deny("send_messages", "send_messages_in_threads")
    await camera.shoot(await result())
    world.deny()
    await world.slash(ann, "checkup")
    await camera.shoot(world.private(ann)[-1])


TOURS = {
    "2-players": partial(a_game, players=2),
    "6-players": partial(a_game, players=6),
    "2-players-symbols": partial(in_symbols, players=2),
    "6-players-symbols": partial(in_symbols, players=6),
    "around": around_games,
    "community": community,
    "trouble": trouble,
    "going-away": going_away,
    "holds": holds,
    "which-game": which_game,
    "held-tournament": held_tournament,
    "checkup": checkup,
}


async def main(folder, names):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for code in languages():
            if folder is None:
                async with studio(browser, code, [PHONE]) as (world, camera, say):
                    await headline(world, camera, say)
                side_by_side(camera.shots[PHONE], 3).save(DOCS / f"screenshot.{code}.png")
                continue
            for name in names:
                async with studio(browser, code, [PHONE, DESKTOP]) as (world, camera, say):
                    await TOURS[name](world, camera, say)
                for width, per_row in ((PHONE, 6), (DESKTOP, 4)):
                    sheet = side_by_side(camera.shots[width], per_row)
                    sheet.save(folder / f"{name}.{code}.{width}.png")


if __name__ == "__main__":
    target = Path(sys.argv[1]) if sys.argv[1:] else None
    if unknown := set(sys.argv[2:]) - TOURS.keys():
        sys.exit(f"No such tour: {', '.join(unknown)}. There are: {', '.join(TOURS)}.")
    if target:
        target.mkdir(parents=True, exist_ok=True)
    asyncio.run(main(target, sys.argv[2:] or TOURS))
