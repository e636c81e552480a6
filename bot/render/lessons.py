"""This module draws the wordless illustrations for the pages of the rules."""

from functools import cache
from typing import Literal

from bot.engine.cards import parse_card
from bot.engine.moves import Arrow
from bot.render import pieces
from bot.render.colours import CHALK, FELT, GOLD, INK, PAPER, PLATE
from bot.render.sketch import Box, Point, Sketch

Subject = Literal["setup", "turn", "bonus", "scoring"]

SIZE = (720, 320)
CARD = (72, 94)
TOP, BOTTOM = 87, 233
"""These are the y coordinates of the centres of the upper and lower panels."""


@cache
def draw_lesson(name: Subject) -> bytes:
    scenes = {"setup": _setup, "turn": _turn, "bonus": _bonus, "scoring": _scoring}
    if name not in scenes:
        raise ValueError(f"{name!r} is not a lesson; there are {', '.join(scenes)}")
    sketch = Sketch(SIZE, FELT)
    pieces.felt(sketch)
    scenes[name](sketch)
    return sketch.png()


def _setup(sketch: Sketch) -> None:
    """Draw the deck, the piles and the arrow, and below them one player's hand and row."""
    pieces.deck(sketch, Box.around((110, TOP - 4), CARD))
    _card(sketch, (256, TOP), "R5")
    pieces.arrow(sketch, (360, TOP), 46, Arrow.UP)
    _card(sketch, (464, TOP), "B6")
    _panel(sketch, 16, 450, BOTTOM)
    pieces.fan(sketch, (66, BOTTOM), 44, 4)
    for index, name in enumerate(("R2", "G4", "Y7", "B9")):
        _card(sketch, (156 + 78 * index, BOTTOM), name)
    _panel(sketch, 458, 704, BOTTOM)
    _stack(sketch, (536, BOTTOM), "R8", None)
    _stack(sketch, (626, BOTTOM), "Y3", None)


def _turn(sketch: Sketch) -> None:
    """Show which of three cards fit on a 5 under each arrow, and that a draw turns the arrow."""
    top = parse_card("R5")
    for y, arrow in ((TOP, Arrow.UP), (BOTTOM, Arrow.DOWN)):
        _panel(sketch, 16, 500, y)
        pieces.arrow(sketch, (66, y), 38, arrow)
        _card(sketch, (148, y), str(top))
        sketch.line([(212, y - 50), (212, y + 50)], 2, CHALK)
        for index, name in enumerate(("G3", "Y5", "B8")):
            x = 272 + 86 * index
            _card(sketch, (x, y - 14), name)
            if arrow.allows(parse_card(name), top):
                pieces.chip(sketch, (x, y + 46), 19, "✓", PAPER, FELT)
            else:
                pieces.chip(sketch, (x, y + 46), 19, "×", INK, PAPER)
    sketch.rounded(Box(508, TOP - 70, 196, BOTTOM - TOP + 140), 13, PLATE)
    pieces.deck(sketch, Box.around((566, TOP), CARD))
    pieces.sign(sketch, (630, TOP + 4), 11, "+")
    sketch.text((664, TOP + 4), "2", 48, PAPER)
    pieces.arrow(sketch, (550, BOTTOM - 8), 34, Arrow.UP)
    pieces.sign(sketch, (606, BOTTOM - 8), 12, "→", CHALK)
    pieces.arrow(sketch, (662, BOTTOM - 8), 34, Arrow.DOWN)


def _bonus(sketch: Sketch) -> None:
    """Show a chain of one colour on a pile, and below it a bonus that is spent on a flip."""
    _panel(sketch, 16, 704, TOP)
    pieces.arrow(sketch, (72, TOP), 38, Arrow.UP)
    for index, name in enumerate(("B3", "B5", "B8", "R9")):
        x = 170 + 152 * index
        _card(sketch, (x, TOP), name)
        if index:
            pieces.sign(sketch, (x - 76, TOP), 13, "→", CHALK)
        if index in (1, 2):
            pieces.chip(sketch, (x + 38, TOP - 42), 19, "+", GOLD, INK)
    _panel(sketch, 16, 704, BOTTOM)
    pieces.chip(sketch, (170, BOTTOM), 28, "+", GOLD, INK)
    pieces.sign(sketch, (246, BOTTOM), 12, "=", CHALK)
    _stack(sketch, (322, BOTTOM), "Y10", None)
    _swap_arrows(sketch, (418, BOTTOM))
    _stack(sketch, (514, BOTTOM), "G2", "Y10")


def _scoring(sketch: Sketch) -> None:
    """Show B scoring the larger sum, 11, and below it A going out with less and with more."""
    _panel(sketch, 16, 704, TOP)
    pieces.badge(sketch, (52, TOP - 26), 20, 1)
    pieces.fan(sketch, (54, TOP + 28), 32, 3)
    _card(sketch, (128, TOP), "R2")
    _card(sketch, (204, TOP), "G4")
    pieces.sign(sketch, (266, TOP), 10, "=", CHALK)
    sketch.text((302, TOP), "6", 44, PAPER)
    pieces.sign(sketch, (358, TOP), 16, "<")
    _score(sketch, (440, TOP), 11)
    pieces.sign(sketch, (502, TOP), 10, "=", CHALK)
    _card(sketch, (566, TOP), "B8")
    pieces.face_down(sketch, Box.around((646, TOP), CARD), parse_card("Y3"))
    _going_out(sketch, 16, own=7, other=11)
    _going_out(sketch, 364, own=12, other=11)


def _going_out(sketch: Sketch, left: int, own: int, other: int) -> None:
    _panel(sketch, left, left + 340, BOTTOM)
    y, x = BOTTOM - 34, left + 184
    pieces.flag(sketch, (x - 146, y), 28)
    pieces.badge(sketch, (x - 100, y), 20, 0)
    sketch.text((x - 48, y), str(own), 38, PAPER)
    pieces.sign(sketch, (x, y), 12, "<" if own < other else ">")
    sketch.text((x + 48, y), str(other), 38, PAPER)
    pieces.badge(sketch, (x + 100, y), 20, 1)
    y = BOTTOM + 32
    pieces.badge(sketch, (x - 100, y), 20, 0)
    if own < other:
        pieces.sign(sketch, (x - 24, y), 13, "→", CHALK)
        _score(sketch, (x + 48, y), 0)
    else:
        pieces.sign(sketch, (x - 56, y), 10, "×")
        sketch.text((x - 28, y), "2", 38, PAPER)
        pieces.sign(sketch, (x + 16, y), 13, "→", CHALK)
        _score(sketch, (x + 84, y), 2 * own)


def _panel(sketch: Sketch, left: int, right: int, y: int) -> None:
    sketch.rounded(Box(left, y - 70, right - left, 140), 13, PLATE)


def _card(sketch: Sketch, centre: Point, name: str) -> None:
    pieces.face(sketch, Box.around(centre, CARD), parse_card(name))


def _stack(sketch: Sketch, centre: Point, up: str, known_down: str | None) -> None:
    x, y = centre
    down = parse_card(known_down) if known_down else None
    pieces.face_down(sketch, Box.around((x, y - 18), CARD), down)
    _card(sketch, (x, y + 18), up)


def _swap_arrows(sketch: Sketch, centre: Point) -> None:
    """Draw two crossing arrows, to show that the cards of a stack change places."""
    x, y = centre
    for way in (-1, 1):
        end = y + 28 * way
        start = y - 28 * way
        sketch.line([(x - 42, start), (x - 24, start), (x + 16, end), (x + 42, end)], 5, CHALK)
        sketch.line([(x + 31, end - 11), (x + 42, end), (x + 31, end + 11)], 5, CHALK)


def _score(sketch: Sketch, centre: Point, points: int) -> None:
    sketch.rounded(Box.around(centre, (76, 54)), 14, GOLD)
    sketch.text(centre, str(points), 44, INK)
