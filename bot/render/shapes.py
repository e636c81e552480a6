"""Each colour has its own shape, so that a card can be read without seeing colour."""

from math import cos, pi, sin, tau

from bot.engine.cards import Colour
from bot.render.colours import SUITS, Rgb
from bot.render.sketch import Point, Sketch

Outline = list[Point]
"""An outline is a polygon within about one unit of the origin, with y running downwards."""

_ANGLES = [tau * step / 48 for step in range(48)]
_CIRCLE = [(cos(t), sin(t)) for t in _ANGLES]


def draw_shape(sketch: Sketch, centre: Point, radius: float, colour: Colour, edge: Rgb) -> None:
    parts = [place(outline, centre, radius) for outline in _SHAPES[colour]]
    for part in parts:
        sketch.polygon(part, edge, rounding=max(1.2, radius * 0.07))
    for part in parts:
        sketch.polygon(part, SUITS[colour])


def place(outline: Outline, centre: Point, radius: float) -> list[Point]:
    return [(centre[0] + x * radius, centre[1] + y * radius) for x, y in outline]


def _heart() -> Outline:
    return [
        (sin(t) ** 3, (-13 * cos(t) + 5 * cos(2 * t) + 2 * cos(3 * t) + cos(4 * t) - 2) / 16)
        for t in _ANGLES
    ]


def _star(waist: float = 0.48) -> Outline:
    reaches = enumerate([1.08, waist] * 5)
    return [(reach * sin(n * pi / 5), 0.1 - reach * cos(n * pi / 5)) for n, reach in reaches]


def _clover() -> list[Outline]:
    leaves = [place(_CIRCLE, (x, y - 0.1), 0.4) for x in (-0.48, 0.48) for y in (-0.46, 0.46)]
    middle = place(_CIRCLE, (0, -0.1), 0.36)
    stalk = [(-0.06, 0), (0.06, 0), (0.04, 0.7), (0.16, 1.04), (0.02, 1.08), (-0.08, 0.72)]
    return [*leaves, middle, stalk]


def _drop(radius: float = 0.68, shoulder: float = 0.51) -> Outline:
    bowl = [(radius * sin(t), 1 - radius - radius * cos(t)) for t in _ANGLES if cos(t) < shoulder]
    return [(0, -1.04), *bowl]


_SHAPES: dict[Colour, list[Outline]] = {
    Colour.RED: [_heart()],
    Colour.YELLOW: [_star()],
    Colour.GREEN: _clover(),
    Colour.BLUE: [_drop()],
    Colour.PURPLE: [[(-0.78, -0.78), (0.78, -0.78), (0.78, 0.78), (-0.78, 0.78)]],
    Colour.ORANGE: [[(0, -1), (0.95, 0), (0, 1), (-0.95, 0)]],
}
PLUMP: dict[Colour, list[Outline]] = {
    Colour.RED: [[(x, y + 0.1 * (1 - y) * (1 - abs(x)) * (y > 0)) for x, y in _heart()]],
    Colour.YELLOW: [place(_star(waist=0.68), (0, 0), 0.96)],
    Colour.GREEN: [
        *(place(_CIRCLE, (x, y), 0.48) for x in (-0.5, 0.5) for y in (-0.5, 0.5)),
        place(_CIRCLE, (0, 0), 0.66),
    ],
    Colour.BLUE: [_drop(radius=0.8, shoulder=0.66)],
    Colour.PURPLE: [place(_SHAPES[Colour.PURPLE][0], (0, 0), 1.08)],
    Colour.ORANGE: [[(0, -1), (1, 0), (0, 1), (-1, 0)]],
}
"""These wider forms of the shapes have room for a number inside."""
