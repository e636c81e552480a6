"""The sign-up, and the parts of messages that tournaments and leagues share."""

from collections.abc import Iterable
from typing import Any

from discord import ButtonStyle, ui

from bot.deals.screens import names_of
from bot.discord_io.discord_internals import converted
from bot.discord_io.parts import (
    BLURPLE,
    Item,
    Notification,
    Screen,
    box,
    button,
    offer,
    select,
    small,
    text,
)
from bot.features.sign_ups import controls
from bot.features.sign_ups.model import LONGEST_NAME, MOST_ENTRANTS, AnyCompetition, Stage
from bot.infra.text.catalogue import Language
from bot.infra.text.names import LONG_NAME, as_label, safe_names
from bot.table_ui.options import LENGTH
from bot.table_ui.screens.phrases import dotted
from bot.table_ui.screens.pings import mentions

ROOM_FOR_NAMES = 12 * MOST_ENTRANTS
"""All names share this many characters, so that the fullest standings fit one message."""


def title(say: Language, competition: AnyCompetition) -> str:
    return safe_names(say, [competition.name], LONGEST_NAME)[0]


def heading(say: Language, competition: AnyCompetition, pace: str) -> tuple[str | None, ...]:
    """Return the name and the terms, and how things stand unless a game is under way."""
    games = say("tournament-games", games=competition.games)
    terms = dotted(games, LENGTH.label(say, competition.options.length), pace)
    due, status = competition.due_at, None
    if not competition.is_open:
        status = say(f"tournament-{competition.stage}")
    elif competition.stage is Stage.SIGN_UP:
        status = say("tournament-starts", time=str(round(due))) if due else say("tournament-waits")
    return f"## {title(say, competition)}", small(terms), status


def sign_up(say: Language, competition: AnyCompetition, *lines: str | None) -> Screen:
    id_, field = competition.id, competition.field
    listed = [name for number, name in enumerate(names(say, competition)) if number in field]
    count = say("lobby-seats", count=len(listed), most=MOST_ENTRANTS)
    return Screen(
        box(BLURPLE, *lines),
        text(count, say("list-comma").join(listed), small(say(f"{competition.KIND}-how"))),
        *offer(say, controls.ENTER(id_), controls.WITHDRAW(id_), controls.START(id_)),
        *offer(say, controls.MANAGE(id_)),
    )


def names(say: Language, competition: AnyCompetition) -> list[str]:
    length = min(ROOM_FOR_NAMES // max(len(competition.standings()), 1), LONG_NAME)
    return names_of(say, competition.entrants, length)


def ids_of(competition: AnyCompetition, numbers: Iterable[int]) -> list[int]:
    return [id_ for number in numbers if (id_ := competition.entrants[number].user_id)]


def standings_button(say: Language, competition: AnyCompetition) -> list[Item]:
    return offer(say, controls.STANDINGS(competition.id))


def new_time(say: Language, competition: AnyCompetition) -> Notification:
    ids, time = ids_of(competition, competition.field), str(round(competition.due_at or 0))
    sentence = say("tournament-moved", name=title(say, competition), time=time)
    return Notification(f"{sentence}\n{mentions(ids)}", ids, *standings_button(say, competition))


def missed_start(say: Language, competition: AnyCompetition) -> Notification:
    ids = [competition.organiser_id or 0]
    why = "few" if len(competition.field) < 2 else "away"
    sentence = say(f"tournament-missed-{why}", name=title(say, competition), mention=mentions(ids))
    return Notification(sentence, ids, *standings_button(say, competition))


def called_off(say: Language, competition: AnyCompetition, numbers: Iterable[int]) -> Notification:
    ids = ids_of(competition, numbers)
    sentence = say("tournament-called-off", name=title(say, competition), mentions=mentions(ids))
    return Notification(sentence, ids, *standings_button(say, competition))


def which_one(say: Language, draft_id: str, found: Iterable[AnyCompetition]) -> Screen:
    choices = (
        (as_label(f"{number}. {title(say, each)}"), controls.DRAFT_TARGET(draft_id, each.id))
        for number, each in enumerate(found, 1)
    )
    return Screen(text(say("tournament-which")), select("which", say("tournament-name"), choices))


def management(say: Language, competition: AnyCompetition, *more: Item) -> Screen:
    player = ui.UserSelect[Any](
        custom_id=controls.PICK_TO_REMOVE(competition.id), placeholder=say("manage-remove")
    )
    label = say(f"confirm-call-off-{competition.KIND}-yes")
    return Screen(
        text(f"**{title(say, competition)}**", small(say("manage-edit"))),
        converted(ui.ActionRow(player)),
        *more,
        *offer(say, button(label, controls.CALL_OFF(competition.id), ButtonStyle.danger)),
    )
