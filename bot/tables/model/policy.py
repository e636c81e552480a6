"""The rules that differ between tables. Whoever opens a table sets them."""

from msgspec import Struct


class Policy(Struct, frozen=True, omit_defaults=True):
    """A table's special rules. The defaults describe an ordinary game."""

    is_listed: bool = True
    """A listed game's result is stored, and so appears in statistics and lists of games."""
    has_rematch: bool = True
    has_one_attempt: bool = False
    """A player who gives this game up cannot play it again, and is warned of that."""
    takes_proposals: bool = True
    """The players can agree to pause the game or to call it off."""
    drops_no_shows: bool = False
    """Whoever misses their very first turn loses their seat at once."""
    is_sealed: bool = False
    """The game outlasts its closing time, and its replay stays shut, until it is unsealed."""
