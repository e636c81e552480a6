"""Spaces out the edits of panels whose players only watch, however many tables there are."""

from collections.abc import Callable, Hashable

from bot.infra.background import Background


class WaitingLine:
    """Holds each panel's next edit back, for longer when many others are waiting too."""

    def __init__(self, background: Background, now: Callable[[], float], gap: float) -> None:
        self._background = background
        self._now = now
        self._gap = gap
        self._due_at: dict[Hashable, float] = {}

    def __contains__(self, panel: Hashable) -> bool:
        return panel in self._due_at

    @property
    def length(self) -> float:
        """Return the seconds that those in line would take at one edit for each gap."""
        return len(self._due_at) * self._gap

    def join(self, panel: Hashable, delay: float, edit: Callable[[], None]) -> None:
        """Call `edit` after the delay, or sooner if the panel is in line already."""

        def ring() -> None:
            del self._due_at[panel]
            edit()

        due_at = self._now() + delay
        if due_at < self._due_at.get(panel, float("inf")):
            self._due_at[panel] = due_at
            self._background.call_when_calm((self, panel), delay, ring)

    def leave(self, panel: Hashable) -> None:
        if self._due_at.pop(panel, None) is not None:
            self._background.cancel_timer((self, panel))
