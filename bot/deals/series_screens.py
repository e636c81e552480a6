"""The table of a series."""

from collections.abc import Iterator, Mapping, Sequence
from math import isfinite

from bot.deals.series import Line
from bot.discord_io.parts import small
from bot.infra.text.catalogue import Language
from bot.table_ui.screens.standings import place_mark

PAGE_SIZE = 10


def page_of(lines: Sequence[Line], page: int, reader: int | None) -> list[Line]:
    """Return a page of the table, with the reader's line wherever they stand."""
    places = range(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)
    return [each for n, each in enumerate(lines) if n in places or each.number == reader]


def table_lines(
    say: Language,
    shown: Sequence[Line],
    lines: Sequence[Line],
    names: Mapping[int, str],
    *,
    is_final: bool,
) -> Iterator[str | None]:
    """Yield each line that is shown, and under it each game's score, in brackets if dropped."""
    for line in shown:
        yield standing(say, line, lines, names[line.number], is_final=is_final)
        scores = ("–" if each is None else f"{round(each.points, 1):g}" for each in line.scores)
        marked = (f"({each})" if n in line.dropped else each for n, each in enumerate(scores))
        yield small(" · ".join(marked))


def standing(say: Language, line: Line, lines: Sequence[Line], name: str, *, is_final: bool) -> str:
    place = place_mark(line.place) if line.points and is_final else f"#{line.place}"
    parts = place, name, f"**{line.points:g}**", _tie_break(say, line, lines)
    return " ".join(filter(None, parts))


def _tie_break(say: Language, line: Line, lines: Sequence[Line]) -> str | None:
    """Give the figures that part this line from others with the same points."""
    parted = [each for each in lines if each.points == line.points and each.place != line.place]
    figures = []
    if isfinite(line.given_away) and any(each.given_away != line.given_away for each in parted):
        figures.append(say("given-away", points=line.given_away))
    parted = [each for each in parted if each.given_away == line.given_away]
    if any(each.wins != line.wins for each in parted):
        figures.append(say("tie-wins", count=line.wins))
    if any(each.wins == line.wins for each in parted) and isfinite(line.mean_total):
        figures.append(say("tie-mean", total=f"{line.mean_total:g}"))
    return f"({say('list-comma').join(figures)})" if figures else None
