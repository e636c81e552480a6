"""The tutorial: the real panel, with a line of teaching."""

from functools import partial

from bot.discord_io.parts import BLURPLE, Screen, box, offer, small, text
from bot.features.settings.exports import MORNINGS_HERE
from bot.features.tutorial import controls
from bot.features.tutorial.lessons import LESSONS
from bot.infra.text.catalogue import Language
from bot.table_ui import controls as table_controls
from bot.table_ui import slots
from bot.table_ui.screens import phrases
from bot.table_ui.screens.panel import game_items
from bot.table_ui.screens.sheets import sheet_lines
from bot.tables.model.table import Scene


def lesson(say: Language, scene: Scene, number: int, *, strayed: bool = False) -> Screen:
    view = scene.view
    assert view is not None
    if number == len(LESSONS):
        return Screen(
            box(BLURPLE, *sheet_lines(say, scene, 1, in_full=True)),
            box(BLURPLE, say("tutorial-done")),
            *offer(say, table_controls.PLAY(), controls.RULES()),
        )
    wanted = phrases.move_text(say, LESSONS[number].move, view)
    teaching = box(
        BLURPLE,
        small(say("tutorial-title", step=number + 1, steps=len(LESSONS))),
        say(f"tutorial-{LESSONS[number].subject}"),
        say("tutorial-strayed" if strayed else "tutorial-press", move=wanted),
    )
    return Screen(*game_items(say, scene, partial(controls.TUTORIAL_MOVE, number), [], teaching))


def welcome(say: Language) -> Screen:
    return Screen(
        box(BLURPLE, f"## {say('game-name')}", say("welcome")),
        *offer(say, table_controls.PLAY(), controls.TUTORIAL(), controls.RULES()),
        text(small(say("welcome-manager"))),
        *offer(say, MORNINGS_HERE()),
    )


slots.BOARD_BUTTONS.add(10, lambda table: controls.RULES() if table.status.is_open else None)
slots.MORE_BUTTONS.add(10, controls.RULES)
slots.HELP_BUTTONS.add(10, controls.RULES)
slots.HELP_BUTTONS.add(20, controls.TUTORIAL)
