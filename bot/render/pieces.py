"""These functions draw the things that lie on the table, at any size."""

from math import cos, radians, sin

from bot.engine.cards import Card
from bot.engine.moves import Arrow
from bot.infra.text.symbols import LETTERS
from bot.render.colours import (
    BACK,
    BACK_LIGHT,
    CHALK,
    FELT,
    GOLD,
    INK,
    PAPER,
    PLATE,
    SUITS,
    WOOD,
    WOOD_LIGHT,
    Rgb,
    shade,
)
from bot.render.shapes import Outline, draw_shape, place
from bot.render.sketch import Box, Point, Sketch

CORNER = 0.13
"""A card's corner radius is this share of its width."""

_UP: Outline = [
    (0, -1),
    (0.8, -0.08),
    (0.34, -0.08),
    (0.34, 1),
    (-0.34, 1),
    (-0.34, -0.08),
    (-0.8, -0.08),
]
_HALF_OF_BOTH: Outline = [(-0.36, -0.42), (-0.62, -0.42), (0, -1), (0.62, -0.42), (0.36, -0.42)]
ARROWS: dict[Arrow | None, Outline] = {
    Arrow.UP: _UP,
    Arrow.DOWN: [(x, -y) for x, y in _UP],
    None: [*_HALF_OF_BOTH, *((-x, -y) for x, y in _HALF_OF_BOTH)],
}
_CROWN: Outline = [
    (-0.8, 0.6),
    (-1, -0.45),
    (-0.45, 0),
    (0, -0.7),
    (0.45, 0),
    (1, -0.45),
    (0.8, 0.6),
]
_SIGNS: dict[str, list[Outline]] = {
    "+": [[(-1, 0), (1, 0)], [(0, -1), (0, 1)]],
    "×": [[(-0.8, -0.8), (0.8, 0.8)], [(-0.8, 0.8), (0.8, -0.8)]],
    "=": [[(-1, -0.45), (1, -0.45)], [(-1, 0.45), (1, 0.45)]],
    "<": [[(0.8, -0.9), (-0.8, 0), (0.8, 0.9)]],
    ">": [[(-0.8, -0.9), (0.8, 0), (-0.8, 0.9)]],
    "✓": [[(-0.95, 0.1), (-0.3, 0.75), (0.95, -0.7)]],
    "→": [[(-1.3, 0), (1.3, 0)], [(0.5, -0.8), (1.3, 0), (0.5, 0.8)]],
}


def felt(sketch: Sketch) -> None:
    """Make the whole sketch a card table with a wooden rail."""
    sketch.rounded(sketch.box, 0, WOOD)
    sketch.rounded(sketch.box.inset(4), 20, WOOD_LIGHT)
    sketch.rounded(sketch.box.inset(6), 18, PLATE)
    sketch.rounded(sketch.box.inset(8), 16, FELT)


def face(sketch: Sketch, box: Box, card: Card) -> None:
    suit = SUITS[card.colour]
    _blank(sketch, box, rim=suit, middle=PAPER, rim_width=box.width * 0.06)
    sketch.text(box.at(0.5, 0.28), str(card.value), round(box.width * 0.56), INK)
    draw_shape(sketch, box.at(0.5, 0.7), box.width * 0.26, card.colour, shade(suit))


def back(sketch: Sketch, box: Box) -> None:
    _blank(sketch, box, rim=BACK_LIGHT, middle=BACK, rim_width=box.width * 0.035)


def face_down(sketch: Sketch, box: Box, card: Card | None) -> None:
    """Draw a card's back, with what is known of it at the top edge, which is never covered."""
    back(sketch, box)
    for radius, fill in ((0.2, BACK_LIGHT), (0.17, BACK), (0.1, BACK_LIGHT), (0.07, BACK)):
        sketch.disc(box.at(0.5, 0.66), box.width * radius, fill)
    size = round(box.width * 0.39)
    if card is None:
        sketch.text(box.at(0.5, 0.22), "?", size, BACK_LIGHT)
        return
    wide = card.value >= 10
    draw_shape(sketch, box.at(0.26 if wide else 0.32, 0.22), box.width * 0.15, card.colour, PAPER)
    sketch.text(box.at(0.68 if wide else 0.7, 0.22), str(card.value), size, PAPER)


def slot(sketch: Sketch, box: Box, ground: Rgb) -> None:
    """Draw the dashed outline that marks an empty place for cards."""
    radius = box.width * CORNER
    sketch.rounded(box.inset(1), radius, CHALK)
    sketch.rounded(box.inset(2.5), radius - 1.5, ground)
    for share in (0.25, 0.5, 0.75):
        sketch.rounded(Box.around(box.at(0.5, share), (box.width, box.height / 9)), 0, ground)
    sketch.rounded(Box.around(box.at(0.5, 0.5), (box.width / 4, box.height)), 0, ground)


def deck(sketch: Sketch, box: Box) -> None:
    """Draw a deck whose top card fills `box`, with the others showing below it."""
    for depth in (8, 4, 0):
        back(sketch, box._replace(y=box.y + depth))


def fan(sketch: Sketch, centre: Point, height: float, cards: int) -> None:
    """Draw the backs of a few cards, spread out as in a hand."""
    for index in range(cards):
        spread = index - (cards - 1) / 2
        turn = radians(spread * 17)
        corners = [
            (x * cos(turn) - y * sin(turn) + spread * 0.26, x * sin(turn) + y * cos(turn))
            for x, y in ((-0.56, -0.86), (0.56, -0.86), (0.56, 0.86), (-0.56, 0.86))
        ]
        outline = place(corners, centre, height * 0.42)
        sketch.polygon(outline, BACK_LIGHT, rounding=3.5)
        sketch.polygon(outline, BACK, rounding=1.8)


def arrow(sketch: Sketch, centre: Point, radius: float, pointing: Arrow | None) -> None:
    """Draw the arrow. Until it has been pointed, it has two heads and a question mark."""
    outline = place(ARROWS[pointing], centre, radius)
    sketch.polygon(outline, PLATE, rounding=radius * 0.12)
    sketch.polygon(outline, PAPER if pointing else CHALK, rounding=radius * 0.07)
    if pointing is None:
        sketch.text(centre, "?", round(radius * 0.9), PLATE)


def badge(sketch: Sketch, centre: Point, radius: float, seat: int, fill: Rgb = PAPER) -> None:
    sketch.disc(centre, radius, INK)
    sketch.disc(centre, radius - 1.5, fill)
    sketch.text(centre, LETTERS[seat], round(radius * 1.35), INK)


def sign(sketch: Sketch, centre: Point, radius: float, name: str, fill: Rgb = PAPER) -> None:
    """Draw one of the signs + × = < > ✓ → from lines, since the built-in font lacks most."""
    for stroke in _SIGNS[name]:
        sketch.line(place(stroke, centre, radius), radius * 0.42, fill)


def chip(sketch: Sketch, centre: Point, radius: float, name: str, fill: Rgb, ink: Rgb) -> None:
    """Draw a sign on a round counter."""
    sketch.disc(centre, radius, INK)
    sketch.disc(centre, radius - 1.5, fill)
    sign(sketch, centre, radius * 0.5, name, ink)


def crown(sketch: Sketch, centre: Point, radius: float) -> None:
    outline = place(_CROWN, centre, radius)
    sketch.polygon(outline, INK, rounding=3)
    sketch.polygon(outline, GOLD, rounding=1.5)


def flag(sketch: Sketch, centre: Point, size: float) -> None:
    """Draw a chequered finishing flag."""
    square = round(size / 4)
    cloth = Box(
        round(centre[0]) - 2 * square, round(centre[1]) - 2 * square, 4 * square, 3 * square
    )
    sketch.rounded(cloth.inset(-1), 0, PAPER)
    for column in range(4):
        for row in range(column % 2, 3, 2):
            at = cloth.at(column / 4, row / 3)
            sketch.rounded(Box(*at, square, square), 0, INK)
    sketch.line([(cloth.x - 2, cloth.y - 1), (cloth.x - 2, cloth.y + size * 1.15)], 3, PAPER)


def _blank(sketch: Sketch, box: Box, rim: Rgb, middle: Rgb, rim_width: float) -> None:
    radius = box.width * CORNER
    sketch.rounded(box, radius, INK)
    sketch.rounded(box.inset(1), radius - 1, rim)
    sketch.rounded(box.inset(1 + rim_width), radius - 1 - rim_width / 2, middle)
