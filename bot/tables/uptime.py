"""Tracks when the bot could serve its players, and when it could not.

An outage is a stopped or suspended process, a lost gateway, a disk that refuses writes, a jump of
the wall clock, or the bot's absence from one server. Anything with a clock, such as a table,
remembers the last outage that it has allowed for, and allows for the later ones at its next change.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import takewhile

from bot.tables.model.outage import LONG_OUTAGE, Downtime, Outage, covered

NEGLIGIBLE = 1.0
"""Gaps of up to this many seconds do not count as outages."""
TIME_TO_LOAD = 60.0
"""A shard that has connected knows within this many seconds which of its servers are missing."""


class Need(Enum):
    """What the bot needs in order to accept a move: a gateway connection and a writable disk."""

    LINK = auto()
    DISK = auto()


class Reach(Enum):
    """What a connected shard knows of one of its servers."""

    PRESENT = auto()
    LOADING = auto()
    ABSENT = auto()
    """The bot has been removed from the server, or Discord reports the server as unavailable."""


@dataclass
class _Shard:
    """One shard's state of health."""

    changed_at: float
    """This is when the shard's outage began or, while it serves, when its last one ended."""
    failing: set[Need] = field(default_factory=lambda: {Need.LINK})
    last_good: dict[Need, float] = field(default_factory=dict)
    """This records when each need was last known to be met, since the last outage."""
    lost_in_a_row: float = 0.0
    """This sums the latest outages that had no sign of health between them."""


class Uptime:
    """Notices outages. `pulse` must be called every `period` seconds."""

    def __init__(
        self, now: Callable[[], float], shard_count: Callable[[], int], period: float
    ) -> None:
        self.now = now
        self.reach_of: Callable[[int], Reach] = lambda guild_id: Reach.PRESENT
        """The Discord layer sets this function, which takes a server's id."""
        self.listeners: list[Callable[[], None]] = []
        """These listeners are called when an outage has ended, or a server has come or gone."""
        self._shard_count = shard_count
        self._period = period
        self.restart([], {}, served_until=now())

    def restart(
        self, outages: Sequence[Outage], absences: Mapping[int, float], served_until: float
    ) -> None:
        """Take over from an earlier run, whose end begins an outage until each shard connects."""
        self.outages = list(outages)
        self.absences = dict(absences)
        """This maps each server from which the bot is absent to the time when that began."""
        self._wall = self._pulsed = self.now()
        self._served_until = served_until
        self._shards: dict[int, _Shard] = {}

    @property
    def shards(self) -> range:
        return range(self._shard_count())

    @property
    def is_connected(self) -> bool:
        return not any(Need.LINK in self._shard(shard).failing for shard in self.shards)

    @property
    def last_outage(self) -> int:
        return self.outages[-1].number if self.outages else 0

    @property
    def served_until(self) -> float:
        """The last moment at which all shards served. The next run dates its outage from it."""
        now, shards = self._advance(), map(self._shard, self.shards)
        return min(each.changed_at if each.failing else now for each in shards)

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self._shard_count()

    def is_serving(self, shard: int) -> bool:
        return not self._shard(shard).failing

    def is_down(self, guild_id: int) -> bool:
        """Tell whether the bot cannot hear from this server, or does not know yet if it can."""
        is_serving = self.is_serving(self.shard_of(guild_id))
        return not is_serving or self.reach_of(guild_id) is Reach.LOADING

    def is_absent_from(self, guild_id: int) -> bool:
        self.look_at(guild_id)
        return guild_id in self.absences

    def look_at(self, guild_id: int) -> None:
        """Note whether an absence from this server has begun, or has ended as an outage."""
        if self.is_down(guild_id):
            return
        if self.reach_of(guild_id) is Reach.ABSENT:
            self.absences.setdefault(guild_id, self.now())
        elif (began := self.absences.pop(guild_id, None)) is not None:
            # A server may stay unavailable after an outage of the bot, and the two then add up.
            now, joined = self.now(), (e for e in self.outages if began < e.ended + TIME_TO_LOAD)
            is_long = any(e.concerns(guild_id) and now - e.began >= LONG_OUTAGE for e in joined)
            self.outages.append(Outage(self._next_number(), began, now, is_long, guild_id=guild_id))

    def downtime(self, guild_id: int, since_outage: int) -> Downtime:
        now, is_absent = self._advance(), self.is_absent_from(guild_id)
        later = takewhile(lambda each: each.number > since_outage, reversed(self.outages))
        own = [each for each in later if each.concerns(guild_id)]
        return Downtime(now, own, self.last_outage, is_absent)

    def was_mostly_away(self, guild_id: int, since: float, until: float) -> bool:
        """Tell whether the server could not reach the bot for over half of this period."""
        spans = [(each.began, each.ended) for each in self.outages if each.concerns(guild_id)]
        if guild_id in self.absences:
            spans.append((self.absences[guild_id], self.now()))
        within = ((max(began, since), min(ended, until)) for began, ended in spans)
        return covered(within) > (until - since) / 2

    def voids(self, since: float, until: float) -> bool:
        """Tell whether this period overlaps the time between a backup and its restore."""
        return any(e.voids_deals and since < e.ended and e.began < until for e in self.outages)

    def announce(self, *guild_ids: int) -> None:
        for guild_id in (*guild_ids, *self.absences):
            self.look_at(guild_id)
        for listener in self.listeners:
            listener()

    def pulse(self) -> None:
        self._pulsed = self._advance()

    def worked(self, need: Need, shard: int, ago: float) -> None:
        now, last_good = self._advance(), self._shard(shard).last_good
        last_good[need] = max(last_good.get(need, 0), now - ago)

    def works(self, need: Need, shard: int) -> None:
        self.worked(need, shard, ago=0)
        health = self._shard(shard)
        if need in health.failing:
            health.failing.remove(need)
            if not health.failing:
                self._end_outage(shard)

    def fails(self, need: Need, shard: int) -> None:
        """Begin an outage, dated from the last known success, as failures are noticed late."""
        self._advance()
        self._begin_outage(shard, self._shard(shard).last_good.get(need, 0))
        self._shard(shard).failing.add(need)

    def note_write(self, is_stored: bool) -> None:
        for shard in self.shards:
            (self.works if is_stored else self.fails)(Need.DISK, shard)

    def _shard(self, shard: int) -> _Shard:
        if shard not in self._shards:
            self._shards[shard] = _Shard(self._served_until)
        return self._shards[shard]

    def _begin_outage(self, shard: int, began: float) -> None:
        health = self._shard(shard)
        if not health.failing and began > health.changed_at + NEGLIGIBLE:
            health.changed_at, health.lost_in_a_row = began, 0

    def _end_outage(self, shard: int) -> None:
        health, now = self._shard(shard), self._wall
        began = health.changed_at
        health.lost_in_a_row += max(now - began, 0)
        is_long = health.lost_in_a_row >= LONG_OUTAGE
        if is_long or abs(now - began) > NEGLIGIBLE:
            self.outages.append(
                Outage(self._next_number(), began, now, is_long, shard, len(self.shards))
            )
        health.changed_at, health.last_good = now, {}
        if is_long:
            health.lost_in_a_row = 0
        self.announce()

    def _next_number(self) -> int:
        """Derive the number from the time, so that one left unsaved by a crash is never reused."""
        return max(self.last_outage + 1, round(1000 * self._wall))

    def _advance(self) -> float:
        before, self._wall = self._wall, self.now()
        if not before - NEGLIGIBLE <= self._wall <= self._pulsed + self._period + NEGLIGIBLE:
            # A pulse is overdue: the process was held up, or the wall clock has been set.
            self._pulsed = self._wall
            for shard in filter(self.is_serving, self.shards):
                self._begin_outage(shard, before)
                self._end_outage(shard)
        return self._wall
