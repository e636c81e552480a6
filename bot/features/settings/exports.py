"""The names that other features may import from this one."""

from bot.features.settings import clocks, zones
from bot.features.settings.controls import MORNINGS_HERE, SET_PREFERENCE, zone
from bot.features.settings.service import change_settings

__all__ = ["MORNINGS_HERE", "SET_PREFERENCE", "change_settings", "clocks", "zone", "zones"]
