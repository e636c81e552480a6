"""What has happened at a table since one of its players last moved. Pure functions."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from bot.engine.cards import Cards
from bot.engine.moves import Draw
from bot.engine.state import Step
from bot.engine.view import View
from bot.tables.model.table import MoveSource, Notice, NoticeKind, Scene

ABOUT_A_SEAT = (NoticeKind.LEFT, NoticeKind.TIMED_OUT, NoticeKind.UNSEATED, NoticeKind.CAME_BACK)
TOPICS = {
    NoticeKind.PROPOSED: "proposal",
    NoticeKind.PROPOSAL_WITHDRAWN: "proposal",
    NoticeKind.PROPOSAL_DECLINED: "proposal",
    NoticeKind.PROPOSAL_LAPSED: "proposal",
    NoticeKind.RESUMED: "stop",
    NoticeKind.SLOWED: "pace",
    NoticeKind.PLAYS_ON: "win",
    NoticeKind.MOVED: "channel",
}
"""Only the latest notice on a topic is news, so a panel stays short however much has happened."""


class PastTurn(NamedTuple):
    """A turn, or the part of one that came from one source."""

    steps: Sequence[Step]
    source: MoveSource
    number: int
    """This is the number of its first move in the game."""
    round_number: int

    @property
    def seat(self) -> int:
        return self.steps[0].seat


class News(NamedTuple):
    """All that a panel tells its reader before it shows the position."""

    turns: dict[int, PastTurn]
    """These are the rivals' latest turns in the round on show, by seat and in order."""
    own: PastTurn | None
    """This is the reader's last turn, if it ended the round on show or ended in a draw."""
    stood_in: PastTurn | None
    """This is the latest turn that a computer has played for the reader, in any round."""
    forced: Cards | None
    """If draws were forced on the reader in the round on show, they gave these cards."""
    notices: list[tuple[Notice, int | None]]
    """Each notice comes with the seat of its person."""
    round_number: int


def since_last_move(scene: Scene, round_number: int) -> News:
    """Gather the news for a panel that shows this round."""
    view, reader = _view(scene), scene.seat
    stood_in = _stood_in(scene)
    turns: dict[int, PastTurn] = {}
    forced: list[Cards] = []
    own = None
    for turn in _since_own_turn(scene, round_number):
        if turn.seat != reader:
            turns.pop(turn.seat, None)
            turns[turn.seat] = turn
        elif turn.source is MoveSource.PERSON:
            own, forced = turn, []
            turns = {} if turn.steps[-1].ends_turn else turns
        elif turn.source is MoveSource.FORCED:
            forced.append(scene.draws.get(turn.number, ()))
    if own and (stood_in or forced or not _is_worth_telling(own, view, round_number, turns)):
        own = None
    cards = tuple(chain(*forced)) if forced else None
    return News(turns, own, stood_in, cards, _notices(scene), round_number)


def turns_in(scene: Scene, round_number: int) -> list[PastTurn]:
    """List a round's turns. One that a computer finished for its player comes in two parts."""
    return list(latest_turns(scene, round_number))[::-1]


def latest_turns(scene: Scene, round_number: int) -> Iterator[PastTurn]:
    """Yield a round's turns backwards, as most screens need only the last few."""
    logs = _logs(_view(scene))
    log, first = logs[round_number - 1], sum(map(len, logs[: round_number - 1]))
    # A tutorial's position has no sources, so its moves count as people's own.
    sources = [*scene.sources[first : first + len(log)], *repeat(MoveSource.PERSON, len(log))]
    end = len(log)
    for start in reversed(range(end)):
        if not start or log[start - 1].ends_turn or sources[start - 1] is not sources[start]:
            yield PastTurn(log[start:end], sources[start], first + start, round_number)
            end = start


def _since_own_turn(scene: Scene, round_number: int) -> list[PastTurn]:
    """List a round's turns from the last one that the reader ended, as earlier ones are no news."""
    turns = []
    for turn in latest_turns(scene, round_number):
        turns.append(turn)
        if (
            turn.seat == scene.seat
            and turn.source is MoveSource.PERSON
            and turn.steps[-1].ends_turn
        ):
            break
    return turns[::-1]


def stand_ins(scene: Scene, round_number: int) -> set[int]:
    """Return the people's seats whose last move in this round was made by a computer."""
    latest = {turn.seat: turn.source for turn in turns_in(scene, round_number)}
    return {seat for seat, source in latest.items() if is_stood_in(scene, seat, source)}


def is_stood_in(scene: Scene, seat: int, source: MoveSource) -> bool:
    is_computers = source in (MoveSource.TIMEOUT, MoveSource.COMPUTER)
    return is_computers and scene.table.players[seat].is_person


def _is_worth_telling(
    own: PastTurn, view: View, round_number: int, later: dict[int, PastTurn]
) -> bool:
    """People know what they played, but not what they drew, nor that it ended their turn."""
    has_gone_out = round_number <= len(view.results) and not later
    return has_gone_out or isinstance(own.steps[-1].move, Draw)


def _own_turns(scene: Scene) -> Iterator[PastTurn]:
    """Yield the turns of the reader's seat, latest first."""
    for round_number in range(_view(scene).round_number, 0, -1):
        yield from (each for each in latest_turns(scene, round_number) if each.seat == scene.seat)


def _stood_in(scene: Scene) -> PastTurn | None:
    latest = next((e for e in _own_turns(scene) if e.source is not MoveSource.FORCED), None)
    return latest if latest and latest.source is not MoveSource.PERSON else None


def _notices(scene: Scene) -> list[tuple[Notice, int | None]]:
    """A move may come from a panel that had gone stale, so others' doings outlast one move."""
    table = scene.table
    own_moves = (
        turn.number + step
        for turn in (_own_turns(scene) if table.notices else ())
        for step in reversed(range(len(turn.steps)))
        if turn.source is MoveSource.PERSON
    )
    last_move, the_one_before = next(own_moves, -1), next(own_moves, -1)
    latest: dict[object, tuple[Notice, int | None]] = {}
    for notice in table.notices:
        seat = table.seat_of(notice.user_id)
        is_known = seat == scene.seat or notice.kind is NoticeKind.RESUMED
        if notice.at_move is None or notice.at_move <= (last_move if is_known else the_one_before):
            continue
        if notice.kind is NoticeKind.LEFT and notice.detail:
            seat = int(notice.detail)
        if (topic := seat if notice.kind in ABOUT_A_SEAT else TOPICS.get(notice.kind)) is not None:
            topic = notice.detail if topic == "proposal" else topic
            latest.pop(topic, None)
            latest[topic] = notice, seat
    # A stop and a proposal have lines of their own while they last.
    if table.stop:
        latest.pop("stop", None)
    if not table.plays_on:
        latest.pop("win", None)
    return [each for each in latest.values() if each[0].kind is not NoticeKind.PROPOSED]


def _logs(view: View) -> list[tuple[Step, ...]]:
    return [*(each.log for each in view.results), view.log][: view.round_number]


def _view(scene: Scene) -> View:
    assert scene.view is not None
    return scene.view
