"""A competition that has been typed, and waits for its organiser to confirm the start."""

import asyncio
from dataclasses import dataclass, field

from bot.features.sign_ups.model import AnyCompetition
from bot.tables.model.table import new_id


@dataclass(slots=True)
class Draft:
    """An unconfirmed start, kept in memory as its name and time don't fit in a custom id."""

    organiser_id: int
    competition: AnyCompetition
    starts: str  # This is the text that the organiser typed.
    zone: str
    is_change: bool = False
    """The competition is stored already."""
    new_name: str | None = None
    is_zone_picked: bool = False
    """This is true if the organiser picked the zone because the server had none."""
    opened_for: int | None = None
    """The confirmed start is kept so that a second click does not open a second competition."""
    opening: asyncio.Lock = field(default_factory=asyncio.Lock)
    id: str = field(default_factory=new_id)
