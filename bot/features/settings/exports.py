"""The names that other features may import from this one."""

from bot.features.settings import clocks, zones
from bot.features.settings.controls import zone
from bot.features.settings.service import change_settings

__all__ = ["change_settings", "clocks", "zone", "zones"]
