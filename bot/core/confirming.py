"""The one way to ask before a step that cannot be undone."""

from discord import ButtonStyle

from bot.discord_io.controls import YES
from bot.discord_io.parts import Screen, button, offer, small, text
from bot.discord_io.reply import Reply
from bot.table_ui import controls
from bot.table_ui.screens import phrases
from bot.tables.model.table import Scene


async def confirmed(
    reply: Reply,
    question: str,
    again: str,
    *,
    about: Scene | None = None,
    instead: str | None = None,
    name: str = "",
    warning: str | None = None,
    fresh: bool = False,
) -> bool:
    """Return True if this click is the Yes to `confirm-<question>`, or else ask it.

    Yes presses the control `again`, whose handler comes back here. So a Yes counts only if the same
    question would still be asked. A `fresh` question leaves the clicked message as it is.
    """
    if reply.agreed_to == question:
        return True
    say = reply.say
    yes = button(say(f"confirm-{question}-yes"), YES(question, again), ButtonStyle.danger)
    game = small(phrases.game_name(say, about.table, about.seat)) if about else None
    screen = Screen(
        text(game, say(f"confirm-{question}", name=name), warning),
        *offer(say, instead, yes, controls.CANCEL()),
    )
    await (reply.private if fresh else reply.update)(screen)
    return False
