"""Keeps bot-token calls under Discord's global limit. discord.py only waits after a 429."""

import asyncio
from collections import deque

from bot.infra.background import Background

URGENT_IN_A_ROW = 4
"""After this many urgent calls an ordinary one goes, or a flood of pings would freeze boards."""
MOST_MADE_UP = 2
"""This many late turns may be handed out at once, which still keeps any second under the limit."""
BUSY_REST = 0.25
"""An overloaded host rests this long between ordinary calls, whose pictures would delay clicks."""


class Pacer:
    """Hands out turns to call Discord in order of arrival, with urgent calls ahead of the rest."""

    def __init__(self, background: Background, gap: float) -> None:
        self._background = background
        self._gap = gap
        self._urgent: deque[asyncio.Future[None]] = deque()
        self._ordinary: deque[asyncio.Future[None]] = deque()
        self._urgent_streak = 0
        self._ordinary_at = 0.0
        self._is_running = False

    async def wait(self, *, urgent: bool) -> None:
        if not self._gap:
            return
        turn = asyncio.get_running_loop().create_future()
        (self._urgent if urgent else self._ordinary).append(turn)
        if not self._is_running:
            self._is_running = True
            self._background.spawn(self._hand_out_turns())
        await turn

    async def _hand_out_turns(self) -> None:
        loop = asyncio.get_running_loop()
        due = loop.time()
        while self._urgent or self._ordinary:
            if turn := self._next_in_line(loop.time()):
                if turn.cancelled():
                    continue
                turn.set_result(None)
            # A busy event loop wakes late, so catch up on a few of the missed turns.
            due = max(due + self._gap, loop.time() - MOST_MADE_UP * self._gap)
            if due > loop.time():
                await asyncio.sleep(due - loop.time())
        self._is_running = False

    def _next_in_line(self, now: float) -> asyncio.Future[None] | None:
        must_rest = self._background.is_busy and now < self._ordinary_at + BUSY_REST
        is_ready = self._ordinary and not must_rest
        if self._urgent and (self._urgent_streak < URGENT_IN_A_ROW or not is_ready):
            self._urgent_streak += 1
            return self._urgent.popleft()
        if not is_ready:
            return None
        self._urgent_streak, self._ordinary_at = 0, now
        return self._ordinary.popleft()
