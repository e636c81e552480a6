"""A league's sign-up and standings, each game's result, and the answers to Join and Play."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.deals import series_screens
from bot.deals.model import Attempt, AttemptOutcome
from bot.deals.screens import names_of, sharpest_line, tie_break
from bot.deals.series_screens import PAGE_SIZE
from bot.discord_io.parts import (
    BLURPLE,
    GOLD,
    GREY,
    Item,
    Screen,
    box,
    button,
    offer,
    select,
    small,
    text,
)
from bot.features.history import exports as history
from bot.features.leagues import controls, rules
from bot.features.leagues.model import ORIGIN, League, LeagueGame, split_id
from bot.features.sign_ups.exports import Entry, Stage
from bot.features.sign_ups.exports import controls as shared_controls
from bot.features.sign_ups.exports import screens as shared
from bot.infra.text.catalogue import Language
from bot.infra.text.names import LONG_NAME
from bot.table_ui import slots
from bot.table_ui.screens.phrases import dotted
from bot.tables.model.table import Status, Table

COLOURS = {Stage.RUNNING: BLURPLE, Stage.FINISHED: GOLD, Stage.CANCELLED: GREY}


def overview(say: Language, league: League, page: int = 0, reader_id: int | None = None) -> Screen:
    """Build the sign-up, or a page of the standings with the reader's own line."""
    pace = dotted(
        say("league-days", days=league.days), say("league-repeats") if league.repeats else None
    )
    id_, heading = league.id, shared.heading(say, league, pace)
    if league.stage is Stage.SIGN_UP:
        return shared.sign_up(say, league, *heading, _end_line(say, league))
    games = [
        (say("league-game", game=e.game), controls.RESULT(id_, e.game)) for e in league.closed_games
    ]
    has_more = len(league.standings()) > (page + 1) * PAGE_SIZE
    return Screen(
        box(COLOURS[league.stage], *heading, *_open_game(say, league)),
        text(*_standing_lines(say, league, page, reader_id)) if league.matches else None,
        *offer(
            say,
            button(say("button-back"), controls.PAGE(id_, page - 1)) if page else None,
            button(say("button-next"), controls.PAGE(id_, page + 1)) if has_more else None,
        ),
        select("game", say("league-earlier"), games) if games else None,
        *_buttons(say, league),
    )


def _buttons(say: Language, league: League) -> list[Item]:
    id_ = league.id
    if not league.is_open:
        return offer(say, controls.NEXT_LEAGUE(id_) if league.stage is Stage.FINISHED else None)
    entry = (shared_controls.ENTER(id_), shared_controls.WITHDRAW(id_)) * league.takes_entries
    close = button(
        say("league-go-on"), shared_controls.BEGIN_GAME(id_, league.game + 1), ButtonStyle.success
    )
    return [
        *offer(say, controls.PLAY(id_, league.game), *entry),
        *offer(say, shared_controls.MANAGE(id_), None if league.awaited else close),
    ]


def _open_game(say: Language, league: League) -> Iterator[str]:
    """Say how the open game stands. How anyone did in it shows only once it has closed."""
    if league.is_open:
        players, time = league.players, str(round(league.due_at or 0))
        done = sum(number in league.window.done for number in players)
        yield say("tournament-game", game=league.game, games=league.games)
        yield say("league-open", time=time, done=done, players=len(players))
        yield _end_line(say, league)


def _end_line(say: Language, league: League) -> str:
    if ends_at := rules.end_date(league):
        return say("league-ends", time=str(round(ends_at)))
    return say("league-lasts", days=league.games * league.days)


def _standing_lines(
    say: Language, league: League, page: int, reader_id: int | None
) -> Iterator[str | None]:
    lines = league.standings()
    shown = series_screens.page_of(lines, page, league.number_of(reader_id or 0))
    asleep = {each.number for each in shown if league.is_open} - set(league.field)
    names = {
        n: name + " 💤" * (n in asleep)
        for n, name in enumerate(names_of(say, league.entrants, LONG_NAME))
    }
    if any(each.points for each in lines):
        is_final = league.stage is Stage.FINISHED
        yield from series_screens.table_lines(say, shown, lines, names, is_final=is_final)
    else:
        yield say("list-comma").join(names[each.number] for each in shown)
    drops = league.games_counted < league.games
    yield small(say("league-points")) if league.drops_worst else None
    yield small(say("league-counted", count=league.games_counted)) if drops else None
    yield from map(small, (missed_games(say, league), void_games(say, league)))
    yield small(say("tournament-asleep")) if asleep else None


def missed_games(say: Language, league: League) -> str | None:
    missed = [str(each.game) for each in league.matches if each.was_missed]
    return say("league-away", games=say("list-comma").join(missed)) if missed else None


def void_games(say: Language, league: League) -> str | None:
    void = [str(each.game) for each in league.matches if each.is_void]
    return say("league-void", games=say("list-comma").join(void)) if void else None


def result(
    say: Language, league: League, game: LeagueGame, attempts: Sequence[Attempt], reader_id: int
) -> Screen:
    """Show the totals and points of a closed game, and the ways to its replays."""
    names = shared.names(say, league)
    field = [
        (score, names[number])
        for number, score in zip(game.entrants, game.scores or (), strict=True)
        if league.entrants[number].entry is not Entry.REMOVED
    ]
    played = [
        (AttemptOutcome(s.total, s.given_away), name, s.points)
        for s, name in field
        if s.total is not None
    ]
    lines = (
        dotted(
            say("league-line", name=name, total=outcome.total or 0, points=f"{round(points, 1):g}"),
            tie_break(say, outcome, (each for each, _, _ in played)),
        )
        for outcome, name, points in sorted(played, key=lambda each: each[0].order)
    )
    missed = (
        say("league-missed", count=len(field) - len(played)) if len(field) > len(played) else None
    )
    finished = sorted(
        (e for e in attempts if e.total is not None), key=lambda each: each.total or 0
    )
    own = next((each for each in finished if each.user_id == reader_id), None)
    sharp = sharpest_line(say, [name for _, name in field], [s.given_away for s, _ in field])
    title = say("game-league", name=shared.title(say, league), number=game.game)
    return Screen(
        box(GOLD, f"### {title}", *lines, sharp, small(missed)),
        *offer(
            say,
            history.RECORD(own.table_id) if own else None,
            history.COMPARE_GAME(finished[0].table_id) if finished else None,
            shared_controls.STANDINGS(league.id),
        ),
    )


def when_you_play(say: Language, league: League, user_id: int) -> Screen:
    """Tell someone whether they are in a running league's open game, or when they can be."""
    id_, time, control = league.id, str(round(league.due_at or 0)), None
    what = "next" if league.game == league.games else "game"
    if league.match_of(user_id):
        line, control = say("entered-game"), controls.PLAY(id_, league.game)
    elif not league.takes_entries:
        line = say("league-too-late")
    elif league.number_of(user_id) in league.field:
        line = say(f"league-from-{what}", game=league.game + 1, time=time)
    else:
        line = say(f"league-join-{what}", game=league.game + 1, time=time)
        control = shared_controls.ENTER(id_)
    return Screen(text(line), *offer(say, control, shared_controls.STANDINGS(id_)))


def repeat_switch(say: Language, league: League) -> list[Item]:
    label = say("league-stop-repeating" if league.repeats else "league-start-repeating")
    return offer(say, button(label, controls.REPEAT(league.id, not league.repeats)))


def _replay(table: Table, seat: int | None) -> str | None:
    is_shown = table.status is Status.FINISHED and not table.policy.is_sealed
    return history.RECORD(table.id) if table.origin == ORIGIN and is_shown else None


def _standings(table: Table) -> str | None:
    return (
        shared_controls.STANDINGS(split_id(table.origin_id)[0]) if table.origin == ORIGIN else None
    )


slots.RESULT_BUTTONS.add(60, _replay)
slots.RESULT_BUTTONS.add(61, lambda table, seat: _standings(table))
slots.ASIDE.add(10, _standings)
