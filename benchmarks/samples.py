"""What players experience during a stretch of time."""

import math
from collections import Counter
from dataclasses import dataclass, field

from tests.loopback import Answer, Callback, Interaction

NEVER = math.inf
DEFERRALS = (Callback.DEFERRED_MESSAGE, Callback.DEFERRED_UPDATE)


class Times(list[float]):
    """Seconds. What never happened counts as NEVER, and so is not lost from a percentile."""

    def percentile(self, percent: float) -> float:
        return sorted(self)[math.ceil(len(self) * percent / 100) - 1]

    @property
    def median(self) -> float:
        return self.percentile(50)

    @property
    def p99(self) -> float:
        return self.percentile(99)


@dataclass
class Samples:
    answers: Times = field(default_factory=Times)
    """From any click or command to its first answer."""
    handovers: Times = field(default_factory=Times)
    """From the click that ends a turn until the next person's panel offers moves."""
    solo_waits: Times = field(default_factory=Times)
    """From a lone player's click until their next move is on offer, or their game is over."""
    boards: Times = field(default_factory=Times)
    """From a move's click until the next picture on the board."""
    calls: Counter[int] = field(default_factory=Counter)
    """Moves, by how many calls about their table Discord got until the new panel was there."""
    moves: int = 0

    def note_answer(self, answer: Answer | None) -> None:
        self.answers.append(answer.latency if answer else NEVER)

    def note_move(self, click: Interaction, answer: Answer) -> None:
        self.moves += 1
        self.calls[len(click.calls_before) + 1 + (answer.type in DEFERRALS)] += 1
