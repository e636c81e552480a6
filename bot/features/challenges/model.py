"""A challenge's data, and its rules as pure functions."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from bot.deals.model import Attempt, DealSet
from bot.tables.model.invitation import Invitation, InvitationKind, InvitationStatus, reminder_time
from bot.tables.model.location import Location
from bot.tables.model.table import Person, Title
from bot.tables.refusals import Refusal, RefusedError

ORIGIN = "challenge"
USUAL_DAYS = 3
MOST_PLAYERS = 64


class ChallengeRefusal(StrEnum):
    """Why a request was turned down. The catalogue words each as `refusal-<code>`."""

    NO_CHALLENGE = "no-challenge"
    NOBODY_HERE = "nobody-to-challenge"
    NO_RIVAL = "no-rival"
    NOT_YOUR_DUEL = "not-your-duel"
    FULL = "challenge-full"
    OVER = "challenge-over"
    SEEN = "challenge-seen"
    BEGUN = "challenge-begun"
    NOT_YOURS = "not-your-challenge"
    TOO_MANY_OWN = "too-many-own-challenges"
    TOO_MANY_HERE = "too-many-challenges"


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
    invitation: Invitation
    sender_name: str
    invitee_name: str
    days: int
    language: str
    opened_at: float
    closes_at: float
    has_bot: bool
    """The bot's own token can post in the channel. Otherwise only interactions can."""
    follows: str | None = None
    """This is the id of the challenge whose rematch this is."""
    pings_invitee: bool = False
    is_closed: bool = False

    @property
    def is_duel(self) -> bool:
        return self.invitation.kind is InvitationKind.DUEL

    @property
    def people(self) -> list[Challenger]:
        """List whoever made the challenge, and after them the other person of a duel."""
        invitee = Challenger(self.invitation.user_id, self.invitee_name)
        return [Challenger(self.invitation.sender_id, self.sender_name), *[invitee] * self.is_duel]

    @property
    def is_told(self) -> bool:
        return self.chat is None

    @property
    def remind_at(self) -> float:
        return reminder_time(self.opened_at, self.closes_at)

    @property
    def deals(self) -> DealSet:
        channel_id = self.location.parent_id
        return DealSet(ORIGIN, self.id, self.closes_at, True, self.guild_id, channel_id=channel_id)

    @property
    def location(self) -> Location:
        return Location.in_panels(self.guild_id, self.parent_id or self.channel_id)

    def title_for(self, user_id: int | None) -> Title:
        others = [each for each in self.people if each.user_id is None or each.user_id != user_id]
        if not others:
            return Title("own-challenge")
        name = others[0].name if others[0].user_id else ""
        return Title("duel" if self.is_duel else "challenge", name)

    def names(self, user_id: int) -> bool:
        return any(each.user_id == user_id for each in self.people)


def with_invitation(challenge: Challenge, **changes: object) -> Challenge:
    """Change the invitation. Cancelling it closes the challenge, without a result."""
    invitation = replace(challenge.invitation, **changes)
    is_closed = challenge.is_closed or invitation.is_cancelled
    return replace(challenge, invitation=invitation, is_closed=is_closed)


def closed_if_due(challenge: Challenge, attempts: Sequence[Attempt], now: float) -> Challenge:
    """Note that a duel has been accepted, and close a challenge that is complete or due."""
    invitation = challenge.invitation
    if invitation.is_open and invitation.user_id in [e.user_id for e in attempts if e.user_id]:
        challenge = with_invitation(challenge, status=InvitationStatus.ACCEPTED)
    if now < challenge.closes_at and not _is_complete(challenge, attempts):
        return challenge
    if challenge.invitation.is_open:
        challenge = with_invitation(challenge, status=InvitationStatus.LAPSED)
    return replace(challenge, is_closed=True)


def declined(challenge: Challenge, attempts: Sequence[Attempt], user_id: int) -> Challenge:
    if user_id != challenge.invitation.user_id:
        raise RefusedError(Refusal.NOT_YOUR_INVITATION)
    if challenge.is_closed:
        return challenge
    if any(each.user_id == user_id for each in attempts):
        raise RefusedError(ChallengeRefusal.SEEN)
    return with_invitation(challenge, status=InvitationStatus.DECLINED)


def withdrawn(challenge: Challenge, attempts: Sequence[Attempt], person: Person) -> Challenge:
    """Let its sender withdraw a challenge, or a moderator who is not in it take it down."""
    is_playing = any(each.user_id == person.id for each in attempts)
    if challenge.is_closed:
        raise RefusedError(ChallengeRefusal.OVER)
    if person.is_moderator and not (is_playing or challenge.names(person.id)):
        return with_invitation(challenge, status=InvitationStatus.TAKEN_DOWN)
    if person.id != challenge.invitation.sender_id:
        raise RefusedError(ChallengeRefusal.NOT_YOURS)
    if attempts:
        raise RefusedError(ChallengeRefusal.SEEN if is_playing else ChallengeRefusal.BEGUN)
    return with_invitation(challenge, status=InvitationStatus.WITHDRAWN)


def unfinished(challenge: Challenge, attempts: Sequence[Attempt]) -> list[int]:
    """List whom the challenge waits for: a duel's people, and whoever has begun an attempt."""
    ids = [each.user_id for each in challenge.people if challenge.is_duel]
    ids += (each.user_id for each in attempts)
    done = {each.user_id for each in attempts if each.is_over}
    return [each for each in dict.fromkeys(ids) if each and each not in done]


def require_room(challenge: Challenge, attempts: Sequence[Attempt], user_id: int) -> None:
    if challenge.is_closed:
        raise RefusedError(ChallengeRefusal.OVER)
    if challenge.is_duel and not challenge.names(user_id):
        raise RefusedError(ChallengeRefusal.NOT_YOUR_DUEL)
    if len(attempts) >= MOST_PLAYERS and all(each.user_id != user_id for each in attempts):
        raise RefusedError(ChallengeRefusal.FULL, most=MOST_PLAYERS)


def _is_complete(challenge: Challenge, attempts: Sequence[Attempt]) -> bool:
    """Tell whether nobody can play any more. A duel does not wait for a forgotten person."""
    if not challenge.is_duel:
        return sum(each.is_over for each in attempts) >= MOST_PLAYERS
    done = {None, *(each.user_id for each in attempts if each.is_over)}
    return all(each.user_id in done for each in challenge.people)
