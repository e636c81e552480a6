"""The menu of a table's options."""

from collections.abc import Callable
from functools import partial

from discord import ButtonStyle

from bot.discord_io.options import Option
from bot.discord_io.parts import (
    Button,
    Item,
    Screen,
    button,
    offer,
    select,
    small,
    text,
)
from bot.infra.text.catalogue import Language
from bot.table_ui import controls, slots
from bot.table_ui.options import CASUAL, LANGUAGE, LENGTH, LEVEL, PACE, PEEK
from bot.table_ui.screens.phrases import host_name
from bot.tables.model.options import ServerSettings
from bot.tables.model.table import Table
from bot.tables.rules.seating import is_host

Setter = Callable[[str, str], str]
"""A setter takes an option's name and a value's text, and returns the control that sets it."""


def table_options(say: Language, table: Table, user_id: int, settings: ServerSettings) -> Screen:
    """Show everyone the lobby's further buttons, and show the host the options too."""
    chosen, setter = table.options, partial(controls.SET_OPTION, table.id)
    rest = offer(say, *slots.HELP_BUTTONS.filled(), controls.MORE(table.id))
    if settings.call_role and table.seat_of(user_id) is not None:
        rest = [*offer(say, controls.CALL_PLAYERS(table.id)), *rest]
    if not is_host(table, user_id):
        return Screen(text(say("options-for-host", host=host_name(say, table))), *rest)
    fewer = controls.REMOVE_COMPUTER(table.id) if not table.players[-1].is_person else None
    return Screen(
        text(say("options-title")),
        *(
            option_menu(say, each, chosen, setter)
            for each in (CASUAL, LENGTH, PACE, LEVEL, LANGUAGE)
        ),
        *offer(say, _switch(say, PEEK, chosen, setter), fewer),
        text(small(say("options-peek-means")), small(say("options-rated-means"))),
        *rest,
    )


def setting_label(say: Language, option: Option, value: str) -> str:
    return say("setting-is", setting=say(f"setting-{option.name}"), value=option.label(say, value))


def option_menu(say: Language, option: Option, chosen: object, setter: Setter) -> Item:
    name, present = option.name, option.text_of(getattr(chosen, option.name))
    choices = ((setting_label(say, option, each), setter(name, each)) for each in option.values)
    return select(name, say(f"setting-{name}"), choices, setter(name, present))


def _switch(say: Language, option: Option, chosen: object, setter: Setter) -> Button:
    is_on = getattr(chosen, option.name)
    return button(
        setting_label(say, option, option.text_of(is_on)),
        setter(option.name, option.text_of(not is_on)),
        ButtonStyle.success if is_on else ButtonStyle.secondary,
    )
