"""The names that other features may import from this one."""

from bot.features.history.archive import Archive
from bot.features.history.controls import RECORD

__all__ = ["RECORD", "Archive"]
