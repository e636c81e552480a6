"""What can be chosen for a table by its host, its feature or its server, and by a person."""

from enum import StrEnum

from msgspec import Struct

from bot.ai.levels import Level
from bot.engine.scoring import Length


class Pace(StrEnum):
    """How long a turn may take."""

    FAST = "fast"
    LIVE = "live"
    TURN_A_DAY = "daily"
    UNTIMED = "untimed"

    @property
    def seconds(self) -> int | None:
        return {Pace.FAST: 30, Pace.LIVE: 90, Pace.TURN_A_DAY: 24 * 3600}.get(self)

    @property
    def is_in_seconds(self) -> bool:
        return self in (Pace.FAST, Pace.LIVE)


class Options(Struct, frozen=True, gc=False):
    """A table's terms, which its host can change until the game starts."""

    length: Length = Length.THREE_ROUNDS
    pace: Pace = Pace.LIVE
    peek: bool = False
    hints: bool = True
    """This allows hints in a casual game. A rated game never has them."""
    language: str = "en"
    level: Level = Level.NORMAL
    """Computers that are added in the lobby play at this level."""
    casual: bool = False
    """This keeps the game unrated even if two or more people play."""


class ServerSettings(Struct, frozen=True):
    """A server's defaults for new tables, and where they may open."""

    length: Length = Length.THREE_ROUNDS
    pace: Pace = Pace.LIVE
    hints: bool = True
    language: str | None = None
    """With None, a table uses the language of whoever opens it."""
    threads: bool | None = None
    """With None, only games at a turn a day get a thread of their own."""
    channels: tuple[int, ...] = ()
    """Tables may open only in these channels. An empty tuple allows every channel."""
    timezone: str = "UTC"
    earlier_zones: tuple[tuple[float, str], ...] = ()
    """Each zone was the server's until its time, and still decides the month of games before it."""
    is_zone_chosen: bool = False
    """This tells a chosen UTC from the default one. Settings from older releases lack it."""
    news_channel: int | None = None
    """Scheduled announcements are posted in this channel. With None, they are not posted."""
    news_language: str = "en"
    """Announcements use this language, of whoever chose the channel, unless `language` is set."""
    mornings: bool = True
    champions: bool = False
    call_role: int | None = None

    @property
    def has_zone(self) -> bool:
        return self.is_zone_chosen or self.timezone != "UTC"


class Preferences(Struct, frozen=True):
    """What a person has chosen for themselves, in every server."""

    faces: bool = True
    """With False, cards are shown as plain symbols, which screen readers can speak."""
    language: str | None = None
    """With None, the bot uses the language of the person's Discord client."""
    invitations: bool = True
    direct: bool = False
    """Turn pings come by direct message. Discord's refusal of one turns this off."""
    streak: bool = False
    """A direct message comes before a daily streak would break. A refusal turns this off too."""
    direct_channel: int | None = None
    """The channel of those messages is kept, as Discord limits a bot that opens many."""


class Policy(Struct, frozen=True, omit_defaults=True):
    """A table's special rules. The defaults describe an ordinary game."""

    is_listed: bool = True
    """A listed game's result is stored, and so appears in statistics and lists of games."""
    has_rematch: bool = True
    takes_proposals: bool = True
    """The players can agree to pause the game or to call it off."""
    drops_no_shows: bool = False
    """Whoever misses their very first turn loses their seat at once."""
    is_sealed: bool = False
    """The game outlasts its closing time, and its replay stays shut, until it is unsealed."""
