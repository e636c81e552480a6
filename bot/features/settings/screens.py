"""The pages of a server's settings and of a person's preferences."""

from collections.abc import Mapping, Sequence
from typing import Any

import discord
from discord import ChannelType, ui

from bot.discord_io.discord_internals import converted
from bot.discord_io.parts import (
    OPTIONS_PER_SELECT,
    Screen,
    offer,
    select,
    small,
    text,
)
from bot.features.settings import clocks, controls, zones
from bot.features.settings.controls import OF_A_COMMUNITY, OF_A_PERSON, OF_A_SERVER
from bot.infra.text.catalogue import Language
from bot.infra.text.names import LONG_NAME, as_label, safe_names
from bot.table_ui import slots
from bot.table_ui.screens.options import option_menu
from bot.tables.model.options import Preferences, ServerSettings


def own_preferences(say: Language, chosen: Preferences, blocked: Mapping[int, str]) -> Screen:
    names = map(as_label, safe_names(say, list(blocked.values()), LONG_NAME))
    choices = list(zip(names, map(controls.UNBLOCK, blocked), strict=True))[:OPTIONS_PER_SELECT]
    return Screen(
        text(say("preferences-title"), small(say("preferences-means"))),
        *(option_menu(say, option, chosen, controls.SET_PREFERENCE) for option in OF_A_PERSON),
        text(small(say("preferences-direct"))),
        select("unblock", say("preferences-unblock"), choices) if choices else None,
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
        *(option_menu(say, option, chosen, controls.SET_DEFAULT) for option in OF_A_SERVER),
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
        *(option_menu(say, option, chosen, controls.SET_NEWS) for option in OF_A_COMMUNITY),
        text(say("community-role")),
        converted(ui.ActionRow(role)),
        text(f"⚠️ {warning}" if warning else None),
        *offer(say, controls.SETTINGS()),
    )


def mornings_are_on(
    say: Language, chosen: ServerSettings, warning: str | None, now: float
) -> Screen:
    """Confirm the morning post, and ask for the zone if the server has none."""
    told = say("mornings-on"), f"⚠️ {say(warning)}" if warning else None
    if chosen.has_zone:
        return Screen(text(*told), *offer(say, controls.COMMUNITY()))
    menu = clocks.zone_menu(say, zones.common(say), now, controls.SET_ZONE)
    return Screen(text(*told, say("mornings-zone")), menu)


def which_zone(say: Language, found: Sequence[str], now: float) -> Screen:
    """Offer the zones that a search has found, or else the common ones."""
    return Screen(
        text(say("which-zone" if found else "unknown-zone")),
        clocks.zone_menu(say, found or zones.common(say), now, controls.SET_ZONE),
        *offer(say, controls.SETTINGS()),
    )


slots.MORE_BUTTONS.add(30, controls.PREFERENCES)
