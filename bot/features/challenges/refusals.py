"""This feature's refusal codes. The text of each is `refusal-<code>` in the catalogue."""

from enum import StrEnum


class ChallengeRefusal(StrEnum):
    """Why a request was turned down."""

    NO_CHALLENGE = "no-challenge"
    NOBODY_HERE = "nobody-to-challenge"
    NO_RIVAL = "no-rival"
    NOT_YOUR_DUEL = "not-your-duel"
    FULL = "challenge-full"
    OVER = "challenge-over"
    TOO_MANY_OWN = "too-many-own-challenges"
    TOO_MANY_HERE = "too-many-challenges"
