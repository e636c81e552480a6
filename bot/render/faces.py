"""This module draws cards and arrows as emoji, to be read at 22 px on any theme and any button."""

from bot.engine.cards import Card, Colour
from bot.engine.moves import Arrow
from bot.render import pieces
from bot.render.colours import BACK, BACK_LIGHT, GOLD, INK, PAPER, SUITS, Rgb, mix
from bot.render.shapes import PLUMP, place
from bot.render.sketch import Box, Sketch, encode

SIZE = 128
MIDDLE = (SIZE / 2, SIZE / 2)

FILLS: dict[Colour, tuple[Rgb, Rgb]] = {
    Colour.PURPLE: (mix(SUITS[Colour.PURPLE], INK, 0.48), PAPER),
    Colour.RED: (SUITS[Colour.RED], PAPER),
    Colour.BLUE: (SUITS[Colour.BLUE], PAPER),
    Colour.ORANGE: (mix(SUITS[Colour.ORANGE], PAPER, 0.04), INK),
    Colour.GREEN: (mix(SUITS[Colour.GREEN], (170, 255, 150), 0.55), INK),
    Colour.YELLOW: (mix(SUITS[Colour.YELLOW], (255, 244, 130), 0.6), INK),
}
"""Each pair colours a shape and its number. The shapes differ in lightness as well as hue."""
_NUMBER_DROP = {Colour.RED: -0.08, Colour.YELLOW: 0.08, Colour.BLUE: 0.16}
"""A number sits this share of the radius below the centre, where its shape is widest."""


def draw_face_up(card: Card) -> bytes:
    sketch = _clear()
    _numbered_shape(sketch, card, radius=55)
    return encode(sketch.image())


def draw_face_down(card: Card | None) -> bytes:
    """Draw the back of a card, with a small picture of the card on it if it is known."""
    sketch = _clear()
    box = Box.around(MIDDLE, (120 if card else 96, SIZE))
    for inset, fill in ((0, INK), (2, BACK_LIGHT), (9, BACK)):
        sketch.rounded(box.inset(inset), 18 - inset, fill)
    if card:
        _numbered_shape(sketch, card, radius=42)
    else:
        sketch.text(MIDDLE, "?", 76, BACK_LIGHT)
    return encode(sketch.image())


def draw_arrow(pointing: Arrow | None) -> bytes:
    sketch = _clear()
    outline = place(pieces.ARROWS[pointing], MIDDLE, 54)
    sketch.polygon(outline, INK, rounding=9)
    sketch.polygon(outline, GOLD if pointing else BACK_LIGHT, rounding=4)
    return encode(sketch.image())


def _numbered_shape(sketch: Sketch, card: Card, radius: float) -> None:
    fill, ink = FILLS[card.colour]
    parts = [place(part, MIDDLE, radius) for part in PLUMP[card.colour]]
    # The light rim shows on dark and green backgrounds, and the dark rim around it on white.
    for colour, rounding in ((INK, 0.16), (PAPER, 0.125), (fill, 0.04)):
        for part in parts:
            sketch.polygon(part, colour, rounding=radius * rounding)
    at = (MIDDLE[0], MIDDLE[1] + radius * _NUMBER_DROP.get(card.colour, 0))
    size = round(radius * (1.16 if card.value == 10 else 1.46))
    digits = str(card.value)
    places = [(at[0] + size * 0.5 * (n - (len(digits) - 1) * 0.56), at[1]) for n in range(2)]
    for colour, swell in ((fill, radius * 0.09), (ink, radius * 0.015)):
        for digit, where in zip(digits, places, strict=False):
            sketch.text(where, digit, size, colour, swell=swell)


def _clear() -> Sketch:
    return Sketch((SIZE, SIZE), INK, is_clear=True)
