"""Photographs the real bot in Chromium, on the simulated Discord.

python -m tests.screenshots           writes the READMEs' pictures
python -m tests.screenshots FOLDER    writes every screen, at desktop and phone width

Names of tours after the folder, such as `stops checkup`, limit it to those.
"""

import asyncio
import shutil
import sys
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace

from playwright.async_api import async_playwright

from bot.engine.moves import Play
from bot.engine.state import Phase
from bot.features.tutorial.lessons import LESSONS
from bot.infra.text.catalogue import languages
from bot.tables.model.outage import LONG_OUTAGE
from tests.support.apart import play_daily
from tests.support.on_simcord import DAY
from tests.support.studio import DESKTOP, PHONE, side_by_side, studio

DOCS = Path(__file__).parent.parent / "docs"


async def play_to_anns_turn(on_simcord, phase, after_round=0):
    """Everyone takes a bonus where they can, which makes for lively screens."""
    while person := await on_simcord.on_turn():
        view = (await on_simcord.state()).scene(person.id).view
        is_lively = len(view.results) >= after_round and len(view.log) > 3
        if (
            is_lively
            and person is on_simcord.ann
            and view.phase is phase
            and len(view.legal_moves) > 2
        ):
            return
        matches = [m for m in view.legal_moves if isinstance(m, Play) and view.earns_bonus(m)]
        panel = await on_simcord.past_the_scores(person)
        await on_simcord.use(
            person, panel, panel.moves[on_simcord.choose(list(map(str, matches)) or panel.moves)]
        )


async def headline(on_simcord, camera, say):
    await on_simcord.begin(3, computers=1, length="5-rounds")
    await play_to_anns_turn(on_simcord, Phase.TURN, after_round=1)
    await camera.shoot(on_simcord.board())
    await camera.shoot(await on_simcord.past_the_scores(on_simcord.ann))
    await on_simcord.play_until(lambda state: len(state.game.results) == 2)
    await camera.shoot(on_simcord.panel(on_simcord.ann))


async def a_game(on_simcord, camera, say, players):
    ann, shoot = on_simcord.ann, camera.shoot
    lobby = await on_simcord.slash(ann, "easypeasy", length="5-rounds")
    for rival in on_simcord.people[1:players]:
        await on_simcord.press(rival, lobby, say("button-join"))
    await shoot(on_simcord.board())
    await shoot(options := await on_simcord.press(ann, lobby, say("button-options")))
    await on_simcord.use(
        ann, options, next(c for c in options.controls if c.endswith("casual:yes"))
    )
    await shoot(await on_simcord.press(ann, lobby, say("button-start")))
    await play_to_anns_turn(on_simcord, Phase.TURN)
    await shoot(on_simcord.board())
    await shoot(await on_simcord.press(ann, on_simcord.panel(ann), say("button-hint")))
    await on_simcord.wait(31)
    await shoot(on_simcord.pings()[-1])
    await shoot(await on_simcord.slash(ann, "play", move="flip 1"))
    await play_to_anns_turn(on_simcord, Phase.BONUS)
    await shoot(on_simcord.panel(ann))
    more = await on_simcord.press(ann, on_simcord.board(), say("button-more"))
    await shoot(more)
    await shoot(await on_simcord.press(ann, more, say("button-log")))
    rounds = len((await on_simcord.state()).game.results)
    await on_simcord.play_until(lambda state: len(state.game.results) > rounds)
    await shoot(on_simcord.board())
    await shoot(panel := on_simcord.panel(ann))
    await on_simcord.finish()
    for message in (on_simcord.last_board(), on_simcord.public()[-1], on_simcord.current(panel)):
        await shoot(message)
    replay = await on_simcord.slash(ann, "replay")
    await shoot(replay)
    step = await on_simcord.press(ann, replay, say("button-step"))
    await shoot(await on_simcord.press(ann, await on_simcord.press(ann, step, "▶️"), "▶️"))
    await shoot(review := await on_simcord.press(ann, replay, say("button-review")))
    await shoot(puzzle := await on_simcord.use(ann, review, review.action("puzzle")))
    await shoot(await on_simcord.use(ann, puzzle, puzzle.action("try")))
    await shoot(await on_simcord.use(ann, panel, panel.action("copy")))
    await on_simcord.press(ann, on_simcord.public()[-1], say("button-rematch"))
    await shoot(on_simcord.board())


async def solo(on_simcord, camera, say):
    [ann] = await on_simcord.begin(1, computers=5, level="hard")
    has_drawn = False
    while not (await on_simcord.state()).game.results:
        panel = await on_simcord.move()
        if not has_drawn and (
            has_drawn := say("since-forced", cards="|").split("|")[0] in panel.text
        ):
            await camera.shoot(panel)
    await camera.shoot(panel)
    await camera.shoot(on_simcord.board())
    await camera.shoot(panel := await on_simcord.past_the_scores(ann))
    await camera.shoot(await on_simcord.move())
    await on_simcord.finish()
    await camera.shoot(on_simcord.current(panel))


async def in_symbols(on_simcord, camera, say, players):
    menu = await on_simcord.slash(on_simcord.ann, "preferences")
    await on_simcord.use(on_simcord.ann, menu, "prefer:faces:no")
    await a_game(on_simcord, camera, say, players)


async def around_games(on_simcord, camera, say):
    ann, shoot = on_simcord.ann, camera.shoot
    for _ in range(3):
        await on_simcord.begin(2)
        await on_simcord.finish()
    for command in ("stats", "leaderboard", "settings", "preferences", "forget-me"):
        await shoot(await on_simcord.slash(ann, command))
    with on_simcord.env._bot_scope():
        on_simcord.bot.dispatch("guild_join", on_simcord.bot.get_guild(on_simcord.guild.id))
    await on_simcord.env.settle()
    await shoot(on_simcord.public()[-1])
    page = await on_simcord.slash(ann, "rules")
    await shoot(page)
    while say("button-next") in page.controls.values():
        await shoot(page := await on_simcord.press(ann, page, say("button-next")))
    lesson = await on_simcord.slash(ann, "tutorial")
    for number, taught in enumerate(LESSONS):
        if number in (0, 3, 5, 10, 11):
            await shoot(lesson)
        lesson = await on_simcord.use(ann, lesson, lesson.moves[str(taught.move)])
    await shoot(lesson)


async def community(on_simcord, camera, say):
    ann, shoot = on_simcord.ann, camera.shoot
    page = await on_simcord.slash(ann, "settings", timezone="Asia/Tokyo")
    await shoot(await on_simcord.use(ann, page, "news-channel", [str(on_simcord.channel.id)]))
    for person in reversed(on_simcord.people[:3]):
        panel = await on_simcord.slash(person, "daily")
        if person is ann:
            await shoot(panel)
        last = await on_simcord.play_in_private(person)
    await shoot(last)
    await shoot(result := await on_simcord.slash(ann, "daily"))
    await shoot(await on_simcord.press(ann, result, say("button-share")))
    await on_simcord.slash(ann, "tournament", games=2)
    for person in on_simcord.people:
        await on_simcord.press(person, sign_up := on_simcord.public()[-1], say("button-enter"))
    await shoot(sign_up)
    await on_simcord.press(ann, sign_up, say("button-begin"))
    await shoot(await on_simcord.press(ann, sign_up, say("button-manage")))
    for _ in range(2):
        await shoot(sign_up)
        for table in on_simcord.bot.tables.all_open():
            thread = SimpleNamespace(id=table.location.channel_id)
            for person in on_simcord.people:
                await on_simcord.press(person, on_simcord.board(thread), say("button-hand"))
            await on_simcord.finish(thread)
        await on_simcord.wait(46)
    await shoot(sign_up)
    await shoot(on_simcord.public()[-1])
    await shoot(await on_simcord.slash(ann, "leaderboard", period="this-month"))
    await on_simcord.slash(on_simcord.bo, "easypeasy", invite=ann)
    await shoot(on_simcord.public()[-1])
    await on_simcord.confirmed(on_simcord.bo, "end")
    await on_simcord.wait(24 * 3600)
    await shoot(on_simcord.public()[-1])


async def trouble(on_simcord, camera, say):
    ann, shoot = on_simcord.ann, camera.shoot
    on_simcord.deny("send_messages")
    await on_simcord.slash(ann, "easypeasy")
    await shoot(on_simcord.private(ann)[-1])
    await on_simcord.confirmed(ann, "end")
    on_simcord.deny()
    await on_simcord.begin(2)
    for command in ("easypeasy", "leave", "end"):
        await shoot(await on_simcord.slash(ann, command))
    await shoot(await on_simcord.use(ann, on_simcord.board(), "nonsense"))
    # Two people who always draw soon hold more cards than fit on buttons.
    while not any("options" in part for part in on_simcord.panel(ann).parts):
        person = await on_simcord.on_turn()
        panel = on_simcord.panel(person)
        await on_simcord.use(person, panel, list(panel.moves.values())[-1])
    await shoot(on_simcord.panel(ann))
    await on_simcord.wait(91)
    await shoot(on_simcord.panel(ann))
    await on_simcord.wait(15 * 60)
    await shoot(on_simcord.board())
    await shoot(on_simcord.panel(ann))
    for person in (ann, on_simcord.bo):
        await on_simcord.confirmed(person, "leave")
    await shoot(on_simcord.public()[-1])


async def going_away(on_simcord, camera, say):
    ann, shoot = on_simcord.ann, camera.shoot
    await on_simcord.begin(3, pace="untimed")
    await on_simcord.play_until(
        lambda state: state.game.results and state.person_on_turn == on_simcord.bo.id
    )
    await on_simcord.wait(10 * 60 + 1)
    await shoot(on_simcord.board())
    await shoot(panel := await on_simcord.slash(ann, "hand"))
    await on_simcord.use(ann, panel, panel.action("hand-over"))
    await shoot(on_simcord.pings()[-1])
    await on_simcord.wait(10 * 60 + 1)
    await shoot(on_simcord.pings()[-1])
    await shoot(await on_simcord.slash(ann, "unseat", player=on_simcord.cy))
    await on_simcord.confirmed(on_simcord.cy, "leave")
    await shoot(on_simcord.pings()[-1])
    await shoot(panel := await on_simcord.slash(ann, "hand"))
    await shoot(await on_simcord.slash(ann, "leave"))
    await on_simcord.use(ann, panel, panel.action("take-win"))
    await shoot(
        next(
            each for each in on_simcord.public() if say("button-rematch") in each.controls.values()
        )
    )


async def stops(on_simcord, camera, say):
    ann, bo, cy, shoot = on_simcord.ann, on_simcord.bo, on_simcord.cy, camera.shoot

    async def board_and_panel():
        await shoot(on_simcord.board())
        await shoot(await on_simcord.slash(ann, "hand"))

    async def all_press(label):
        for person in (ann, bo, cy):
            await on_simcord.press(person, on_simcord.board(), say(label))

    await on_simcord.begin(3)
    await play_to_anns_turn(on_simcord, Phase.TURN)
    more = await on_simcord.press(bo, on_simcord.board(), say("button-more"))
    await on_simcord.press(bo, more, say("button-pause"))
    await shoot(on_simcord.panel(ann))
    await on_simcord.press(ann, on_simcord.panel(ann), say("agree-to-pause"))
    await shoot(on_simcord.panel(ann))
    await on_simcord.press(cy, on_simcord.panel(cy), say("agree-to-pause"))
    await board_and_panel()
    await on_simcord.press(bo, on_simcord.board(), say("button-resume"))
    await shoot(on_simcord.pings()[-1])
    await shoot(await on_simcord.press(ann, on_simcord.panel(ann), say("button-resume")))
    await on_simcord.press(cy, on_simcord.board(), say("button-resume"))
    while not (await on_simcord.state()).table.stop:  # Nobody moves.
        await on_simcord.wait(91)
    await shoot(on_simcord.pings()[-1])
    await all_press("button-resume")
    await on_simcord.restart(down_for=2 * LONG_OUTAGE)
    await on_simcord.press(bo, on_simcord.board(), say("button-turn-a-day"))
    await shoot(on_simcord.pings()[-1])
    await board_and_panel()
    await on_simcord.wait(6 * 24 * 3600 + 1)
    await shoot(on_simcord.pings()[-1])
    await all_press("button-resume")
    for person in (bo, cy):
        await on_simcord.confirmed(person, "leave")
    await shoot(on_simcord.pings()[-1])
    await shoot(panel := await on_simcord.slash(ann, "hand"))
    await on_simcord.press(ann, panel, say("button-play-on"))
    await on_simcord.slash(bo, "join")
    await on_simcord.confirmed(ann, "leave")
    await shoot(await on_simcord.slash(ann, "hand"))
    await on_simcord.press(bo, await on_simcord.slash(bo, "hand"), say("button-take-win"))
    await stopped_tournament(on_simcord, camera, say)


async def invitations(on_simcord, camera, say):
    ann, bo, cy, dana = on_simcord.people[:4]
    shoot = camera.shoot
    await on_simcord.slash(bo, "easypeasy", invite=ann)
    await shoot(on_simcord.board())
    await shoot(ping := on_simcord.pings()[-1])
    await on_simcord.slash(cy, "challenge", player=ann)
    await shoot(duel := on_simcord.public()[-1])
    await shoot(await on_simcord.slash(ann, "games"))
    await shoot(await on_simcord.slash(ann, "challenge", player=cy))
    await shoot(declined := await on_simcord.use(ann, ping, ping.action("decline")))
    await shoot(on_simcord.public()[-1])
    await shoot(on_simcord.board())
    await shoot(await on_simcord.press(ann, declined, say("button-block")))
    await shoot(await on_simcord.slash(ann, "preferences"))
    await on_simcord.use(ann, duel, duel.action("decline-duel"))
    await shoot(duel)
    await on_simcord.confirmed(bo, "end")
    await on_simcord.slash(dana, "easypeasy", invite=ann)
    await on_simcord.wait(12 * 3600 + 1)
    await shoot(reminder := on_simcord.pings()[-1])
    await on_simcord.use(dana, reminder, reminder.action("uninvite"))
    await shoot(on_simcord.public()[-1])


async def which_game(on_simcord, camera, say):
    await on_simcord.begin(2)
    await on_simcord.slash(on_simcord.ann, "daily")
    await camera.shoot(await on_simcord.slash(on_simcord.ann, "play", move="up"))
    await camera.shoot(question := await on_simcord.slash(on_simcord.ann, "hand"))
    await camera.shoot(await on_simcord.use(on_simcord.ann, question, [*question.controls][-1]))
    await camera.shoot(question := await on_simcord.slash(on_simcord.ann, "leave"))
    question = await on_simcord.use(on_simcord.ann, question, [*question.controls][-1])
    await camera.shoot(question)
    await camera.shoot(await on_simcord.use(on_simcord.ann, question, question.yes))


async def slow_game(on_simcord, camera, say):
    """Ann misses a turn at a table of six, and finds an offer when she comes back."""
    ann, bo, cy, shoot = on_simcord.ann, on_simcord.bo, on_simcord.cy, camera.shoot
    await on_simcord.begin(6, pace="daily", thread=False)
    await play_to_anns_turn(on_simcord, Phase.TURN)
    await on_simcord.wait(4 * 24 * 3600 + 60)
    for person in on_simcord.people[1:6]:
        await on_simcord.slash(person, "hand")
    await on_simcord.confirmed(cy, "leave")
    await on_simcord.play_until(lambda state: state.person_on_turn == ann.id)
    more = await on_simcord.press(bo, on_simcord.board(), say("button-more"))
    await on_simcord.press(bo, more, say("button-pause"))
    await shoot(next(e for e in on_simcord.pings() if say("agree-to-pause") in e.controls.values()))
    await shoot(await on_simcord.slash(ann, "games"))
    await shoot(panel := await on_simcord.slash(ann, "hand"))
    await shoot(await on_simcord.press(ann, panel, say("button-decline")))
    await shoot(await on_simcord.move())
    await on_simcord.play_until(lambda state: state.game.results)
    await shoot(panel)
    await on_simcord.finish()
    await shoot(panel)


async def games(on_simcord, camera, say):
    ann, bo, cy, dana, eli, fay, _ = on_simcord.people
    shoot = camera.shoot

    async def table_of(host, *rivals, name, **options):
        channel = on_simcord.guild.create_text_channel(name)
        await on_simcord.slash(host, "easypeasy", channel, pace="daily", thread=False, **options)
        for rival in rivals:
            await on_simcord.slash(rival, "join", channel)
        if rivals:
            await on_simcord.slash(host, "start", channel)
        await on_simcord.wait(600)
        return channel

    for rivals, mover in (([bo], ann), ([cy, dana, eli], ann), ([fay], fay)):
        channel = await table_of(ann, *rivals, name=f"table-{len(rivals)}")
        for person in (ann, *rivals):
            await on_simcord.slash(person, "hand", channel)
        while await on_simcord.on_turn(channel) is not mover:
            await on_simcord.move(channel)
    await table_of(cy, name="cards", invite=ann)
    await table_of(dana, name="lounge", computers=1)
    await table_of(bo, eli, name="club")
    await on_simcord.wait(6 * 3600)
    await shoot(await on_simcord.slash(ann, "hand"))
    await shoot(message := await on_simcord.slash(ann, "games"))
    await shoot(await on_simcord.use(ann, message, message.action("open-game")))
    while (panel := on_simcord.current(message)).moves:
        await on_simcord.use(ann, panel, min(panel.moves.values()))
    await shoot(panel)
    await shoot(await on_simcord.press(ann, panel, say("button-next-game")))
    await shoot(await on_simcord.slash(ann, "preferences"))
    await shoot(await on_simcord.slash(ann, "easypeasy", pace="daily", thread=False))
    await on_simcord.slash(bo, "join")
    await on_simcord.slash(ann, "start")
    await on_simcord.finish()
    [result] = (m for m in on_simcord.public() if say("button-rematch") in m.controls.values())
    await on_simcord.press(bo, result, say("button-rematch"))
    await shoot(on_simcord.pings()[-1])
    await on_simcord.slash(dana, "easypeasy", pace="daily")
    await shoot(on_simcord.public()[-1])


async def stopped_tournament(on_simcord, camera, say):
    """It stops once in a game and once in a break. Its games are in private panels."""
    ann, shoot, players = on_simcord.ann, camera.shoot, on_simcord.people[:3]
    on_simcord.deny("create_public_threads")
    await on_simcord.slash(ann, "tournament", games=2)
    overview = on_simcord.public()[-1]

    async def press(person, key):
        return await on_simcord.press(person, on_simcord.current(overview), say(key))

    for person in players:
        await press(person, "button-enter")
    await press(ann, "button-begin")
    await on_simcord.restart(down_for=2 * LONG_OUTAGE)
    await shoot(overview)
    await shoot(on_simcord.pings()[-1])
    await shoot(await press(ann, "button-my-table"))
    await shoot(await press(ann, "button-resume-all"))
    await shoot(overview)
    await shoot(call := on_simcord.pings()[-1])
    for person in players:
        await on_simcord.press(person, call, say("button-resume"))
    table_id = await on_simcord.private_game(ann)
    while (await on_simcord.bot.tables.get(table_id)).table.status.is_open:
        last = str(await on_simcord.skip_to_last_move(table_id=table_id))
        for person in players:
            if move := (await press(person, "button-my-table")).moves.get(last):
                await on_simcord.use(person, on_simcord.panel(person), move)
    await on_simcord.restart(down_for=2 * LONG_OUTAGE)
    await shoot(overview)
    await press(ann, "button-resume-all")
    await shoot(overview)


async def challenge(on_simcord, camera, say):
    ann, bo, shoot = on_simcord.ann, on_simcord.bo, camera.shoot
    await on_simcord.slash(bo, "challenge", player=ann)
    await shoot(message := on_simcord.public()[-1])
    await shoot(await on_simcord.press(ann, message, say("button-challenge")))
    await shoot(last := await on_simcord.play_in_private(ann))
    await on_simcord.press(bo, message, say("button-challenge"))
    await shoot(message)
    await shoot(await on_simcord.press(ann, last, say("button-compare")))
    await on_simcord.play_in_private(bo)
    await shoot(message)
    await shoot(result := on_simcord.public()[-1])
    await shoot(await on_simcord.press(ann, result, say("button-compare")))
    await shoot(await on_simcord.slash(ann, "stats", player=bo))
    await shoot(await on_simcord.slash(ann, "challenge", days=1))
    message = on_simcord.public()[-1]
    for person in on_simcord.people[:4]:
        await on_simcord.press(person, message, say("button-challenge"))
        if person is not bo:
            await on_simcord.play_in_private(person)
    await shoot(message)
    await on_simcord.wait(24 * 3600 + 1)
    await shoot(result := on_simcord.public()[-1])
    await shoot(await on_simcord.press(ann, result, say("button-compare")))


async def league(on_simcord, camera, say):
    ann, shoot = on_simcord.ann, camera.shoot
    await on_simcord.slash(ann, "settings", timezone="UTC")
    await on_simcord.slash(ann, "tournament")
    await shoot(on_simcord.public()[-1])
    question = await on_simcord.slash(ann, "league", days=2, games=2, starts="in 30 min")
    await on_simcord.use(ann, question, question.action("draft-open"))
    message = on_simcord.public()[-1]
    await on_simcord.wait(30 * 60 + 1)
    await shoot(on_simcord.public()[-1])
    for person in on_simcord.people:
        await on_simcord.press(person, message, say("button-enter"))
    await shoot(which := await on_simcord.slash(ann, "tournament-edit", starts="in 40 min"))
    [target] = (each for each in which.controls if each.endswith(message.action("enter")[6:]))
    await shoot(question := await on_simcord.use(ann, which, target))
    await on_simcord.use(ann, question, question.action("draft-open"))
    await shoot(message)
    await shoot(on_simcord.public()[-1])
    await on_simcord.wait(40 * 60 + 1)
    for game in (1, 2):
        ping = on_simcord.public()[-1]
        for person in on_simcord.people[:5]:
            panel = await on_simcord.press(person, ping, say("button-league-game"))
            await on_simcord.finish_in_private(person, panel.action("refresh").partition(":")[2])
        await on_simcord.wait(24 * 3600)
        for each in (ping, on_simcord.public()[-1]) if game == 1 else (message,):
            await shoot(each)
        await on_simcord.wait(24 * 3600)
    await shoot(message)
    await shoot(
        await on_simcord.press(ann, on_simcord.current(message), say("league-game", game=1))
    )
    await shoot(on_simcord.public()[-1])


async def checkup(on_simcord, camera, say):
    ann, yes = on_simcord.ann, say("checkup-yes")

    async def result():
        await on_simcord.slash(ann, "checkup")
        while yes in (message := on_simcord.private(ann)[-1]).controls.values():
            await on_simcord.press(ann, message, yes)
        return message

    await camera.shoot(await result())
    on_simcord.deny("create_public_threads")
    await camera.shoot(await result())
    on_simcord.deny("send_messages", "send_messages_in_threads")
    await camera.shoot(await result())
    on_simcord.deny()
    await on_simcord.slash(ann, "checkup")
    await camera.shoot(on_simcord.private(ann)[-1])


async def apart(on_simcord, camera, say):
    """The README's picture of playing apart."""
    ann, bo, cy, dana = on_simcord.people[:4]

    async def play(person, message, label):
        panel = await on_simcord.press(person, message, say(label))
        await on_simcord.finish_in_private(person, panel.action("refresh").partition(":")[2])

    await on_simcord.slash(bo, "challenge")
    message = on_simcord.public()[-1]
    for person in (bo, cy, dana):
        await play(person, message, "button-challenge")
    await camera.shoot(message)
    await on_simcord.slash(ann, "league", days=1, games=5)
    message = on_simcord.public()[-1]
    for person in on_simcord.people[:6]:
        await on_simcord.press(person, message, say("button-enter"))
    await on_simcord.press(ann, message, say("button-begin"))
    for person in on_simcord.people[:5]:
        await play(person, on_simcord.current(message), "button-league-game")
    await on_simcord.wait(24 * 3600 + 1)
    await camera.shoot(message)
    channel = on_simcord.guild.create_text_channel("cards")
    await on_simcord.begin(3, channel, pace="daily", thread=False)
    while await on_simcord.on_turn(channel) is not ann:
        await on_simcord.move(channel)
    await camera.shoot(await on_simcord.slash(ann, "games"))


async def week(on_simcord, camera, say):
    """The README's picture of a club's week, on a Monday morning."""
    ann, random = on_simcord.ann, Random(2)
    await on_simcord.wait(4 * DAY + 12 * 3600)
    page = await on_simcord.slash(ann, "settings", timezone="UTC")
    await on_simcord.use(ann, page, "news-channel", [str(on_simcord.channel.id)])
    for day in range(7):
        for person in on_simcord.people[:5]:
            if person is ann or random.random() < 0.8:
                await play_daily(on_simcord, person, random.random())
        if day == 6:
            await camera.shoot(await on_simcord.slash(ann, "daily"))
        await on_simcord.wait(DAY)
    await camera.shoot(on_simcord.public()[-1])
    await camera.shoot(await on_simcord.slash(ann, "leaderboard", period="last-week"))


async def history(on_simcord, camera, say):
    ann, bo, shoot = on_simcord.ann, on_simcord.bo, camera.shoot
    await play_daily(on_simcord, bo)
    await on_simcord.slash(ann, "daily")
    await shoot(await on_simcord.play_in_private(ann))
    await on_simcord.wait(2 * DAY)
    await shoot(theirs := await on_simcord.slash(ann, "replay", player=bo))
    await shoot(await on_simcord.press(ann, theirs, say("button-compare-game")))
    await shoot(await on_simcord.slash(ann, "stats"))
    await shoot(await on_simcord.use(ann, theirs, "mornings-here"))


README_PICTURES = {"screenshot": headline, "week": week, "apart": apart}
TOURS = {
    "2-players": partial(a_game, players=2),
    "6-players": partial(a_game, players=6),
    "2-players-symbols": partial(in_symbols, players=2),
    "6-players-symbols": partial(in_symbols, players=6),
    "solo": solo,
    "around": around_games,
    "community": community,
    "trouble": trouble,
    "going-away": going_away,
    "stops": stops,
    "invitations": invitations,
    "which-game": which_game,
    "slow-game": slow_game,
    "games": games,
    "challenge": challenge,
    "league": league,
    "week": week,
    "history": history,
    "checkup": checkup,
}


async def main(folder, names):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for code in languages():
            if folder is None:
                for name, tour in README_PICTURES.items():
                    async with studio(browser, code, [PHONE]) as (on_simcord, camera, say):
                        await tour(on_simcord, camera, say)
                    side_by_side(camera.shots[PHONE], 3).save(DOCS / f"{name}.{code}.png")
                continue
            for name in names:
                async with studio(browser, code, [PHONE, DESKTOP]) as (on_simcord, camera, say):
                    await TOURS[name](on_simcord, camera, say)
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
