"""What the list knows of games before it loads any, and the order that it puts them in."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple, TypeVar

from bot.table_ui.slots import Unplayed
from bot.tables.model.location import Location
from bot.tables.model.table import Scene

OWN_PER_PAGE = 5
OTHERS_PER_PAGE = 3
"""A game takes four of a message's 40 components, and headings and page buttons take eight."""


class OwnTable(NamedTuple):
    """An open table at which the person has a seat, or to which they are invited."""

    id: str
    is_lobby: bool
    waits: bool
    """The table waits for this person."""
    due_at: float | None
    is_attempt: bool
    """The person plays it alone, at any time until it closes."""


class OtherTable(NamedTuple):
    """An open table with a board in the server."""

    id: str
    is_lobby: bool
    location: Location


class OwnGame(NamedTuple):
    """A table of the person's, loaded because the page shows it."""

    entry: OwnTable
    scene: Scene
    user_id: int


class Page(NamedTuple):
    """One page of the list. It has a share of the person's games, and of the server's."""

    number: int
    pages: int
    waiting: int
    """This counts the games that wait for the person, on all pages."""
    own: Sequence[OwnGame | Unplayed]
    others: Sequence[Scene | int]
    """A bare id is a channel that the bot cannot see. Discord names it only to those who can."""


Listed = TypeVar("Listed", bound=OwnTable | Unplayed)


def in_order(games: Iterable[Listed]) -> list[Listed]:
    """Put the games that wait for the person first, and the nearest deadline first among those."""

    def urgency(game: OwnTable | Unplayed) -> tuple[bool, float]:
        due_at = game.closes_at if isinstance(game, Unplayed) else game.due_at
        return not game.waits, due_at or inf

    return sorted(games, key=urgency)
