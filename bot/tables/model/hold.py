"""A hold: a game or a tournament that cannot be played stands still, and nothing final happens."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

LONG_HOLD = 30 * 60
"""After this many seconds people have gone, so play no longer goes on by itself."""
HOLD_LIFE = 7 * 24 * 3600
"""What nobody resumes for this long is closed."""


class HoldReason(StrEnum):
    """Why play stands still. The catalogue words each as `hold-<reason>`."""

    REMOVED = "removed"
    """The bot is out of the server."""
    UNAVAILABLE = "unavailable"
    """Discord reports an outage of the server."""
    UNREACHED = "unreached"
    """Neither a panel nor a ping has told the player that it is their turn."""
    INTERRUPTED = "interrupted"
    """The bot was away for long, or one of the three holds above lasted long."""
    QUIET = "quiet"
    """Everyone has stopped playing."""
    PAUSED = "paused"
    """The players have agreed to it."""


class Hold(Struct, frozen=True):
    """One hold. Times are seconds since 1970."""

    reason: HoldReason
    since: float
    earlier: HoldReason | None = None
    """The hold that this one interrupted, which comes back when this one ends."""
    patience: float | None = None
    """Set once the absent players are called back: how many seconds they have to come."""
    return_by: float | None = None
    """Set once that call has reached Discord, because only then may its clock run."""

    @property
    def is_out_of_reach(self) -> bool:
        """Nobody in the server can act, so not even the week to resume runs."""
        return self.reason in (HoldReason.REMOVED, HoldReason.UNAVAILABLE)

    @property
    def needs_resume(self) -> bool:
        return not self.is_out_of_reach and self.reason is not HoldReason.UNREACHED

    @property
    def runs_out_at(self) -> float | None:
        return None if self.is_out_of_reach else self.return_by or self.since + HOLD_LIFE

    def released(self, now: float) -> "Hold | None":
        """Return what follows now that its cause has ended. A short hold leaves nothing."""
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
    """How well the bot has served one server since a table or a tournament last looked."""

    now: float
    outages: Sequence[Outage]
    last_outage: int
    """The number of the latest outage of any server, from which the next look starts."""
    obstacle: HoldReason | None
    """What keeps people from playing now. INTERRUPTED means that the bot is in no state to tell."""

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
