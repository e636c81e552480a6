"""A tournament's data."""

from enum import StrEnum
from typing import ClassVar

from bot.features.sign_ups.exports import Competition, Entry, Fixture
from bot.tables.model.options import Policy
from bot.tables.model.stop import Stop

ORIGIN = "tournament"
POLICY = Policy(has_rematch=False, takes_proposals=False, drops_no_shows=True)
"""Players cannot pause or call off a tournament game, because other tables wait for it."""


class TournamentRefusal(StrEnum):
    """Why a request was turned down. The catalogue words each as `refusal-<code>`."""

    NOT_STOPPED = "not-stopped"
    STOPPED = "tournament-stopped"


class Trouble(StrEnum):
    """Why a match is not where it was meant to be."""

    NO_PERMISSION = "no-permission"
    TOO_MANY_THREADS = "too-many-threads"
    NO_THREAD = "no-thread"
    DELETED = "deleted"


class Match(Fixture, frozen=True):
    """One table of one game."""

    thread_id: int | None = None
    trouble: Trouble | None = None
    absent: tuple[int, ...] = ()
    """These entrants were made to sit out after the match, without having chosen to leave it."""


class Tournament(Competition[Match], frozen=True):
    """A competition whose games are played live, at tables."""

    KIND: ClassVar[str] = ORIGIN

    stop: Stop | None = None
    """A stop means nothing once the tournament is over."""
    last_outage: int = 0
    """This is the number of the last outage that the tournament has allowed for."""

    @property
    def left_out(self) -> list[int]:
        """List who sits out only because they were away from their last game, and could rejoin."""
        latest = {number: match for match in self.matches for number in match.entrants}
        absent = (number for number, match in latest.items() if number in match.absent)
        return [e for e in absent if self.takes_entries and self.entrants[e].entry is Entry.OUT]
