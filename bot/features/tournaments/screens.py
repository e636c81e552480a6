"""A tournament's one public message, its last post, and its organiser's menu."""

from collections.abc import Iterable, Iterator
from math import isfinite
from typing import Any

from discord import ButtonStyle, ui

from bot.discord_io.discord_internals import converted
from bot.discord_io.parts import (
    BLURPLE,
    GOLD,
    GREY,
    Button,
    Notification,
    Screen,
    box,
    button,
    offer,
    select,
    small,
    text,
)
from bot.engine.view import View
from bot.features.history import exports as history
from bot.features.tournaments import controls, points, rules
from bot.features.tournaments.league import rules as league
from bot.features.tournaments.league import screens as league_screens
from bot.features.tournaments.model import (
    LEAGUE,
    MOST_ENTRANTS,
    ORIGIN,
    Entry,
    Match,
    Stage,
    Tournament,
)
from bot.features.tournaments.points import Line
from bot.infra.text.catalogue import Language
from bot.infra.text.names import LONG_NAME, Label, as_label, safe_names
from bot.table_ui import slots
from bot.table_ui.options import LENGTH, PACE
from bot.table_ui.screens.phrases import dotted
from bot.table_ui.screens.pings import mentions
from bot.table_ui.screens.standings import place_mark
from bot.table_ui.screens.stops import why_stopped
from bot.tables.model.stop import Stop
from bot.tables.model.table import Status, Table

LONGEST_NAME = 40
ROOM_FOR_NAMES = 12 * MOST_ENTRANTS
"""All names share this many characters, so that the fullest standings fit one message."""
MOST_ON_THE_PODIUM = 10


def overview(say: Language, tournament: Tournament) -> Screen:
    """Build the public message, which shows the sign-up at first and the standings later."""
    options, id_ = tournament.options, tournament.id
    terms = dotted(
        say("tournament-games", games=tournament.games),
        LENGTH.label(say, options.length),
        say("league-days", days=tournament.days)
        if tournament.is_league
        else PACE.label(say, options.pace),
    )
    heading = f"## {title(say, tournament)}", small(terms), _when(say, tournament)
    if tournament.stage is Stage.CANCELLED:
        so_far = text(*_standing_lines(say, tournament)) if tournament.matches else None
        return Screen(box(GREY, *heading), so_far)
    join = controls.ENTER(id_)
    resume = controls.RESUME_TOURNAMENT(id_) if tournament.stop else None
    if tournament.stage is Stage.SIGN_UP:
        names = [name for n, name in enumerate(_names(say, tournament)) if n in tournament.field]
        count = say("lobby-seats", count=len(names), most=MOST_ENTRANTS)
        return Screen(
            box(
                BLURPLE,
                *heading,
                league_screens.end_line(say, tournament) if tournament.is_league else None,
            ),
            text(count, say("list-comma").join(names), small(say(f"{_kind(tournament)}-how"))),
            *offer(say, join, controls.WITHDRAW(id_), controls.START_TOURNAMENT(id_)),
            *offer(say, controls.MANAGE(id_)),
        )
    standings = text(*_standing_lines(say, tournament))
    last = (
        controls.LAST_GAME(id_)
        if tournament.is_league and league.last_counted(tournament)
        else None
    )
    if tournament.stage is Stage.FINISHED:
        return Screen(box(GOLD, *heading), standings, *offer(say, last))
    enter = join if tournament.game < tournament.games else None
    start = controls.BEGIN_GAME(id_, tournament.game + 1)
    if tournament.is_league:
        lines, own = (
            league_screens.game_lines(say, tournament),
            controls.PLAY_LEAGUE(id_, tournament.game),
        )
        close = button(say("league-go-on"), start, ButtonStyle.success)
        go_on: str | Button | None = None if league.awaited(tournament) else close
    else:
        lines, own = _match_lines(say, tournament), controls.MY_TABLE(id_)
        can_start = tournament.due_at and len(tournament.field) > 1 and not tournament.stop
        go_on = start if can_start else None
    return Screen(
        box(BLURPLE, *heading, *lines),
        standings,
        *offer(say, own, enter, controls.WITHDRAW(id_) if enter else None),
        *offer(say, controls.MANAGE(id_), last, go_on, resume),
    )


def league_game(
    say: Language, tournament: Tournament, match: Match, own_table_id: str | None
) -> Screen:
    """Show the totals and points in a league's closed game."""
    names = _names(say, tournament)
    played = sorted(
        (score.total, names[number], score.points)
        for number, score in zip(match.entrants, match.scores or (), strict=True)
        if score.total is not None and tournament.entrants[number].entry is not Entry.REMOVED
    )
    lines = (
        say("league-line", name=name, total=total, points=f"{round(share, 1):g}")
        for total, name, share in played
    )
    count = len(match.entrants) - len(played)
    missed = say("league-missed", count=count) if count else None
    return Screen(
        box(
            GOLD,
            f"### {say('game-league', name=title(say, tournament), number=match.game)}",
            *lines,
            small(missed),
        ),
        *offer(
            say, own_table_id and history.RECORD(own_table_id), controls.STANDINGS(tournament.id)
        ),
    )


def league_ping(say: Language, tournament: Tournament, kind: str) -> Notification:
    ids, name = _ids(tournament, league.awaited(tournament)), title(say, tournament)
    game, time = tournament.game, str(round(tournament.due_at or 0))
    sentence = say(f"league-{kind}", name=name, game=game, games=tournament.games, time=time)
    play = offer(say, controls.PLAY_LEAGUE(tournament.id, game))
    return Notification(f"{sentence}\n{mentions(ids)}", ids, *play)


def sitting_out(say: Language, tournament: Tournament) -> Notification | None:
    """Tell those whom the latest game has left out how to get back in."""
    absent = {number for match in tournament.current for number in match.absent}
    ids = _ids(tournament, (each for each in tournament.left_out if each in absent))
    sentence = say("tournament-left-out", name=title(say, tournament), mentions=mentions(ids))
    return Notification(sentence, ids, *offer(say, controls.ENTER(tournament.id))) if ids else None


def new_time(say: Language, tournament: Tournament) -> Notification:
    ids, time = _ids(tournament, tournament.field), str(round(tournament.due_at or 0))
    sentence = say("tournament-moved", name=title(say, tournament), time=time)
    return Notification(f"{sentence}\n{mentions(ids)}", ids)


def missed_start(say: Language, tournament: Tournament) -> Notification:
    ids = [tournament.organiser_id or 0]
    why = "few" if len(tournament.field) < 2 else "away"
    sentence = say(f"tournament-missed-{why}", name=title(say, tournament), mention=mentions(ids))
    return Notification(sentence, ids)


def which_tournament(say: Language, draft_id: str, found: Iterable[Tournament]) -> Screen:
    choices = (
        (as_label(f"{number}. {title(say, each)}"), controls.DRAFT_TARGET(draft_id, each.id))
        for number, each in enumerate(found, 1)
    )
    return Screen(text(say("tournament-which")), select("which", say("tournament-name"), choices))


def last_post(say: Language, tournament: Tournament) -> Notification:
    name = title(say, tournament)
    if tournament.stage is Stage.CANCELLED:
        ids = _ids(tournament, (each.number for each in points.standings(tournament)))
        return Notification(say("tournament-called-off", name=name, mentions=mentions(ids)), ids)
    lines = points.standings(tournament)
    best = [each for each in lines if each.place <= 3 and each.points]
    best, names = best[:MOST_ON_THE_PODIUM], _names(say, tournament)
    podium = []
    for each in best:
        mention = mentions(_ids(tournament, [each.number]))
        podium.append(f"{_line(say, each, lines, names[each.number], tournament)} {mention}")
    nobody = () if best else (say("tournament-no-winner"),)
    sentence = "\n".join((say("tournament-podium", name=name), *podium, *nobody))
    return Notification(sentence, _ids(tournament, [each.number for each in best]))


def stopped(say: Language, tournament: Tournament, stop: Stop) -> Notification:
    ids = [tournament.organiser_id] if tournament.organiser_id else []
    sentence = f"**{title(say, tournament)}**\n{_stop_sentence(say, stop)} {mentions(ids)}"
    return Notification(sentence, ids, *offer(say, controls.RESUME_TOURNAMENT(tournament.id)))


def voided(say: Language, tournament: Tournament) -> Notification:
    ids, (*_, void) = _ids(tournament, tournament.field), league_screens.lost_games(say, tournament)
    over = "" if tournament.is_open else f" {say('league-over')}"
    return Notification(f"**{title(say, tournament)}**\n{void}{over}\n{mentions(ids)}", ids)


def management(say: Language, tournament: Tournament, moderator_id: int) -> Screen:
    id_ = tournament.id
    player = ui.UserSelect[Any](
        custom_id=controls.PICK_TO_REMOVE(id_), placeholder=say("manage-remove")
    )
    names, own = _names(say, tournament), tournament.match_of(moderator_id)
    running = [
        (
            as_label(say("list-comma").join(names[n] for n in match.entrants)),
            controls.CLOSE(id_, match.table_id),
        )
        for match in tournament.under_way
        if match.is_open and not tournament.is_league and match != own
    ]
    call_off = button(
        say(f"confirm-call-off{'-league' * tournament.is_league}-yes"),
        controls.CALL_OFF(id_),
        ButtonStyle.danger,
    )
    return Screen(
        text(f"**{title(say, tournament)}**", small(say("manage-edit"))),
        converted(ui.ActionRow(player)),
        select("close", say("manage-close"), running) if running else None,
        *offer(say, call_off),
    )


def title(say: Language, tournament: Tournament) -> str:
    return safe_names(say, [tournament.name], LONGEST_NAME)[0]


def _kind(tournament: Tournament) -> str:
    return "league" if tournament.is_league else "tournament"


def _when(say: Language, tournament: Tournament) -> str:
    due, stage = tournament.due_at, tournament.stage
    if not tournament.is_open:
        return say(f"tournament-{stage}")
    if tournament.stop:
        return _stop_sentence(say, tournament.stop)
    if stage is Stage.SIGN_UP:
        return say("tournament-starts", time=str(round(due))) if due else say("tournament-waits")
    due = None if tournament.is_league else due
    if due and len(tournament.field) < 2:
        return say("tournament-short", time=str(round(rules.wake_at(tournament) or due)))
    if due:
        return say("tournament-break", game=tournament.game + 1, time=str(round(due)))
    return say("tournament-game", game=tournament.game, games=tournament.games)


def _stop_sentence(say: Language, stop: Stop) -> str:
    return f"{why_stopped(say, stop)} {say('tournament-resume', time=str(round(stop.closes_at)))}"


def _match_lines(say: Language, tournament: Tournament) -> Iterator[str | None]:
    for number, match in enumerate(tournament.current, 1):
        place = f"<#{match.thread_id}>" if match.thread_id else say("manage-table", number=number)
        running = "⏸️" if tournament.stop else "▶️"
        yield f"{'✅' if match.scores else running if match.is_open else '⏳'} {place}"
    troubles = dict.fromkeys(each.trouble for each in tournament.current if each.trouble)
    yield from (small(f"{say(f'trouble-{each}')} {say('trouble-in-panels')}") for each in troubles)


def _standing_lines(say: Language, tournament: Tournament) -> Iterator[str | None]:
    names, lines = _names(say, tournament), points.standings(tournament)
    asleep = {each.number for each in lines if tournament.is_open} - set(tournament.field)
    for each in lines:
        names[each.number] += " 💤" * (each.number in asleep)
    if any(each.points for each in lines):
        yield from (_line(say, each, lines, names[each.number], tournament) for each in lines)
    else:
        yield say("list-comma").join(names[each.number] for each in lines)
    yield small(say(f"{_kind(tournament)}-points"))
    yield from map(small, league_screens.lost_games(say, tournament))
    yield small(say("tournament-asleep")) if asleep else None


def _line(say: Language, line: Line, lines: list[Line], name: str, tournament: Tournament) -> str:
    is_final = line.points and tournament.stage is Stage.FINISHED
    place = place_mark(line.place) if is_final else f"#{line.place}"
    return " ".join(
        filter(None, (place, name, f"**{line.points:g}**", _tie_break(say, line, lines)))
    )


def _tie_break(say: Language, line: Line, lines: list[Line]) -> str | None:
    """Give the figures that part this line from others with the same points."""
    parted = [each for each in lines if each.points == line.points and each.place != line.place]
    figures = []
    if any(each.wins != line.wins for each in parted):
        figures.append(say("tie-wins", count=line.wins))
    if any(each.wins == line.wins for each in parted) and isfinite(line.mean_total):
        figures.append(say("tie-mean", total=f"{line.mean_total:g}"))
    return f"({say('list-comma').join(figures)})" if figures else None


def _names(say: Language, tournament: Tournament) -> list[str]:
    people = [
        each.name if each.user_id else Label("forgotten-player") for each in tournament.entrants
    ]
    return safe_names(
        say, people, min(ROOM_FOR_NAMES // max(len(points.standings(tournament)), 1), LONG_NAME)
    )


def _ids(tournament: Tournament, numbers: Iterable[int]) -> list[int]:
    return [id_ for number in numbers if (id_ := tournament.entrants[number].user_id)]


def _onward(table: Table) -> str | None:
    is_over = table.origin == ORIGIN and not table.status.is_open
    return controls.ONWARD(table.origin_id) if is_over else None


def _where_standings_are(say: Language, table: Table, view: View) -> str | None:
    return small(say("standings-tournament")) if table.origin == ORIGIN else None


def _league_replay(table: Table, seat: int | None) -> str | None:
    is_shown = table.status is Status.FINISHED and not table.policy.is_sealed
    return history.RECORD(table.id) if table.origin == LEAGUE and is_shown else None


slots.RESULT_BUTTONS.add(60, _league_replay)
slots.ONWARD.add(5, _onward)
slots.RESULT_LINES.add(20, _where_standings_are)
