"""A tournament that has been typed, and waits for its organiser to confirm the start."""

import asyncio
from dataclasses import dataclass, field

from bot.tables.model.options import Options
from bot.tables.model.spec import new_id


@dataclass(slots=True)
class Draft:
    """It is kept in memory, because a name and a typed time are too long for a control's id."""

    organiser_id: int
    name: str
    games: int
    options: Options
    starts: str
    """The start, as it was typed."""
    zone: str
    is_zone_picked: bool = False
    """Whether the organiser has picked the zone, because the server had none."""
    opened_for: int | None = None
    """The start that was confirmed. It keeps a second click from opening a second tournament."""
    opening: asyncio.Lock = field(default_factory=asyncio.Lock)
    id: str = field(default_factory=new_id)
