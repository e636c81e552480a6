"""The pages of /rules and /help."""

from typing import get_args

from bot.discord_io.parts import Screen, button, picture, rows, select, text
from bot.features.tutorial import controls
from bot.infra.text.catalogue import Language
from bot.render.lessons import Subject

ILLUSTRATED = get_args(Subject)
PAGES = (*ILLUSTRATED, "details", "rulings", "commands")


def rules_page(say: Language, page: str, image: bytes | None) -> Screen:
    index = PAGES.index(page)
    titles = {
        name: f"{n}/{len(PAGES)} {say(f'rules-{name}-title')}" for n, name in enumerate(PAGES, 1)
    }
    choices = ((title, controls.RULES_PAGE(name)) for name, title in titles.items())
    before, after = PAGES[index - 1], PAGES[(index + 1) % len(PAGES)]
    return Screen(
        text(f"## {say(f'rules-{page}-title')}", say(f"rules-{page}")),
        picture("lesson.png", image, say(f"rules-{page}-alt")) if image else None,
        select("page", titles[page], choices),
        *rows(
            button(say("button-back"), controls.RULES_PAGE(before), enabled=page != PAGES[0]),
            button(say("button-next"), controls.RULES_PAGE(after), enabled=page != PAGES[-1]),
            button(say("button-tutorial"), controls.TUTORIAL()),
        ),
    )
