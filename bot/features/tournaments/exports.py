"""The names that other features may import from this one."""

from bot.features.tournaments.model import (
    MOST_ENTRANTS,
    ORIGIN,
    Entrant,
    Match,
    Score,
    Stage,
    Tournament,
)
from bot.features.tournaments.screens import overview
from bot.features.tournaments.store import TournamentStore

__all__ = [
    "MOST_ENTRANTS",
    "ORIGIN",
    "Entrant",
    "Match",
    "Score",
    "Stage",
    "Tournament",
    "TournamentStore",
    "overview",
]
