"""A stop is a time in which a game waits for its people to resume it. Nobody loses by one."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

STOP_LIFE = 7 * 24 * 3600
"""Whatever has been stopped for this many seconds is closed."""


class StopReason(StrEnum):
    """Why play has stopped. The catalogue words each reason as `stop-<reason>`."""

    INTERRUPTED = "interrupted"
    """The game was out of its players' reach for so long that they have gone."""
    QUIET = "quiet"
    PAUSED = "paused"


class Stop(Struct, frozen=True):
    """Why and since when play has stopped. Times are seconds since 1970."""

    reason: StopReason
    since: float
    is_warned: bool = False
    """The players have been told that the game is about to close."""
    resume_by: float | None = None
    """A tournament sets this earlier closing time, because its other tables are waiting."""

    @property
    def closes_at(self) -> float:
        return self.resume_by or self.since + STOP_LIFE

    def later_by(self, seconds: float, now: float) -> "Stop":
        resume_by = self.resume_by and self.resume_by + seconds
        return replace(self, since=min(self.since + seconds, now), resume_by=resume_by)
