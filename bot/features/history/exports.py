"""What other features may use of this one."""

from bot.features.history.controls import RECORD

__all__ = ["RECORD"]
