"""This module draws charts of a game's totals, and of a player's rating, losses and progress."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, count, cycle, pairwise
from math import ceil, dist
from statistics import fmean
from typing import NamedTuple

from bot.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from bot.render import pieces
from bot.render.colours import CHALK, GOLD, INK, PAPER, PLATE, Rgb, mix
from bot.render.sketch import Box, Point, Sketch

GRID = mix(PLATE, CHALK, 0.22)
LABEL_SIZE = 22
BADGE_RADIUS = 18
MOST_POINTS = 300
MOST_GAMES = 40


class Stroke(NamedTuple):
    """A stroke is the style of one line in a chart."""

    colour: Rgb
    width: float
    dashes: tuple[float, ...] = ()
    """These lengths are drawn and skipped in turn, so that seats differ by more than colour."""


STROKES = (
    Stroke(PAPER, 5),
    Stroke(GOLD, 4.5, (16, 11)),
    Stroke((120, 214, 255), 6, (0.1, 11)),
    Stroke((255, 150, 170), 2.5),
    Stroke((176, 232, 120), 4, (20, 9, 0.1, 9)),
    Stroke((200, 176, 255), 3, (5, 7)),
)


class Axes(NamedTuple):
    """The axes map a chart's values to points in its box."""

    box: Box
    across: range
    """The horizontal axis spans these whole numbers."""
    levels: range
    """Each of these values gets a horizontal grid line."""

    def at(self, step: float, value: float) -> Point:
        steps = len(self.across) - 1
        height = (value - self.levels[0]) / (self.levels[-1] - self.levels[0])
        return self.box.at((step - self.across[0]) / steps if steps else 0.5, 1 - height)


def draw_totals(totals_by_round: Sequence[Sequence[int]]) -> bytes:
    """Chart every seat's running total, given one list of totals for each finished round."""
    sizes = set(map(len, totals_by_round))
    if len(sizes) != 1 or not MIN_PLAYERS <= min(sizes) <= MAX_PLAYERS:
        raise ValueError("a chart of totals needs one or more rounds of the same 2 to 6 seats")
    series = [(0, *totals) for totals in zip(*totals_by_round, strict=True)]
    levels = _levels(0, max(map(max, series)))
    axes = Axes(Box(70, 32, 478, 240), range(len(totals_by_round) + 1), levels)
    sketch = _chart(axes, height=320)
    lines = [[axes.at(*entry) for entry in enumerate(totals)] for totals in series]
    label_ys = spread([line[-1][1] for line in lines], 2 * BADGE_RADIUS + 3, axes.box)
    for seat, (line, y) in enumerate(zip(lines, label_ys, strict=True)):
        stroke = STROKES[seat]
        _trace(sketch, line, stroke)
        sketch.line([line[-1], (596, y), (612, y)], 1.5, stroke.colour)
        for point in line[1:] if len(line) <= 12 else line[-1:]:
            sketch.disc(point, 6, stroke.colour)
        pieces.badge(sketch, (622, y), BADGE_RADIUS, seat, stroke.colour)
        sketch.text((647, y), str(series[seat][-1]), 28, stroke.colour, align="l")
    return sketch.png()


def draw_rating(ratings: Sequence[int]) -> bytes:
    """Chart the ratings, which are given oldest first, and label the latest with its value."""
    if not ratings:
        raise ValueError("a chart of a rating needs at least one value")
    levels = _levels(min(ratings) - 10, max(ratings) + 10)
    axes = Axes(Box(88, 32, 508, 180), range(1, len(ratings) + 1), levels)
    sketch = _chart(axes, height=260)
    line = [axes.at(*entry) for entry in enumerate(ratings, 1)]
    sketch.line(line, 4, GOLD)
    for point in line if len(line) <= 25 else ():
        sketch.disc(point, 5, GOLD)
    x, y = line[-1]
    sketch.disc((x, y), 8, PAPER)
    sketch.rounded(Box(x + 12, y - 18, 92, 36), 8, PLATE)
    sketch.text((x + 18, y), str(ratings[-1]), 30, PAPER, align="l")
    return sketch.png()


def draw_progress(given_away: Sequence[float]) -> bytes:
    """Chart the points given away in each game, oldest first. Many games are averaged in groups."""
    size = -(-len(given_away) // MOST_GAMES)
    means = [fmean(given_away[start : start + size]) for start in range(0, len(given_away), size)]
    axes = Axes(Box(70, 32, 610, 180), range(1, len(given_away) + 1), _levels(0, ceil(max(means))))
    sketch = _chart(axes, height=260)
    middles = (min(index * size + (size + 1) / 2, len(given_away)) for index in range(len(means)))
    line = [axes.at(*entry) for entry in zip(middles, means, strict=True)]
    sketch.line(line, 4, GOLD)
    for point in line if len(line) <= 25 else ():
        sketch.disc(point, 6, GOLD)
    return sketch.png()


def draw_losses(losses: Sequence[Sequence[float]], marked: Sequence[int]) -> bytes:
    """Chart the running sum of each choice's loss, by round, and number the `marked` in order."""
    values = list(accumulate(value for round_ in losses for value in round_))
    axes = Axes(Box(78, 32, 602, 200), range(len(values)), _levels(0, ceil(values[-1])))
    sketch = _chart(axes, height=280, has_steps=False)
    starts = accumulate(map(len, losses), initial=0)
    for number, (start, end) in enumerate(pairwise(starts), 1):
        left, right = (axes.at(min(each, len(values) - 1), 0) for each in (start, end))
        if start < end:
            sketch.line([left, (left[0], axes.box.y)], 2, GRID)
            sketch.text(((left[0] + right[0]) / 2, left[1] + 26), str(number), LABEL_SIZE, CHALK)
    line = [axes.at(*entry) for entry in enumerate(values)]
    sketch.line(line[:: len(line) // MOST_POINTS + 1], 4, GOLD)
    for number, index in enumerate(marked, 1):
        sketch.disc(line[index], 16, PAPER)
        sketch.text(line[index], str(number), LABEL_SIZE, INK)
    return sketch.png()


def spread(wanted: Sequence[float], gap: float, box: Box) -> list[float]:
    """Move labels' heights at least `gap` apart, keeping their order and staying in the box."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    ys = list(wanted)
    for upper, lower in pairwise(order):
        ys[lower] = max(ys[lower], ys[upper] + gap)
    floor = box.y + box.height
    for index in reversed(order):
        ys[index] = min(ys[index], floor)
        floor = ys[index] - gap
    return ys


def _chart(axes: Axes, height: int, *, has_steps: bool = True) -> Sketch:
    sketch = Sketch((720, height), PLATE)
    box = axes.box
    _grid(sketch, axes, str)
    every = _round_step(axes.across[-1], most=10)
    for step in axes.across:
        if has_steps and step and step % every == 0:
            x = axes.at(step, 0)[0]
            sketch.text((x, box.y + box.height + 26), str(step), LABEL_SIZE, CHALK)
    return sketch


def _grid(sketch: Sketch, axes: Axes, label: Callable[[int], str]) -> None:
    box = axes.box
    for level in axes.levels:
        y = round(axes.at(0, level)[1])
        sketch.line([(box.x, y), (box.x + box.width, y)], 2, GRID)
        sketch.text((box.x - 14, y), label(level), LABEL_SIZE, CHALK, align="r")


def _levels(low: int, high: int) -> range:
    """Return two or more round values for grid lines, which together span `low` to `high`."""
    high = max(high, low + 5)
    step = _round_step(high - low, most=5)
    return range(low // step * step, high + step, step)


def _round_step(span: int, most: int) -> int:
    """Return the least of 1, 2, 5, 10, 20… that covers the span in at most `most` steps."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)


def _trace(sketch: Sketch, line: Sequence[Point], stroke: Stroke) -> None:
    for part in _dashes(line, stroke.dashes) if stroke.dashes else [line]:
        sketch.line(part, stroke.width, stroke.colour)


def _dashes(line: Sequence[Point], pattern: Sequence[float]) -> Iterator[Sequence[Point]]:
    """Split a line into dashes, continuing the pattern around the line's corners."""
    lengths = cycle(pattern)
    left, pen_down = next(lengths), True
    for start, end in pairwise(line):
        while (distance := dist(start, end)) > left:
            share = left / distance
            stop = (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)
            if pen_down:
                yield start, stop
            start, left, pen_down = stop, next(lengths), not pen_down
        if pen_down:
            yield start, end
        left -= distance
