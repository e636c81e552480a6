"""The standings that are shown at the end of a game."""

from collections.abc import Iterator
from itertools import permutations

from bot.discord_io.parts import GOLD, Screen, box, offer, picture, small
from bot.engine.view import View
from bot.infra.text.catalogue import Language
from bot.infra.text.names import LONG_NAME
from bot.table_ui import controls, slots
from bot.table_ui.screens import phrases
from bot.tables.model.location import NO_GUILD
from bot.tables.model.results import final_places
from bot.tables.model.table import Ending, NoticeKind, Penalty, Presence, Table


def place_mark(place: int) -> str:
    return {1: "🥇", 2: "🥈", 3: "🥉"}.get(place, f"#{place}")


MOST_SUMMANDS = 10


def standings(say: Language, table: Table, view: View, chart: bytes | None) -> Screen:
    return Screen(
        box(GOLD, *standing_lines(say, table, view)),
        picture("totals.png", chart, say("alt-totals")),
        *offer(say, *after_game(table, None), controls.PRIVATE_COPY(table.id, 0)),
    )


def private_standings(say: Language, table: Table, view: View) -> Screen:
    lines = standing_lines(say, table, view)
    return Screen(box(GOLD, *lines), *offer(say, *after_game(table, view.seat)))


def winners_line(say: Language, table: Table, view: View) -> str:
    if not view.winners:
        return say("winners-none")
    names = (phrases.seat_name(say, table, seat, LONG_NAME) for seat in view.winners)
    return say("winners", names=say("list-comma").join(names), count=len(view.winners))


def standing_lines(
    say: Language, table: Table, view: View, *, brief: bool = False
) -> Iterator[str | None]:
    if table.par is None:  # Against par, it does not matter how the computers fared.
        yield from _places(say, table, view, brief)
        if view.seat is not None and (given := table.players[view.seat].given_away) is not None:
            yield small(say("given-away-own", points=given))
    yield from slots.RESULT_LINES.filled(say, table, view)


def _places(say: Language, table: Table, view: View, brief: bool) -> Iterator[str | None]:
    places = final_places(table, view.results)
    yield f"### {winners_line(say, table, view)}"
    yield None if table.ending is Ending.PLAYED_OUT else say(f"ending-{table.ending}")
    for seat in sorted(range(len(places)), key=places.__getitem__):
        change = table.players[seat].rating_change
        line = say(
            "standing-line",
            place=place_mark(places[seat]) if view.winners else f"#{places[seat]}",
            name=phrases.seat_name(say, table, seat, LONG_NAME),
            total=view.seats[seat].total,
        )
        rating = None if change is None else say("standing-rating", change=phrases.signed(change))
        yield phrases.dotted(line, rating)
        scores = [str(result.scores[seat]) for result in view.results]
        summands = " + ".join(scores) if 1 < len(scores) <= MOST_SUMMANDS and not brief else None
        if seat in _ties_broken(table, view):
            summands = say("standing-last-round", score=view.results[-1].scores[seat])
        yield small(phrases.dotted(summands, _penalty(say, table, seat)))
    yield from map(small, _footnotes(say, table, view))


def _ties_broken(table: Table, view: View) -> set[int]:
    """Return the seats that only the last round's score parts from another seat."""
    places = final_places(table, view.results)
    keys = [(each.tier, seat.total) for each, seat in zip(table.players, view.seats, strict=True)]
    pairs = permutations(range(len(keys)), 2)
    return {a for a, b in pairs if keys[a] == keys[b] and places[a] != places[b]}


def _penalty(say: Language, table: Table, seat: int) -> str | None:
    if penalty := table.players[seat].penalty:
        was_removed = penalty is Penalty.GONE and table.players[seat].presence is Presence.UNSEATED
        return say("mark-unseated" if was_removed else f"mark-{penalty}")
    return None


def _footnotes(say: Language, table: Table, view: View) -> Iterator[str]:
    if _ties_broken(table, view):
        yield say("standings-tie-break")
    if any(player.penalty for player in table.players):
        yield say("standings-marks")
    if hinted := [seat for seat, player in enumerate(table.players) if player.used_hints]:
        names = (phrases.player_name(say, table, seat) for seat in hinted)
        yield say("standings-hints", names=say("list-comma").join(names))
    if table.has_company and not all(player.has_moved for player in table.people):
        yield say("standings-no-move")
    if table.is_rated:
        yield say("standings-rated" if table.rounds_played else "standings-rated-early")
    elif table.policy.is_listed:
        yield say("standings-casual" if table.guild_id == NO_GUILD else "standings-unrated")


def after_game(table: Table, seat: int | None) -> list[str | None]:
    again = controls.REMATCH(table.id) if table.policy.has_rematch else None
    if not table.location.has_board and any(
        each.kind is NoticeKind.OUTGROWN for each in table.notices
    ):
        again = controls.NEXT_LEVEL(table.id)
    return [again, *slots.RESULT_BUTTONS.filled(table, seat)]
