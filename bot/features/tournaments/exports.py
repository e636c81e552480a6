"""The names that other features may import from this one."""

from bot.features.tournaments import model
from bot.features.tournaments.screens import overview

__all__ = ["model", "overview"]
