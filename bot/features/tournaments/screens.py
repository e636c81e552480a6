"""A tournament's one public message, its pings and its last post."""

from collections.abc import Iterator

from bot.deals.series_screens import standing
from bot.discord_io.parts import (
    BLURPLE,
    GOLD,
    GREY,
    Item,
    Notification,
    Screen,
    box,
    offer,
    select,
    small,
    text,
)
from bot.discord_io.text_limits import fullest_ping
from bot.engine.view import View
from bot.features.sign_ups.exports import Stage
from bot.features.sign_ups.exports import controls as shared_controls
from bot.features.sign_ups.exports import screens as shared
from bot.features.tournaments import controls, rules
from bot.features.tournaments.model import ORIGIN, Tournament
from bot.infra.text.catalogue import Language
from bot.infra.text.names import as_label
from bot.table_ui import slots
from bot.table_ui.options import PACE
from bot.table_ui.screens.pings import mentions
from bot.table_ui.screens.stops import why_stopped
from bot.tables.model.stop import Stop
from bot.tables.model.table import Table

MOST_ON_THE_PODIUM = 10


def overview(say: Language, tournament: Tournament) -> Screen:
    """Build the public message, which shows the sign-up at first and the standings later."""
    id_, heading = (
        tournament.id,
        shared.heading(say, tournament, PACE.label(say, tournament.options.pace)),
    )
    if tournament.stage is Stage.SIGN_UP:
        return shared.sign_up(say, tournament, *heading)
    standings = text(*_standing_lines(say, tournament)) if tournament.matches else None
    if not tournament.is_open:
        return Screen(
            box(GOLD if tournament.stage is Stage.FINISHED else GREY, *heading), standings
        )
    entry = (shared_controls.ENTER(id_), shared_controls.WITHDRAW(id_)) * tournament.takes_entries
    can_start = tournament.due_at and len(tournament.field) > 1 and not tournament.stop
    return Screen(
        box(BLURPLE, *heading, _when(say, tournament), *_match_lines(say, tournament)),
        standings,
        *offer(say, controls.MY_TABLE(id_), *entry),
        *offer(
            say,
            shared_controls.MANAGE(id_),
            shared_controls.BEGIN_GAME(id_, tournament.game + 1) if can_start else None,
            controls.RESUME_TOURNAMENT(id_) if tournament.stop else None,
        ),
    )


def sitting_out(say: Language, tournament: Tournament) -> Notification | None:
    """Tell those whom the latest game has left out how to get back in."""
    absent = {number for match in tournament.current for number in match.absent}
    ids = shared.ids_of(tournament, (each for each in tournament.left_out if each in absent))
    sentence = say(
        "tournament-left-out", name=shared.title(say, tournament), mentions=mentions(ids)
    )
    join = offer(say, shared_controls.ENTER(tournament.id))
    return Notification(sentence, ids, *join) if ids else None


def last_post(say: Language, tournament: Tournament) -> Notification:
    lines = tournament.standings()
    if tournament.stage is Stage.CANCELLED:
        return shared.called_off(say, tournament, (each.number for each in lines))
    best = [each for each in lines if each.place <= 3 and each.points][:MOST_ON_THE_PODIUM]
    names, podium = shared.names(say, tournament), []
    for each in best:
        mention = mentions(shared.ids_of(tournament, [each.number]))
        podium.append(f"{standing(say, each, lines, names[each.number], is_final=True)} {mention}")
    heading = say("tournament-podium", name=shared.title(say, tournament))
    podium = podium or [say("tournament-no-winner")]
    sentence = fullest_ping(lambda most: (heading, *podium[:most]), len(podium))
    return Notification(sentence, shared.ids_of(tournament, [each.number for each in best]))


def stopped(say: Language, tournament: Tournament, stop: Stop) -> Notification:
    ids = [tournament.organiser_id] if tournament.organiser_id else []
    sentence = f"**{shared.title(say, tournament)}**\n{_stop_sentence(say, stop)} {mentions(ids)}"
    return Notification(sentence, ids, *offer(say, controls.RESUME_TOURNAMENT(tournament.id)))


def games_to_close(say: Language, tournament: Tournament, moderator_id: int) -> list[Item]:
    names, own = shared.names(say, tournament), tournament.match_of(moderator_id)
    running = [
        (
            as_label(say("list-comma").join(names[n] for n in match.entrants)),
            controls.CLOSE(tournament.id, match.table_id),
        )
        for match in tournament.under_way
        if match.is_open and match != own
    ]
    return [select("close", say("manage-close"), running)] if running else []


def _when(say: Language, tournament: Tournament) -> str:
    if tournament.stop:
        return _stop_sentence(say, tournament.stop)
    if (due := tournament.due_at) and len(tournament.field) < 2:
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
    names, lines = shared.names(say, tournament), tournament.standings()
    asleep = {each.number for each in lines if tournament.is_open} - set(tournament.field)
    for number in asleep:
        names[number] += " 💤"
    if any(each.points for each in lines):
        is_final = tournament.stage is Stage.FINISHED
        yield from (standing(say, e, lines, names[e.number], is_final=is_final) for e in lines)
    else:
        yield say("list-comma").join(names[each.number] for each in lines)
    yield small(say("tournament-points"))
    yield small(say("tournament-asleep")) if asleep else None


def _onward(table: Table) -> str | None:
    is_over = table.origin == ORIGIN and not table.status.is_open
    return controls.ONWARD(table.origin_id) if is_over else None


def _where_standings_are(say: Language, table: Table, view: View) -> str | None:
    return small(say("standings-tournament")) if table.origin == ORIGIN else None


slots.ONWARD.add(5, _onward)
slots.RESULT_LINES.add(20, _where_standings_are)
