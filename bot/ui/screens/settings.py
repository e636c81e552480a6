"""The menus of a table's options and of a server's defaults."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle, ChannelType, ui

from bot.model.options import Preferences, ServerSettings
from bot.model.table import Table
from bot.tables.seating import is_host
from bot.text import zones
from bot.text.catalogue import Language
from bot.ui import controls
from bot.ui.discord_internals import converted
from bot.ui.options import (
    CASUAL,
    LANGUAGE,
    LENGTH,
    LEVEL,
    OF_A_COMMUNITY,
    OF_A_PERSON,
    OF_A_SERVER,
    PACE,
    PEEK,
    Option,
)
from bot.ui.screens import clocks
from bot.ui.screens.parts import (
    OPTIONS_PER_SELECT,
    Button,
    Item,
    Screen,
    button,
    offer,
    select,
    small,
    text,
)
from bot.ui.screens.phrases import host_name

Setter = Callable[[str, str], str]
"""Gives the control that sets an option, by its name, to a value, by its text."""


def table_options(say: Language, table: Table, user_id: int, *, may_call: bool) -> Screen:
    """Everyone gets the rest of the lobby's buttons, and its host the options too."""
    chosen, setter = table.options, partial(controls.SET_OPTION, table.id)
    rest = offer(say, controls.RULES(), controls.TUTORIAL(), controls.MORE(table.id))
    if may_call and table.seat_of(user_id) is not None:
        rest = [*offer(say, controls.CALL_PLAYERS(table.id)), *rest]
    if not is_host(table, user_id):
        return Screen(text(say("options-for-host", host=host_name(say, table))), *rest)
    fewer = controls.REMOVE_COMPUTER(table.id) if not table.players[-1].is_person else None
    return Screen(
        text(say("options-title")),
        *(_menu(say, each, chosen, setter) for each in (CASUAL, LENGTH, PACE, LEVEL, LANGUAGE)),
        *offer(say, _switch(say, PEEK, chosen, setter), fewer),
        text(small(say("options-peek-means")), small(say("options-rated-means"))),
        *rest,
    )


def own_preferences(say: Language, chosen: Preferences) -> Screen:
    return Screen(
        text(say("preferences-title"), small(say("preferences-means"))),
        *(_menu(say, option, chosen, controls.SET_PREFERENCE) for option in OF_A_PERSON),
    )


def server_settings(say: Language, chosen: ServerSettings) -> Screen:
    channels = ui.ChannelSelect[Any](
        custom_id=controls.SET_CHANNELS(),
        placeholder=say("settings-every-channel"),
        channel_types=[ChannelType.text, ChannelType.voice, ChannelType.forum],
        min_values=0,
        max_values=OPTIONS_PER_SELECT,
        default_values=[discord.Object(id_) for id_ in chosen.channels],
    )
    return Screen(
        text(say("settings-title"), small(say("settings-saved-at-once"))),
        *(_menu(say, option, chosen, controls.SET_DEFAULT) for option in OF_A_SERVER),
        text(say("settings-channels")),
        converted(ui.ActionRow(channels)),
        *offer(say, controls.COMMUNITY()),
    )


def community_settings(
    say: Language, chosen: ServerSettings, warning: str | None, now: float
) -> Screen:
    channel = ui.ChannelSelect[Any](
        custom_id=controls.SET_NEWS_CHANNEL(),
        placeholder=say("community-nowhere"),
        channel_types=[ChannelType.text, ChannelType.news],
        min_values=0,
        default_values=[discord.Object(chosen.news_channel)] if chosen.news_channel else [],
    )
    role = ui.RoleSelect[Any](
        custom_id=controls.SET_CALL_ROLE(),
        placeholder=say("community-nobody"),
        min_values=0,
        default_values=[discord.Object(chosen.call_role)] if chosen.call_role else [],
    )
    zone_key = "community-zone" if chosen.has_zone else "community-no-zone"
    zone = say(zone_key, zone=chosen.timezone, time=clocks.present_time(say, chosen.timezone, now))
    return Screen(
        text(say("community-title"), zone),
        text(say("community-news")),
        converted(ui.ActionRow(channel)),
        *(_menu(say, option, chosen, controls.SET_NEWS) for option in OF_A_COMMUNITY),
        text(say("community-role")),
        converted(ui.ActionRow(role)),
        text(f"⚠️ {warning}" if warning else None),
        *offer(say, controls.SETTINGS()),
    )


def which_zone(say: Language, found: Sequence[str], now: float) -> Screen:
    """Offer the zones that a search has found, or else the common ones."""
    return Screen(
        text(say("which-zone" if found else "unknown-zone")),
        clocks.zone_menu(say, found or zones.common(say), now, controls.SET_ZONE),
        *offer(say, controls.SETTINGS()),
    )


def setting_label(say: Language, option: Option, value: str) -> str:
    return say("setting-is", setting=say(f"setting-{option.name}"), value=option.label(say, value))


def _menu(say: Language, option: Option, chosen: object, setter: Setter) -> Item:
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
