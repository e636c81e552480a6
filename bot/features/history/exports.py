"""The names that other features may import from this one."""

from bot.features.history.archive import Archive
from bot.features.history.compare_screens import compare
from bot.features.history.comparing import compared
from bot.features.history.controls import COMPARE_GAME, PRACTISE, RECORD

__all__ = ["COMPARE_GAME", "PRACTISE", "RECORD", "Archive", "compare", "compared"]
