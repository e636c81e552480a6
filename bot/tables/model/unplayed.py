"""A game that waits for a person, and has no table yet."""

from typing import NamedTuple


class Unplayed(NamedTuple):
    """What a feature says of a game that someone can begin, for the list of their games."""

    name: str
    """The name is already in the reader's language, and safe to show."""
    closes_at: float
    control: str
    """This control begins the game, and answers with its panel in place of a private message."""
    table_id: str | None = None
    """If the game has been begun at this table, the entry only gives that table its name."""
    way_out: str | None = None
    """This control declines or withdraws the game, if it is an invitation."""
