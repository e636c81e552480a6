"""This feature's refusal codes. The text of each is `refusal-<code>` in the catalogue."""

from enum import StrEnum


class DailyRefusal(StrEnum):
    """Why a request was turned down."""

    SHARED = "shared"
