"""A server's defaults."""

from collections.abc import Iterable
from typing import Any

import discord
from discord import ChannelType, ui

from bot.engine.scoring import Length
from bot.model.options import Pace, ServerSettings
from bot.text.catalogue import Language
from bot.ui.screens.lobby import SWITCH, labelled, language_labels, setting_label
from bot.ui.screens.parts import (
    OPTIONS_PER_SELECT,
    Item,
    Screen,
    control,
    converted,
    select,
    small,
    text,
)

AUTOMATIC = "auto"


def settings(say: Language, chosen: ServerSettings) -> Screen:
    def menu(name: str, labels: Iterable[tuple[str, str]], value: str) -> Item:
        choices = (
            (setting_label(say, name, label), control("default", name, each))
            for each, label in labels
        )
        return select(name, say(f"setting-{name}"), choices, control("default", name, value))

    switches = labelled(say, "switch", SWITCH.values())
    channels = ui.ChannelSelect[Any](
        custom_id=control("channels"),
        placeholder=say("settings-every-channel"),
        channel_types=[ChannelType.text, ChannelType.voice, ChannelType.forum],
        min_values=0,
        max_values=OPTIONS_PER_SELECT,
        default_values=[discord.Object(id_) for id_ in chosen.channels],
    )
    return Screen(
        text(say("settings-title"), small(say("settings-saved-at-once"))),
        menu("length", labelled(say, "length", Length), chosen.length),
        menu("pace", labelled(say, "pace", Pace), chosen.pace),
        menu(
            "language",
            [(AUTOMATIC, say("language-auto")), *language_labels()],
            chosen.language or AUTOMATIC,
        ),
        menu("hints", switches, SWITCH[chosen.hints]),
        menu(
            "threads",
            [(AUTOMATIC, say("threads-auto")), *switches],
            AUTOMATIC if chosen.threads is None else SWITCH[chosen.threads],
        ),
        text(say("settings-channels")),
        converted(ui.ActionRow(channels)),
    )
