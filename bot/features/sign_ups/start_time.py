"""The private questions that settle a competition's start before anything is published."""

from collections.abc import Mapping, Sequence
from functools import partial

from discord import ButtonStyle

from bot.discord_io.parts import Item, Screen, button, notice, offer, select, small, text
from bot.features.settings.exports import clocks, zones
from bot.features.sign_ups import controls
from bot.features.sign_ups.draft import Draft
from bot.infra.text.catalogue import Language
from bot.infra.text.names import safe_names
from bot.table_ui import controls as table_controls
from bot.table_ui.screens.phrases import dotted

LONGEST_TYPED = 40


def which_zone(
    say: Language, draft: Draft, by_offset: Mapping[int, Sequence[str]], now: float
) -> Screen:
    """Ask for a zone. A menu holds 25 options, so rarer zones are reached by their current time."""

    def offsets(name: str, listed: list[int]) -> Item:
        labels = (clocks.present_time(say, by_offset[each][0], now) for each in listed)
        values = (controls.DRAFT_OFFSET(draft.id, each) for each in listed)
        return select(name, say(f"draft-{name}"), zip(labels, values, strict=True))

    return Screen(
        text(*_heading(say, draft), say("draft-zone")),
        clocks.zone_menu(say, zones.common(say), now, partial(controls.DRAFT_ZONE, draft.id)),
        offsets("west", sorted(each for each in by_offset if each < 0)),
        offsets("east", sorted(each for each in by_offset if each >= 0)),
        *offer(say, table_controls.CANCEL()),
    )


def which_city(say: Language, draft: Draft, found: Sequence[str], now: float) -> Screen:
    return Screen(
        text(*_heading(say, draft), say("draft-city")),
        clocks.zone_menu(say, found, now, partial(controls.DRAFT_ZONE, draft.id)),
        *offer(say, controls.DRAFT_ZONES(draft.id), table_controls.CANCEL()),
    )


def which_hour(say: Language, draft: Draft, days: Sequence[Sequence[int]]) -> Screen:
    """Ask for the hour, with one menu for each day that the typed text may mean."""
    menus = (
        select(
            f"hour{number}",
            clocks.day_text(say, hours[0], draft.zone),
            (
                (clocks.day_and_clock(say, each, draft.zone), controls.DRAFT_HOUR(draft.id, each))
                for each in hours
            ),
        )
        for number, hours in enumerate(days)
    )
    question = text(*_heading(say, draft), say("draft-hour", zone=draft.zone))
    return Screen(question, *menus, *_ways_out(say, draft))


def which_time(say: Language, draft: Draft, starts: Sequence[int], *, saves_zone: bool) -> Screen:
    zone, is_one = draft.zone, len(starts) == 1
    action = "move" if draft.is_change else "open"
    readings = (
        say("draft-reading", time=str(each), clock=clocks.day_and_clock(say, each, zone), zone=zone)
        for each in starts
    )
    buttons = (
        button(
            say(f"button-draft-{action}") if is_one else clocks.day_and_clock(say, each, zone),
            controls.OPEN_DRAFT(draft.id, each),
            ButtonStyle.success,
        )
        for each in starts
    )
    about_zone = say("draft-saves-zone" if saves_zone else "draft-borrows-zone", zone=zone)
    return Screen(
        text(
            *_heading(say, draft),
            say("draft-confirm" if is_one else f"draft-which-{action}"),
            *(f"- {each}" for each in readings),
            small(about_zone) if draft.is_zone_picked else None,
        ),
        *offer(say, *buttons),
        *_ways_out(say, draft),
    )


def opened(say: Language, due: int | None, *, is_new: bool = True) -> Screen:
    when = say("tournament-starts", time=str(due)) if due else say("tournament-waits")
    return notice(f"{say('tournament-opened' if is_new else 'done')} {when}")


def _heading(say: Language, draft: Draft) -> tuple[str, str | None]:
    [name], [starts] = (
        safe_names(say, [each], LONGEST_TYPED)
        for each in (draft.new_name or draft.competition.name, draft.starts)
    )
    games = say("tournament-games", games=draft.competition.games)
    return f"**{name}**", small(dotted(games, say("draft-typed", starts=starts)))


def _ways_out(say: Language, draft: Draft) -> list[Item]:
    zone = controls.DRAFT_ZONES(draft.id) if draft.is_zone_picked else None
    return offer(say, zone, table_controls.CANCEL())
