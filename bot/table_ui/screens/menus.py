"""Small private screens around a table: More, the log, confirmations and pointers."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.discord_io import permissions
from bot.discord_io.parts import Screen, button, link, offer, rows, small, text
from bot.engine.view import View
from bot.infra.text.catalogue import Language
from bot.table_ui import controls, slots
from bot.table_ui.controls import START_SOLO
from bot.table_ui.options import TableRequest
from bot.table_ui.screens import phrases, rivals, stops
from bot.tables.model.location import NO_GUILD
from bot.tables.model.table import Scene, Table
from bot.tables.rules import news
from bot.tables.rules.questions import Question

LOG_CHARACTERS = 3000
ROUNDS_LOGGED = 2
MOST_GAMES_OFFERED = 15


def more(say: Language, scene: Scene, *, may_end: bool) -> Screen:
    table = scene.table
    has_seat = scene.seat is not None and (table.players[scene.seat].is_expected or not scene.view)
    my_hand = None if scene.seat is None else controls.MY_HAND(table.id)
    leave = controls.LEAVE(table.id) if has_seat else None
    may_win = scene.seat is not None and scene.seat == table.last_stayer
    end = controls.END(table.id) if may_end else None
    view = scene.view
    crowd = range(len(view.seats)) if view and rivals.is_crowded(view) else ()
    proposals = list(stops.proposal_controls(table, scene.seat))
    return Screen(
        text(
            say("more-title"),
            *(small(phrases.seat_line(say, table, view, seat)) for seat in crowd if view),
            small(say("legend-cards") if scene.view else None),
            small(say("more-proposals") if proposals else None),
        ),
        *offer(say, my_hand, controls.ROUND_LOG(table.id) if scene.view else None),
        *offer(say, *slots.ONWARD.filled(table)[:1] if scene.may_move else ()),
        *offer(say, *slots.ASIDE.filled(table), *slots.MORE_BUTTONS.filled()),
        *offer(say, controls.BRING_BOARD_DOWN(table.id) if table.location.has_board else None),
        *offer(say, *stops.ways_back(table, scene.seat), *proposals),
        *offer(say, leave, button(say("button-take-win"), end) if end and may_win else end),
    )


def round_log(say: Language, scene: Scene, view: View) -> Screen:
    """List the latest turns that fit. They reach back into earlier rounds, which may be unseen."""
    lines = []
    for number in range(max(view.round_number - ROUNDS_LOGGED, 0) + 1, view.round_number + 1):
        turns = [phrases.turn_line(say, scene, each) for each in news.turns_in(scene, number)]
        lines += [say("log-title", round=number), *(turns or [say("board-new-deal")])]
    shown: list[str] = []
    room = LOG_CHARACTERS
    while lines and (room := room - len(lines[-1]) - 1) > 0:
        shown.insert(0, lines.pop())
    return Screen(
        text(small(say("log-earlier", count=len(lines)) if lines else None), *shown),
        *offer(say, None if view.seat is None else controls.MY_HAND(scene.table.id)),
    )


class Choice(NamedTuple):
    """A game that a command may mean."""

    scene: Scene
    control: str
    effect: str | None = None
    """This says what the command would do there, or why it would do nothing."""


def which_game(say: Language, choices: Sequence[Choice]) -> Screen:
    choices, lines, rows = choices[:MOST_GAMES_OFFERED], [], []
    labels = [phrases.game_name(say, e.scene.table, e.scene.seat, is_label=True) for e in choices]
    for label, (scene, control, effect) in zip(phrases.told_apart(labels), choices, strict=True):
        if effect:
            lines.append(f"**{phrases.game_name(say, scene.table, scene.seat)}**\n{small(effect)}")
        rows += offer(say, button(label, control))
    return Screen(text(say("which-game"), *lines), *rows)


def win_or_play_on(
    say: Language, table_id: str, question: Question, about: Scene | None = None
) -> Screen:
    game = small(phrases.game_name(say, about.table, about.seat)) if about else None
    answers = controls.TAKE_WIN(table_id), controls.PLAY_ON(table_id)
    return Screen(text(game, say(f"confirm-{question}")), *offer(say, *answers))


def table_is_here(
    say: Language, scene: Scene, board_id: int | None, in_thread: TableRequest | None
) -> Screen:
    table = scene.table
    join = controls.JOIN(table.id) if scene.may_join else None
    first = join if scene.seat is None else controls.MY_HAND(table.id)
    way = link(say("button-go-to-table"), url_of(table.guild_id, table.channel_id, board_id))
    return Screen(
        text(say("refusal-channel-taken"), None if in_thread else say("channel-taken-no-thread")),
        *offer(say, controls.OPEN_IN_THREAD(str(in_thread)) if in_thread else None),
        *offer(say, first, way),
    )


def declined(say: Language, subject: str, *, was_open: bool) -> Screen:
    """Answer Decline. An invitation that is over still lets its person refuse any more."""
    said = say("invitation-declined" if was_open else "refusal-invitation-over")
    return Screen(text(said), *offer(say, controls.BLOCK(subject)))


def url_of(guild_id: int, channel_id: int, message_id: int | None = None) -> str:
    url = f"https://discord.com/channels/{'@me' if guild_id == NO_GUILD else guild_id}/{channel_id}"
    return f"{url}/{message_id}" if message_id else url


def reduced_reach(
    say: Language, table: Table, lacking: list[str], application_id: int, *, is_guest: bool
) -> Screen:
    if is_guest:
        cause = say("reach-guest-casual" if table.guild_id == NO_GUILD else "reach-guest")
    elif lacking:
        cause = say("reach-lacking", permissions=permissions.named(say, lacking))
    else:
        cause = say("reach-direct-message" if table.guild_id == NO_GUILD else "reach-refused")
    invite = link(say("button-invite"), permissions.invite_link(application_id))
    return Screen(text(say("reach-reduced"), cause), *rows(invite if is_guest else None))


def unseen_table(say: Language, table: Table) -> Screen:
    return Screen(text(say("reach-unseen")), *offer(say, START_SOLO(table.id)))
