"""The names that other features may import from this one."""

from bot.features.daily.controls import DAILY, WEEK, day
from bot.features.daily.model import ORIGIN
from bot.features.daily.screens import morning, ranking_lines, replay, week_lines
from bot.features.daily.service import DailyDeals
from bot.features.daily.weeks import Weeks

__all__ = [
    "DAILY",
    "ORIGIN",
    "WEEK",
    "DailyDeals",
    "Weeks",
    "day",
    "morning",
    "ranking_lines",
    "replay",
    "week_lines",
]
