"""The names that other features may import from this one."""

from bot.features.daily.controls import DAILY
from bot.features.daily.screens import morning, ranking_lines, replay
from bot.features.daily.service import DailyDeals

__all__ = ["DAILY", "DailyDeals", "morning", "ranking_lines", "replay"]
