"""A sprite is a sketch reduced to one shared palette, which makes pictures quick to draw.

A picture made of sprites needs no blending or quantising, and has one byte a pixel to compress.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from PIL import Image

from bot.render import colours as c
from bot.render.colours import Rgb
from bot.render.sketch import Sketch


class Sprite(NamedTuple):
    """A sprite is drawn once and then pasted into many pictures."""

    image: Image.Image
    mask: Image.Image

    @classmethod
    def cut(cls, sketch: Sketch) -> "Sprite":
        """Cut a sketch out of its background. The edges look smooth only on a similar colour."""
        image = in_palette(sketch)
        ground = in_palette(Sketch((1, 1), sketch.ground)).getpixel((0, 0))
        return cls(image, image.point([0 if index == ground else 255 for index in range(256)], "1"))

    def stamp(self, picture: Image.Image, x: int, y: int) -> None:
        """Put the sprite's centre at that point."""
        corner = (x - self.image.width // 2, y - self.image.height // 2)
        picture.paste(self.image, corner, self.mask)


def in_palette(sketch: Sketch) -> Image.Image:
    return sketch.image().quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def _palette() -> Image.Image:
    """Build a palette of the colours that touch, and the blends that smooth their edges."""
    grounds = (c.FELT_LIGHT, c.PLATE, c.BACK, c.INK)
    blends = [
        *_blends([(ground, c.PAPER) for ground in grounds], steps=8),
        *_blends([(ground, c.GOLD) for ground in (c.FELT_LIGHT, c.PLATE, c.INK)], steps=6),
        *_blends([(c.PLATE, c.CHALK), (c.FELT_LIGHT, c.CHALK), (c.BACK, c.BACK_LIGHT)], steps=5),
        *_blends([(c.PLATE, c.BACK_LIGHT), (c.WOOD_LIGHT, c.PLATE), (c.WOOD, c.WOOD_LIGHT)], 3),
        *_blends([(c.FELT, c.PLATE), (c.FELT, c.FELT_LIGHT), (c.INK, c.PLATE)], steps=2),
    ]
    for suit in c.SUITS.values():
        blends += _blends([(suit, c.PAPER), (suit, c.INK), (c.shade(suit), c.PAPER)], steps=4)
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in dict.fromkeys(blends) for channel in colour])
    return image


def _blends(pairs: Iterable[tuple[Rgb, Rgb]], steps: int) -> list[Rgb]:
    return [c.mix(start, end, step / steps) for start, end in pairs for step in range(steps + 1)]
