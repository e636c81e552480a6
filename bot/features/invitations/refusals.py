"""The catalogue words each of these as `refusal-<code>`."""

from enum import StrEnum


class InvitationRefusal(StrEnum):
    """Why a request was turned down."""

    NOT_INVITABLE = "not-invitable"
    CALLED_LATELY = "called-lately"
    CALLED_ALREADY = "called-already"
