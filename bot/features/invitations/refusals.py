"""This feature's refusal codes. The text of each is `refusal-<code>` in the catalogue."""

from enum import StrEnum


class InvitationRefusal(StrEnum):
    """Why a request was turned down."""

    NOT_INVITABLE = "not-invitable"
    CALLED_LATELY = "called-lately"
    CALLED_ALREADY = "called-already"
