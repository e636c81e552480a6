"""The board before the game starts."""

from collections.abc import Iterator, Sequence

from bot.discord_io.parts import BLURPLE, Screen, box, offer, small, text
from bot.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from bot.infra.text.catalogue import Language
from bot.infra.text.names import LONG_NAME, SHORT_NAME, plain_name
from bot.table_ui import controls
from bot.table_ui.options import HINTS, LANGUAGE, LENGTH, PACE, PEEK
from bot.table_ui.screens import phrases
from bot.table_ui.screens.options import setting_label
from bot.tables.model.invitation import InvitationStatus
from bot.tables.model.location import NO_GUILD, Surface
from bot.tables.model.options import Pace
from bot.tables.model.table import Table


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


def lobby_in_thread(say: Language, table: Table) -> Screen:
    """Build the line for the thread's channel. It is never edited, so it says what stays true."""
    line = say(
        "lobby-in-thread", host=phrases.host_name(say, table), thread=f"<#{table.channel_id}>"
    )
    return Screen(text(line), *offer(say, controls.JOIN(table.id)))


def _invited_lines(say: Language, table: Table) -> Iterator[str]:
    """Name those who are awaited. Whoever declined is only counted, as they have no part here."""
    yield from (f"- <@{each}> {say('lobby-awaited')}" for each in table.invited_ids)
    latest = {e.user_id: e.status for e in table.invitations if table.seat_of(e.user_id) is None}
    if count := list(latest.values()).count(InvitationStatus.DECLINED):
        yield f"- {say('lobby-declined', count=count)}"


def _terms_lines(say: Language, table: Table) -> Iterator[str | None]:
    """Give the terms that the host chose, although most of them take a second person."""
    options, may_get_company = table.options, table.location.surface is not Surface.DIRECT
    is_rated = table.guild_id != NO_GUILD and not options.casual
    pace = options.pace if may_get_company else Pace.UNTIMED
    terms = say("terms-rated" if is_rated else "terms-casual")
    yield phrases.dotted(f"**{terms}**", PACE.label(say, pace))
    yield small(_options_line(say, table, has_hints=options.hints and not is_rated))
    if pace is Pace.TURN_A_DAY:
        yield small(say("lobby-reserve"))
    if (is_rated or pace.seconds) and not table.has_company:
        yield small(say("lobby-alone"))


def _options_line(say: Language, table: Table, *, has_hints: bool) -> str:
    chosen = table.options
    return phrases.dotted(
        LENGTH.label(say, chosen.length),
        setting_label(say, HINTS, HINTS.text_of(has_hints)),
        setting_label(say, PEEK, PEEK.text_of(chosen.peek)),
        LANGUAGE.label(say, chosen.language),
    )
