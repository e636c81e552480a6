"""The rules that differ between tables. Whoever opens a table sets them."""

from msgspec import Struct


class Policy(Struct, frozen=True, omit_defaults=True):
    """The defaults are those of an ordinary game."""

    is_listed: bool = True
    """Its result is stored, and so appears in statistics and lists of games."""
    has_rematch: bool = True
    has_one_attempt: bool = False
    """Whoever gives it up cannot play it again, and is warned of that."""
    takes_offers: bool = True
    """Its players can agree to pause it or to call it off."""
    drops_no_shows: bool = False
    """Whoever misses their very first turn loses their seat at once."""
    can_be_ended: bool = True
