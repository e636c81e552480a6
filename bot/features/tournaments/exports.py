"""The names that other features may import from this one."""

from bot.features.tournaments import model
from bot.features.tournaments.screens import overview
from bot.features.tournaments.store import TournamentStore

__all__ = ["TournamentStore", "model", "overview"]
