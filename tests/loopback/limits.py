"""Rate limits: fixed windows that open with their first request."""

import math
import time

RULES = {"global": (50, 1.0), "channel": (5, 5.0), "token": (5, 2.0), "threads": (50, 280.0)}


class RateLimitedError(Exception):
    def __init__(self, scope: str, retry_after: float, headers: dict[str, str]) -> None:
        self.scope = scope
        self.body = {
            "message": "You are being rate limited.",
            "retry_after": retry_after,
            "global": scope == "global",
        }
        # Without Via, discord.py takes a 429 for a ban by Cloudflare.
        self.headers = headers | {"Retry-After": str(math.ceil(retry_after)), "Via": "1.1 google"}


class Bucket:
    __slots__ = ("_reset_at", "_scope", "_used")

    def __init__(self, scope: str) -> None:
        self._scope = scope
        self._reset_at = -math.inf
        self._used = 0

    def take(self, now: float) -> dict[str, str]:
        """Spend one request, and give the headers that tell what is left."""
        limit, window = RULES[self._scope]
        if now >= self._reset_at:
            self._reset_at, self._used = now + window, 0
        self._used += 1
        wait = math.ceil((self._reset_at - now) * 1000) / 1000
        if self._scope == "global":
            scope, headers = "global", {"X-RateLimit-Global": "true"}
        else:
            scope, headers = "user", self._headers(limit, wait)
        if self._used > limit:
            raise RateLimitedError(self._scope, wait, headers | {"X-RateLimit-Scope": scope})
        return headers

    def use_up(self, now: float, left: int) -> None:
        """Open a window in which only so many requests remain."""
        limit, window = RULES[self._scope]
        self._reset_at, self._used = now + window, limit - left

    def _headers(self, limit: int, wait: float) -> dict[str, str]:
        return {
            "X-RateLimit-Bucket": self._scope,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(0, limit - self._used)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }
