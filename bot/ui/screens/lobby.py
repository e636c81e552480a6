"""The board before the game starts, and the host's options."""

from collections.abc import Iterable
from functools import partial

from discord import ButtonStyle

from bot.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from bot.engine.scoring import Length
from bot.model.options import Level, Pace
from bot.model.table import Table
from bot.text.catalogue import Language, language, languages
from bot.ui.screens import phrases
from bot.ui.screens.parts import (
    BLURPLE,
    Item,
    Screen,
    box,
    button,
    control,
    rows,
    select,
    small,
    text,
)

SWITCH = {True: "on", False: "off"}


def lobby(say: Language, table: Table) -> Screen:
    count = len(table.players)
    names = (
        phrases.player_name(say, table, seat, phrases.LONG_NAME)
        + (f" {say('lobby-host')}" if player.is_host else "")
        for seat, player in enumerate(table.players)
    )
    has_computer = count > len(table.people)
    return Screen(
        box(BLURPLE, f"## {say('game-name')}", say("lobby-goal")),
        text(
            say("lobby-seats", count=count, most=MAX_PLAYERS),
            *(f"- {name}" for name in names),
        ),
        text(
            small(say("lobby-needs-more") if count < MIN_PLAYERS else None),
            small(_options_line(say, table)),
        ),
        *rows(
            button(say("button-join"), control("join", table.id), ButtonStyle.primary),
            button(say("button-leave"), control("leave", table.id)),
            button(say("button-start"), control("start", table.id), ButtonStyle.success),
        ),
        *rows(
            button(say("button-add-computer"), control("add-computer", table.id)),
            button(
                say("button-remove-computer"),
                control("remove-computer", table.id),
                enabled=has_computer,
            ),
            button(say("button-options"), control("options", table.id)),
        ),
        *rows(
            button(say("button-rules"), control("rules")),
            button(say("button-tutorial"), control("tutorial")),
            button(say("button-more"), control("more", table.id)),
        ),
    )


def options(say: Language, table: Table) -> Screen:
    chosen = table.options
    setter = partial(control, "option", table.id)

    def menu(name: str, labels: Iterable[tuple[str, str]], value: str) -> Item:
        choices = ((setting_label(say, name, label), setter(name, each)) for each, label in labels)
        return select(name, say(f"setting-{name}"), choices, setter(name, value))

    switches = (
        button(
            switch_label(say, name, value),
            setter(name, SWITCH[not value]),
            ButtonStyle.success if value else ButtonStyle.secondary,
        )
        for name, value in (("peek", chosen.peek), ("hints", chosen.hints))
    )
    return Screen(
        text(say("options-title")),
        menu("length", labelled(say, "length", Length), chosen.length),
        menu("pace", labelled(say, "pace", Pace), chosen.pace),
        menu("level", labelled(say, "level", Level), chosen.level),
        menu("language", language_labels(), chosen.language),
        *rows(*switches),
        text(small(say("options-peek-means")), small(say("options-hints-mean"))),
    )


def labelled(say: Language, name: str, values: Iterable[str]) -> list[tuple[str, str]]:
    return [(value, say(f"{name}-{value}")) for value in values]


def language_labels() -> list[tuple[str, str]]:
    return [(code, say("language-name")) for code, say in languages().items()]


def setting_label(say: Language, name: str, value: str) -> str:
    return say("setting-is", setting=say(f"setting-{name}"), value=value)


def switch_label(say: Language, name: str, value: bool) -> str:
    return setting_label(say, name, say(f"switch-{SWITCH[value]}"))


def _options_line(say: Language, table: Table) -> str:
    chosen = table.options
    return phrases.dotted(
        say(f"length-{chosen.length}"),
        say(f"pace-{chosen.pace}"),
        switch_label(say, "hints", chosen.hints),
        switch_label(say, "peek", chosen.peek),
        language(chosen.language)("language-name"),
    )
