"""A set of deals, and the attempts at it."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from enum import StrEnum
from math import inf
from typing import NamedTuple, TypeVar

from msgspec import Struct

from bot.ai.coach import Review
from bot.engine.scoring import Length
from bot.tables.model.location import NO_GUILD
from bot.tables.model.table import Ending, Table

SEAT = 0
"""Everyone plays from this seat."""
APART = ("daily", "challenge", "league")
"""These are the origins of sets. The catalogue words each as `kind-<origin>`."""


class DealRefusal(StrEnum):
    """Why a request was turned down."""

    DEAL_PLAYED = "deal-played"
    VOID = "deal-void"
    DAY_NOT_OVER = "day-not-over"
    SEALED = "sealed"
    SHARED = "shared"


class DealSet(Struct, frozen=True):
    """The deals of one game. They follow from the id and the bot's secret alone."""

    origin: str
    """This names the feature, and the job that runs when an attempt ends."""
    id: str
    closes_at: float
    is_sealed: bool = False
    """A sealed set may close before its time, and only `close` reveals its cards."""
    guild_id: int = NO_GUILD
    """The attempts are erased with this server's data, and carry their players' names there."""
    length: Length = Length.THREE_ROUNDS
    channel_id: int | None = None
    """Its readers may see the attempts. With None, all may in each server that ranks them."""


class Attempt(Struct, frozen=True):
    """One person's only attempt at a set of deals. It has no user id once they are forgotten."""

    table_id: str
    user_id: int | None
    name: str
    is_over: bool = False
    total: int | None = None
    """The total is None unless the person played to the end in time."""
    given_away: float | None = None
    """An attempt with a total has this too, unless its set had closed by schema 15."""

    @property
    def outcome(self) -> "AttemptOutcome":
        return AttemptOutcome(self.total, self.given_away)


class AttemptOutcome(NamedTuple):
    """What an attempt is ranked by: its total, and between equals the points given away."""

    total: int | None
    given_away: float | None = None

    @property
    def order(self) -> tuple[float, float]:
        return (inf, 0) if self.total is None else (self.total, self.given_away or 0)


NO_SCORE = AttemptOutcome(None)


class Played(NamedTuple):
    """An attempt's score in each round, and the review of its choices."""

    scores: Sequence[int]
    review: Review


def has_score(table: Table) -> bool:
    """Tell whether the table is an attempt that was played through before its cards were public."""
    return (
        table.closes_at is not None
        and table.ending is Ending.PLAYED_OUT
        and not any(player.penalty for player in table.players)
        and (table.policy.is_sealed or table.active_at <= table.closes_at)
    )


def places_of(outcomes: Sequence[AttemptOutcome]) -> list[int]:
    """Rank the lowest total first. Those without one share last place, so giving up never pays."""
    keys = [each.order for each in outcomes]
    order = sorted(keys)
    return [1 + bisect_left(order, key) for key in keys]


def ranking(attempts: Sequence[Attempt]) -> list[tuple[int, int]]:
    """List each attempt's place and index, from first place to last."""
    return sorted((place, n) for n, place in enumerate(places_of([e.outcome for e in attempts])))


def has_winner(attempts: Sequence[Attempt]) -> bool:
    return len(attempts) > 1 and any(each.total is not None for each in attempts)


K = TypeVar("K")


def sharpest(given_away: Mapping[K, float | None]) -> tuple[list[K], float]:
    """Return who gave away least, and how much. It takes two figures to name anyone."""
    known = {who: figure for who, figure in given_away.items() if figure is not None}
    least = min(known.values(), default=0)
    return [who for who, figure in known.items() if figure == least and len(known) > 1], least
