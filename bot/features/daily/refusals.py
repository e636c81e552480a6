"""The catalogue words each of these as `refusal-<code>`."""

from enum import StrEnum


class DailyRefusal(StrEnum):
    """Why a request was turned down."""

    DEAL_PLAYED = "deal-played"
    SHARED = "shared"
