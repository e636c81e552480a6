"""Running counts of how the bot is doing, for the optional metrics endpoint."""

from bisect import bisect_left
from collections import Counter

import discord

LATENCY_BOUNDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 3.0)


class Gauges:
    def __init__(self) -> None:
        self.answers = [0] * (len(LATENCY_BOUNDS) + 1)
        """How many took up to each bound, and last how many took longer."""
        self.answer_seconds = 0.0
        self.discord_errors: Counter[str] = Counter()

    def note_answer(self, seconds: float) -> None:
        self.answers[bisect_left(LATENCY_BOUNDS, seconds)] += 1
        self.answer_seconds += seconds

    def note_error(self, error: BaseException) -> None:
        is_http = isinstance(error, discord.HTTPException)
        self.discord_errors[str(getattr(error, "status", "")) if is_http else "connection"] += 1
