"""The board before the game starts."""

from collections.abc import Iterator, Sequence

from bot.discord_io.parts import BLURPLE, Notification, Screen, box, button, offer, small, text
from bot.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from bot.infra.text.catalogue import Language
from bot.infra.text.names import LONG_NAME, SHORT_NAME, plain_name
from bot.table_ui import controls
from bot.table_ui.options import HINTS, LANGUAGE, LENGTH, PACE, PEEK
from bot.table_ui.screens import phrases, standings
from bot.table_ui.screens.options import setting_label
from bot.tables.model.invitation import InvitationStatus
from bot.tables.model.location import NO_GUILD, Surface
from bot.tables.model.options import Pace
from bot.tables.model.results import final_places
from bot.tables.model.table import Scene, Status, Table


def lobby(say: Language, table: Table) -> Screen:
    count = len(table.players)
    names = (
        f"- {name} {say('lobby-host') * table.players[seat].is_host}".rstrip()
        for seat, name in sorted(phrases.player_names(say, table, LONG_NAME).items())
    )
    advice = "lobby-needs-more" if count < MIN_PLAYERS and not table.invited_ids else ""
    advice = "lobby-rematch" if table.awaits_rematch else advice
    return Screen(
        box(BLURPLE, f"## {say('game-name')}", say("lobby-goal")),
        text(
            say("lobby-seats", count=count, most=MAX_PLAYERS), *names, *_invited_lines(say, table)
        ),
        text(
            say(advice) if advice else None,
            *_terms_lines(say, table),
        ),
        *offer(
            say,
            *(each(table.id) for each in (controls.JOIN, controls.START, controls.LEAVE)),
        ),
        *offer(say, controls.ADD_COMPUTER(table.id), controls.SHOW_OPTIONS(table.id)),
    )


def thread_name(say: Language, names: Sequence[str]) -> str:
    """Put the players first, as a phone cuts the name short. Six of them fit Discord's limit."""
    shown = (plain_name(each)[:SHORT_NAME] or say("unnamed-player") for each in names)
    return say("thread-name", names=say("list-comma").join(shown))


def outside_the_thread(say: Language, scene: Scene, role_id: int | None = None) -> Notification:
    """Build the line that stands for a thread's table in the thread's channel.

    Given a role, the lobby's line calls it. That line also serves a lobby that is in no thread.
    """
    table, view = scene.table, scene.view
    place, host = (
        f"<#{table.channel_id or table.location.parent_id}>",
        phrases.host_name(say, table),
    )
    if table.status is Status.LOBBY:
        lines = [say("ping-role", role=f"<@&{role_id}>", host=host)] if role_id else []
        lines += [say("lobby-in-thread", host=host, thread=place)] * bool(table.location.parent_id)
        join = offer(say, controls.JOIN(table.id))
        return Notification("\n".join(lines), [], *join, role_id=role_id)
    names = phrases.player_names(say, table)
    players = say("list-comma").join(names[seat] for seat in range(len(names)))
    if table.status.is_open:
        return Notification(say("thread-playing", names=players, thread=place), [])
    if table.status is not Status.FINISHED or view is None:
        return Notification(say("thread-no-result", names=players, thread=place), [])
    places = final_places(table, view.results)
    seats = sorted(names, key=places.__getitem__)
    totals = (say("games-score", name=names[each], total=view.seats[each].total) for each in seats)
    lines = [standings.winners_line(say, table, view), phrases.dotted(*totals, place)]
    result = button(say("button-result"), controls.PRIVATE_COPY(table.id, 0))
    return Notification("\n".join(lines), [], *offer(say, result))


def _invited_lines(say: Language, table: Table) -> Iterator[str]:
    """Name those who are awaited. Whoever declined is only counted, as they have no part here."""
    yield from (f"- <@{each}> {say('lobby-awaited')}" for each in table.invited_ids)
    latest = {e.user_id: e.status for e in table.invitations if table.seat_of(e.user_id) is None}
    if count := list(latest.values()).count(InvitationStatus.DECLINED):
        yield f"- {say('lobby-declined', count=count)}"


def _terms_lines(say: Language, table: Table) -> Iterator[str | None]:
    """Give the terms of the game if it started now, and what a second person would change."""
    options = table.options
    pace = options.pace if table.has_company else Pace.UNTIMED
    yield phrases.dotted(f"**{phrases.terms_name(say, table)}**", PACE.label(say, pace))
    yield small(_options_line(say, table, has_hints=table.has_hints))
    may_be_rated = table.guild_id != NO_GUILD and not options.casual
    may_get_company = not table.has_company and table.location.surface is not Surface.DIRECT
    if may_get_company and (may_be_rated or options.pace.seconds):
        terms = say("terms-rated" if may_be_rated else "terms-casual")
        yield small(say("lobby-alone", terms=phrases.dotted(terms, PACE.label(say, options.pace))))
    if options.pace is Pace.TURN_A_DAY and (table.has_company or may_get_company):
        yield small(say("lobby-reserve"))


def _options_line(say: Language, table: Table, *, has_hints: bool) -> str:
    chosen = table.options
    return phrases.dotted(
        LENGTH.label(say, chosen.length),
        setting_label(say, HINTS, HINTS.text_of(has_hints)),
        setting_label(say, PEEK, PEEK.text_of(chosen.peek)),
        LANGUAGE.label(say, chosen.language),
    )
