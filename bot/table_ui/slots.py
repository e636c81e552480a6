"""Places on a table's screens that features fill. A feature adds to them when it is imported."""

from collections.abc import Callable
from typing import Generic, NamedTuple, ParamSpec

from bot.engine.view import View
from bot.infra.text.catalogue import Language
from bot.tables.model.table import Table, Title

P = ParamSpec("P")


class Slot(Generic[P]):
    """A place on a screen. Each of its fillers returns a control, a line of text or None."""

    def __init__(self) -> None:
        self._fillers: dict[int, Callable[P, str | None]] = {}

    def add(self, position: int, filler: Callable[P, str | None]) -> None:
        """Add a filler. Its position sets the order, whichever feature is imported first."""
        assert position not in self._fillers
        self._fillers = dict(sorted({**self._fillers, position: filler}.items()))

    def filled(self, *args: P.args, **kwargs: P.kwargs) -> list[str]:
        return [part for each in self._fillers.values() if (part := each(*args, **kwargs))]


BOARD_BUTTONS: Slot[[Table]] = Slot()
MORE_BUTTONS: Slot[[]] = Slot()
HELP_BUTTONS: Slot[[]] = Slot()
"""The help buttons appear under a lobby's options."""
RESULT_BUTTONS: Slot[[Table, int | None]] = Slot()
"""A result button's filler takes the table and the reader's seat."""
ONWARD: Slot[[Table]] = Slot()
"""The first of these buttons leads on from a player's panel. A filler must not be slow."""
ASIDE: Slot[[Table]] = Slot()
"""These buttons lead to what a game is part of. More and the list of games have them."""
OTHER_GAMES: Slot[[]] = Slot()
"""These buttons lead to a person's games, when a command finds none of them in its channel."""
RESULT_LINES: Slot[[Language, Table, View]] = Slot()


class Unplayed(NamedTuple):
    """What a feature says of a game that has no open table, for the list of their games."""

    title: Title
    closes_at: float | None
    control: str
    """This control leads to the game. One that begins it answers with its panel."""
    aside: str | None = None
    """This control is offered too. It may decline an invitation, or show a league's standings."""
    state: str = "unplayed"
    """The catalogue words the state as `games-<state>`, and the button as `games-<state>-go`."""

    @property
    def waits(self) -> bool:
        return self.state not in ("played", "joined")
