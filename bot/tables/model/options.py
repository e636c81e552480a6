"""What a host can choose for a table, and a server for all of its tables."""

from enum import StrEnum

from msgspec import Struct

from bot.ai.levels import Level
from bot.engine.scoring import Length


class Pace(StrEnum):
    """How long a turn may take."""

    FAST = "fast"
    LIVE = "live"
    CORRESPONDENCE = "daily"
    UNTIMED = "untimed"

    @property
    def seconds(self) -> int | None:
        return {Pace.FAST: 30, Pace.LIVE: 90, Pace.CORRESPONDENCE: 24 * 3600}.get(self)


class Options(Struct, frozen=True):
    """A table's terms, which its host can change until the game starts."""

    length: Length = Length.THREE_ROUNDS
    pace: Pace = Pace.LIVE
    peek: bool = False
    hints: bool = True
    """Whether a casual game has them. A rated one never does."""
    language: str = "en"
    level: Level = Level.NORMAL
    """Of the computers that the lobby adds."""
    casual: bool = False
    """Even if two or more people play."""


class ServerSettings(Struct, frozen=True):
    """A server's defaults for new tables, and where they may open."""

    length: Length = Length.THREE_ROUNDS
    pace: Pace = Pace.LIVE
    hints: bool = True
    language: str | None = None
    """None follows whoever opens the table."""
    threads: bool | None = None
    """None opens a thread for daily games only."""
    channels: tuple[int, ...] = ()
    """Where tables may open. Empty allows every channel."""
    timezone: str = "UTC"
    is_zone_chosen: bool = False
    """This tells a chosen UTC from the default. Settings from older releases lack it."""
    news_channel: int | None = None
    """Where mornings and champions are posted. Without one, nothing is."""
    news_language: str = "en"
    """That of whoever chose the channel. `language` wins over it."""
    mornings: bool = True
    champions: bool = False
    call_role: int | None = None

    @property
    def has_zone(self) -> bool:
        return self.is_zone_chosen or self.timezone != "UTC"


class Preferences(Struct, frozen=True):
    """What a person has chosen for themselves, in every server."""

    faces: bool = True
    """Else cards are plain symbols, which screen readers can speak."""
    language: str | None = None
    """None follows their Discord."""
    invitations: bool = True
