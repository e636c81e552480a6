"""Holds and outages. While play is on hold its clock stops, and nothing final happens."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

LONG_HOLD = 30 * 60
"""After a hold of this many seconds people have probably left, so they must press Resume."""
HOLD_LIFE = 7 * 24 * 3600
"""Anything that stays on hold for this many seconds without being resumed is closed."""


class HoldReason(StrEnum):
    """Why play is on hold. The catalogue has the text for each under `hold-<reason>`."""

    REMOVED = "removed"
    """The bot has been removed from the server."""
    UNAVAILABLE = "unavailable"
    """Discord reports an outage of the server."""
    UNREACHED = "unreached"
    """Neither a panel nor a ping has told the player that it is their turn."""
    INTERRUPTED = "interrupted"
    """The bot had a long outage, or a REMOVED, UNAVAILABLE or UNREACHED hold lasted long."""
    QUIET = "quiet"
    """Everyone has stopped playing."""
    PAUSED = "paused"


class Hold(Struct, frozen=True):
    """A period in which play is suspended. Times are seconds since 1970."""

    reason: HoldReason
    since: float
    earlier: HoldReason | None = None
    """The hold that this one interrupted comes back when this one ends."""
    patience: float | None = None
    """Once absent players are called back, this is how many seconds they have to return."""
    return_by: float | None = None
    """The deadline for returning is set only once the call-back message has reached Discord."""

    @property
    def is_out_of_reach(self) -> bool:
        """Whether nobody in the server can act, in which case the hold never expires."""
        return self.reason in (HoldReason.REMOVED, HoldReason.UNAVAILABLE)

    @property
    def needs_resume(self) -> bool:
        return not self.is_out_of_reach and self.reason is not HoldReason.UNREACHED

    @property
    def runs_out_at(self) -> float | None:
        return None if self.is_out_of_reach else self.return_by or self.since + HOLD_LIFE

    def released(self, now: float) -> "Hold | None":
        """Return the hold that follows once this one's cause has ended, or None to play on."""
        is_long = now - self.since >= LONG_HOLD
        reason = self.earlier or (HoldReason.INTERRUPTED if is_long else None)
        return Hold(reason, now) if reason else None

    def later_by(self, seconds: float, now: float) -> "Hold":
        return_by = self.return_by and self.return_by + seconds
        return replace(self, since=min(self.since + seconds, now), return_by=return_by)


class Outage(Struct, frozen=True):
    """A time in which the bot could not serve the servers of one shard."""

    number: int
    shard: int
    shards: int
    began: float
    ended: float
    """This is before `began` if the machine's clock was set back."""
    is_long: bool

    def concerns(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.shards == self.shard


class Service(Struct, frozen=True):
    """How well the bot has served one server since the caller last caught up on outages."""

    now: float
    outages: Sequence[Outage]
    last_outage: int
    """The caller passes this number, of the latest outage on any shard, to its next check."""
    obstacle: HoldReason | None
    """This keeps people from playing now. INTERRUPTED means that the bot itself is down."""

    @property
    def lost(self) -> float:
        return sum(each.ended - each.began for each in self.outages)

    def hold_after(self, hold: Hold | None) -> Hold | None:
        """Begin, keep or end a hold to suit the outages and the obstacle."""
        waits_for = (hold.reason if hold.needs_resume else hold.earlier) if hold else None
        if any(each.is_long for each in self.outages):
            waits_for = waits_for or HoldReason.INTERRUPTED
            hold = Hold(waits_for, self.now)
        if self.obstacle is HoldReason.INTERRUPTED:
            return hold
        if self.obstacle:
            return Hold(self.obstacle, hold.since if hold else self.now, waits_for)
        return hold.released(self.now) if hold and hold.is_out_of_reach else hold
