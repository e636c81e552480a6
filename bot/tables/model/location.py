"""Where a table shows. A game outlives its location: it can always go on in its players' panels."""

from enum import StrEnum

from msgspec import Struct

NO_GUILD = 0
"""This is the server id of direct messages, and of places where only a user has the app."""
NO_CHANNEL = 0


class Surface(StrEnum):
    """The kinds of location."""

    SERVER = "server"
    """A channel or thread of a server that has added the bot, or at least its commands."""
    DIRECT = "direct"
    """The place is a direct message with the bot."""
    CHAT = "chat"
    """The place is any other chat, which the bot reaches only through its players' interactions."""
    PANELS = "panels"
    """No channel at all: the table has no board, and shows only in its players' panels."""


class Location(Struct, frozen=True, gc=False):
    """A table's place. Its server is the one whose ratings and settings apply."""

    surface: Surface
    guild_id: int = NO_GUILD
    channel_id: int = NO_CHANNEL
    """This channel holds the board. A channel holds one open table at a time."""
    parent_id: int = NO_CHANNEL
    """This channel's readers may also see the table, as those of a public thread's parent do.

    A table without a board pings its players there.
    """

    @classmethod
    def in_panels(cls, guild_id: int, parent_id: int = NO_CHANNEL) -> "Location":
        return cls(Surface.PANELS, guild_id, NO_CHANNEL, parent_id)

    @property
    def has_board(self) -> bool:
        return self.surface is not Surface.PANELS

    @property
    def nearest_channel_id(self) -> int:
        return self.channel_id or self.parent_id

    def without(self, deleted_id: int) -> "Location":
        """Return the location left after a channel is deleted, along with its threads."""
        if deleted_id == self.parent_id:
            return Location.in_panels(self.guild_id)
        if deleted_id == self.channel_id:
            return Location.in_panels(self.guild_id, self.parent_id)
        return self
