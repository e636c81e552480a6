"""Pillow's lines and shapes have jagged edges, so a sketch is drawn large and then shrunk."""

from collections.abc import Iterable
from functools import cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.render.colours import Rgb

SCALE = 3
DIGIT_HEIGHT = 0.7
"""A digit's height is this share of the font's size."""

Point = tuple[float, float]
Size = tuple[int, int]


class Box(NamedTuple):
    """A box is a rectangle whose top left corner is at `x` and `y`."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, size: tuple[float, float]) -> "Box":
        return cls(centre[0] - size[0] / 2, centre[1] - size[1] / 2, *size)

    def at(self, across: float, down: float) -> Point:
        """Return the point that lies at these shares of the box's width and height."""
        return self.x + self.width * across, self.y + self.height * down

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


class Sketch:
    """A sketch is a drawing surface, measured in pixels of the finished picture."""

    def __init__(self, size: Size, ground: Rgb, *, is_clear: bool = False) -> None:
        self.box = Box(0, 0, *size)
        self.ground = ground
        mode, fill = ("RGBA", (*ground, 0)) if is_clear else ("RGB", ground)
        self._image = Image.new(mode, (size[0] * SCALE, size[1] * SCALE), fill)
        self._draw = ImageDraw.Draw(self._image)

    def rounded(self, box: Box, radius: float, fill: Rgb) -> None:
        left, top, right, bottom = (round(edge * SCALE) for edge in (*box.at(0, 0), *box.at(1, 1)))
        self._draw.rounded_rectangle((left, top, right - 1, bottom - 1), int(radius * SCALE), fill)

    def disc(self, centre: Point, radius: float, fill: Rgb) -> None:
        corners = _scaled((centre[0] + by, centre[1] + by) for by in (-radius, radius - 1 / SCALE))
        self._draw.ellipse(corners, fill)

    def line(self, points: Iterable[Point], width: float, fill: Rgb) -> None:
        points = list(points)
        self._draw.line(_scaled(points), fill, round(width * SCALE))
        for point in points:
            self.disc(point, width / 2, fill)

    def polygon(self, points: list[Point], fill: Rgb, rounding: float = 0) -> None:
        """Draw a polygon, grown by `rounding` on all sides to soften its corners."""
        self._draw.polygon(_scaled(points), fill)
        if rounding:
            self.line([*points, points[0]], 2 * rounding, fill)

    def text(
        self, at: Point, text: str, size: int, fill: Rgb, align: str = "m", swell: float = 0
    ) -> None:
        """Draw bold text whose left, middle or right (`align` is l, m or r) is at the point."""
        baseline = (at[0] * SCALE, (at[1] + size * DIGIT_HEIGHT / 2) * SCALE)
        # The built-in font has no bold weight; an outline in the same colour stands in for it.
        weight = round((size * 0.028 + swell) * SCALE)
        self._draw.text(baseline, text, fill, _font(size), f"{align}s", stroke_width=weight)

    def image(self) -> Image.Image:
        return self._image.reduce(SCALE)

    def png(self) -> bytes:
        return encode(self.image().quantize(method=Image.Quantize.FASTOCTREE))


def encode(image: Image.Image, effort: int = 6) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=effort)
    return file.getvalue()


def _scaled(points: Iterable[Point]) -> list[Point]:
    return [(x * SCALE, y * SCALE) for x, y in points]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * SCALE)
