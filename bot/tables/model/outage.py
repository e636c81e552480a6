"""The times in which people could not reach the bot."""

from collections.abc import Iterable, Sequence
from math import inf

from msgspec import Struct

from bot.tables.model.options import Pace

LONG_OUTAGE = 30 * 60
"""After this many seconds out of reach, the players of a live game have gone."""


class Outage(Struct, frozen=True):
    """A time in which the bot could not serve one server, or all the servers of one shard."""

    number: int
    began: float
    ended: float
    """The end lies before the beginning if the machine's clock was set back."""
    is_long: bool = False
    """This marks a restore, or the last of several outages in a row that are long together."""
    shard: int = 0
    shards: int = 1
    guild_id: int | None = None
    voids_deals: bool = False
    """The outage lies between a backup and its restore, so people may have played meanwhile."""

    def concerns(self, guild_id: int) -> bool:
        return self.guild_id in (None, guild_id) and (guild_id >> 22) % self.shards == self.shard


class Downtime(Struct, frozen=True):
    """The outages of one server for which a table or a tournament has yet to allow."""

    now: float
    outages: Sequence[Outage]
    last_outage: int
    """Whoever allows for these outages keeps this number, and next asks for later ones only."""
    is_absent: bool
    """The bot is out of the server now, or Discord reports the server as unavailable."""

    @property
    def is_over(self) -> bool:
        return bool(self.outages) and not self.is_absent

    @property
    def seconds(self) -> float:
        set_back = sum(min(each.ended - each.began, 0) for each in self.outages)
        return covered((each.began, each.ended) for each in self.outages) + set_back

    @property
    def voids_deals(self) -> bool:
        return any(each.voids_deals for each in self.outages)

    def stops(self, pace: Pace) -> bool:
        is_long = self.seconds >= LONG_OUTAGE or any(each.is_long for each in self.outages)
        return is_long and pace.is_in_seconds


def covered(spans: Iterable[tuple[float, float]]) -> float:
    """Return how many seconds these spans of time cover, counting an overlap only once."""
    total, reached = 0.0, -inf
    for began, ended in sorted(spans):
        total += max(ended - max(began, reached), 0)
        reached = max(reached, ended)
    return total
