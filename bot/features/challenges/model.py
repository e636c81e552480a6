"""A challenge's data, and its rules as pure functions."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.deals.lost_time import lost_time
from bot.deals.model import Attempt, DealSet
from bot.features.challenges.refusals import ChallengeRefusal
from bot.tables.model.hold import Hold, Service
from bot.tables.model.location import Location
from bot.tables.refusals import RefusedError
from bot.tables.rules.clock import DAY

ORIGIN = "challenge"
USUAL_DAYS = 3
MOST_PLAYERS = 64
LONGEST_DELAY = 7 * DAY
"""Outages move a deadline by at most this many seconds."""


class Challenger(Struct, frozen=True):
    """Someone whom a challenge names. They have no id once they have been forgotten."""

    user_id: int | None
    name: str


class Challenge(Struct, frozen=True):
    """One challenge. Times are seconds since 1970."""

    id: str
    guild_id: int
    channel_id: int
    """A chat's id identifies its people, so outside a server this is NO_CHANNEL."""
    parent_id: int
    chat: bytes | None
    """A keyed hash of the channel's id recognises interactions there, until the result is told."""
    people: tuple[Challenger, ...]
    """The first made the challenge. Only a duel has a second."""
    days: int
    language: str
    opened_at: float
    closes_at: float
    has_bot: bool
    """The bot's own token can post in the channel. Otherwise only interactions can."""
    follows: str | None = None
    """This is the id of the challenge whose rematch this is."""
    pings_guest: bool = False
    last_outage: int = 0
    hold: Hold | None = None
    is_closed: bool = False

    @property
    def is_duel(self) -> bool:
        return len(self.people) > 1

    @property
    def is_told(self) -> bool:
        return self.chat is None

    @property
    def closes_by(self) -> float:
        return self.opened_at + self.days * DAY + LONGEST_DELAY

    @property
    def deals(self) -> DealSet:
        return DealSet(ORIGIN, self.id, self.closes_at, self.closes_by, self.guild_id)

    @property
    def location(self) -> Location:
        return Location.in_panels(self.guild_id, self.parent_id or self.channel_id)

    def names(self, user_id: int) -> bool:
        return any(each.user_id == user_id for each in self.people)


def caught_up(challenge: Challenge, attempts: Sequence[Attempt], service: Service) -> Challenge:
    """Give back the time lost to outages, and close the challenge if it is complete or due."""
    if challenge.is_closed:
        return challenge
    lost, hold = lost_time(service, challenge.hold)
    challenge = replace(challenge, hold=hold)
    if lost:
        closes_at = min(challenge.closes_at + lost, challenge.closes_by)
        challenge = replace(challenge, closes_at=closes_at, last_outage=service.last_outage)
    is_due = service.now >= (challenge.closes_by if service.obstacle else challenge.closes_at)
    return replace(challenge, is_closed=is_due or _is_complete(challenge, attempts))


def require_room(challenge: Challenge, attempts: Sequence[Attempt], user_id: int) -> None:
    if challenge.is_closed:
        raise RefusedError(ChallengeRefusal.OVER)
    if challenge.is_duel and not challenge.names(user_id):
        raise RefusedError(ChallengeRefusal.NOT_YOUR_DUEL)
    if len(attempts) >= MOST_PLAYERS and all(each.user_id != user_id for each in attempts):
        raise RefusedError(ChallengeRefusal.FULL, most=MOST_PLAYERS)


def has_winner(attempts: Sequence[Attempt]) -> bool:
    return len(attempts) > 1 and any(each.total is not None for each in attempts)


def _is_complete(challenge: Challenge, attempts: Sequence[Attempt]) -> bool:
    """Tell whether nobody can play any more. A duel does not wait for a forgotten person."""
    if not challenge.is_duel:
        return sum(each.is_over for each in attempts) >= MOST_PLAYERS
    done = {None, *(each.user_id for each in attempts if each.is_over)}
    return all(each.user_id in done for each in challenge.people)
