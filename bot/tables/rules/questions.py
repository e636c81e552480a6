"""The confirmations that someone must give before an irreversible step. Pure functions.

The functions try the step first, so they raise the same refusals. An answer counts only while the
same question would still be asked.
"""

from enum import StrEnum

from bot.tables.model.state import TableState
from bot.tables.model.table import Ending, Person, Status, Table
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import endings, play, seating


class Question(StrEnum):
    """A confirmation, worded under `confirm-<question>`. Posted controls hold these values."""

    LEAVE = "leave"
    LEAVE_LAST = "leave-last"
    LEAVE_THE_WIN = "leave-the-win"
    TAKE_WIN = "take-win"
    TAKE_EARLY_WIN = "take-early-win"
    """The win is taken before a round is complete, so it earns no rating."""
    TAKE_EMPTY_WIN = "take-empty-win"
    """The stayer has made no move, so the win counts for nothing."""
    CLOSE_LOBBY = "close-lobby"
    CALL_OFF = "end"
    GIVE_UP_ATTEMPT = "give-up-deal"
    RESIGN = "resign"
    UNSEAT_FROM_LOBBY = "unseat-from-lobby"
    UNSEAT = "unseat"
    UNSEAT_LAST = "unseat-last"


WINS = (Question.TAKE_WIN, Question.TAKE_EARLY_WIN, Question.TAKE_EMPTY_WIN)


def require(asked: Question | None, agreed: Question | None) -> None:
    if asked is not agreed:
        raise RefusedError(Refusal.CHANGED)


def to_leave(state: TableState, user_id: int) -> Question | None:
    """Return the question to ask before leaving, or None in a lobby, where leaving is free."""
    table = state.table
    after = seating.leave(table, user_id)
    if table.status is Status.LOBBY:
        return None
    if table.closes_at:
        return Question.GIVE_UP_ATTEMPT
    if table.last_stayer == table.seat_of(user_id):
        return Question.LEAVE_THE_WIN
    return Question.LEAVE if after.present else Question.LEAVE_LAST


def to_take_win(table: Table, rounds: int) -> Question:
    if not any(player.has_moved for player in table.present):
        return Question.TAKE_EMPTY_WIN
    return Question.TAKE_EARLY_WIN if table.is_rated and not rounds else Question.TAKE_WIN


def to_end(state: TableState, person: Person) -> Question:
    """Return the question to ask before ending. The last person present is offered the win."""
    table = state.table
    if table.last_stayer is not None and table.last_stayer == table.seat_of(person.id):
        return to_take_win(table, len(play.game_of(state).results))
    if endings.end(state, person).table.ending is Ending.CONCEDED:
        return Question.GIVE_UP_ATTEMPT if table.closes_at else Question.RESIGN
    return Question.CALL_OFF if state.game else Question.CLOSE_LOBBY


def to_unseat(state: TableState, moderator: Person, user_id: int) -> Question:
    after = seating.unseat(state.table, moderator, user_id)
    if state.game is None:
        return Question.UNSEAT_FROM_LOBBY
    return Question.UNSEAT if after.present else Question.UNSEAT_LAST
