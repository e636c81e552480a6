"""Compare: a closed set's attempts, and two people's play and luck round by round."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from bot.ai.coach import Parts, Verdict, parts_of
from bot.deals.model import Attempt, Played, ranking
from bot.deals.screens import names_of, ranking_lines, sharpest_line
from bot.discord_io.parts import (
    BLURPLE,
    GOLD,
    OPTIONS_PER_SELECT,
    Screen,
    box,
    button,
    offer,
    select,
    small,
    text,
)
from bot.features.history import controls
from bot.features.history.review_screens import when, why_better
from bot.infra.text.catalogue import Language
from bot.infra.text.names import as_label
from bot.infra.text.symbols import cards_text, row_text
from bot.table_ui.screens import phrases, rivals

PLACES_SHOWN = 6


class Comparison(NamedTuple):
    """What Compare shows. An attempt is known by its index in `attempts`."""

    attempts: Sequence[Attempt]
    par: int
    listed: Sequence[int]
    pair: Sequence[int]
    games: Mapping[int, Played]
    """These are the games of the pair, as far as they were played through."""


def chosen(attempts: Sequence[Attempt], user_id: int, other: int | None) -> tuple[list[int], ...]:
    """Return the attempts to list, and two to compare: the reader's or the best, and another."""
    order = [index for _, index in ranking(attempts)]
    own = [index for index in order if attempts[index].user_id == user_id] or order[:1]
    pair = list(dict.fromkeys((*own, *(each for each in order if each == other), *order)))[:2]
    return list(dict.fromkeys(order[:PLACES_SHOWN] + pair)), pair


def compare(
    say: Language, title: str, shown: Comparison, user_id: int, control_of: Callable[[int], str]
) -> Screen:
    """Build the comparison. `control_of` gives the control that compares with another attempt."""
    attempts, names = shown.attempts, names_of(say, shown.attempts)
    replays = (
        button(
            say("button-record")
            if each.user_id == user_id
            else as_label(say("replay-of", name=names[n])),
            controls.RECORD(each.table_id),
        )
        for n in shown.pair
        if (each := attempts[n]).total is not None
    )
    others = [index for _, index in ranking(attempts) if index not in shown.pair[:1]]
    choices = [(as_label(names[n]), control_of(n)) for n in others]
    return Screen(
        box(GOLD, f"### {title}", *_ranking_lines(say, shown, names)),
        *(box(BLURPLE, *_game_lines(say, names[n], game)) for n, game in shown.games.items()),
        text(small(say("compare-footer"))),
        select("compare", say("compare-with"), choices[:OPTIONS_PER_SELECT])
        if len(choices) > 1
        else None,
        *offer(say, *replays),
    )


def _ranking_lines(say: Language, shown: Comparison, names: list[str]) -> Iterator[str | None]:
    lines = zip(ranking(shown.attempts), ranking_lines(say, shown.attempts), strict=True)
    yield from (line for (_, index), line in lines if index in shown.listed)
    yield say("compare-par", total=shown.par)
    yield sharpest_line(say, names, [each.given_away for each in shown.attempts])


def _game_lines(say: Language, name: str, game: Played) -> Iterator[str | None]:
    """Split each round's score. Running sums are rounded, so that the rounds add up to the game."""
    sums = [
        parts_of(total, game.review.until(number).given_away, number)
        for number, total in enumerate(accumulate(game.scores), 1)
    ]
    yield f"**{name}** {_parts_text(say, Parts(0, 0, 0), sums[-1])}"
    for number, (before, after) in enumerate(pairwise([Parts(0, 0, 0), *sums]), 1):
        yield small(say("since-in-round", round=number, line=_parts_text(say, before, after)))
    if game.review.mistakes:
        yield from _costliest_lines(say, game.review.mistakes[0])


def _parts_text(say: Language, before: Parts, after: Parts) -> str:
    average, given = after.average - before.average, after.given_away - before.given_away
    luck = after.luck - before.luck
    figures = {"total": average + given + luck, "average": average, "given": given}
    return say("compare-parts", **figures, luck=phrases.signed(luck))


def _costliest_lines(say: Language, verdict: Verdict) -> Iterator[str | None]:
    view = verdict.view
    played, best = (phrases.move_text(say, each, view) for each in (verdict.played, verdict.best))
    yield say("compare-costliest", when=when(say, view), move=played, points=round(verdict.loss, 1))
    yield small(phrases.piles_line(say, view))
    yield small(f"{rivals.HAND} {cards_text(view.hand)} · {row_text(view.own.row)}")
    yield say("compare-best", move=best, reason=why_better(say, view, verdict.best, verdict.played))
