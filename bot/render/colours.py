"""The pictures share these colours."""

from bot.engine.cards import Colour

Rgb = tuple[int, int, int]

WOOD = (112, 72, 44)
WOOD_LIGHT = (156, 108, 66)
FELT = (24, 98, 76)
FELT_LIGHT = (32, 118, 90)
PLATE = (13, 60, 49)
CHALK = (140, 192, 170)
PAPER = (255, 251, 240)
INK = (24, 28, 38)
BACK = (46, 62, 126)
BACK_LIGHT = (164, 180, 232)
GOLD = (255, 212, 92)

SUITS = {
    Colour.RED: (224, 44, 62),
    Colour.YELLOW: (250, 196, 20),
    Colour.GREEN: (56, 166, 66),
    Colour.BLUE: (44, 146, 236),
    Colour.PURPLE: (150, 84, 210),
    Colour.ORANGE: (246, 128, 24),
}


def mix(start: Rgb, end: Rgb, share: float) -> Rgb:
    """Return the colour that lies `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def shade(colour: Rgb) -> Rgb:
    return mix(colour, INK, 0.5)
