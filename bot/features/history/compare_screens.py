"""Compare: a closed set's attempts round by round, and where two of them parted."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.ai.advice import Verdict
from bot.ai.advice import compare as why_better
from bot.deals.model import Attempt, ranking
from bot.deals.screens import names_of, ranking_lines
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
from bot.infra.text.catalogue import Language
from bot.infra.text.names import as_label
from bot.infra.text.symbols import cards_text, row_text
from bot.table_ui.screens import phrases, rivals
from bot.table_ui.screens.explanations import percent, reason_text

PLACES_SHOWN = 6


class Comparison(NamedTuple):
    """What Compare shows. An attempt is known by its index in `attempts`."""

    attempts: Sequence[Attempt]
    par: Sequence[int]
    rounds: Mapping[int, Sequence[int]]
    """These are the scores in each round of the attempts that are shown."""
    pair: Sequence[int]
    parting: tuple[Verdict, Verdict] | None
    have_moved: bool
    """Both of the pair made a move."""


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
        box(GOLD, f"### {title}", *_round_lines(say, shown)),
        box(BLURPLE, *_parting_lines(say, shown, names)) if len(shown.pair) > 1 else None,
        text(small(say("compare-footer"))),
        select("compare", say("compare-with"), choices[:OPTIONS_PER_SELECT])
        if len(choices) > 1
        else None,
        *offer(say, *replays),
    )


def _round_lines(say: Language, shown: Comparison) -> Iterator[str | None]:
    lines = ranking_lines(say, shown.attempts)
    for (_, index), line in zip(ranking(shown.attempts), lines, strict=True):
        if index in shown.rounds:
            rounds = zip(shown.rounds[index], shown.par, strict=False)
            yield line
            yield small(" · ".join(f"{own} ({phrases.signed(own - par)})" for own, par in rounds))
    yield say("compare-par", total=sum(shown.par))
    yield small(" · ".join(map(str, shown.par)))


def _parting_lines(say: Language, shown: Comparison, names: list[str]) -> Iterator[str | None]:
    one, other = (names[index] for index in shown.pair)
    if shown.parting is None:
        yield say("compare-same" if shown.have_moved else "compare-no-moves", one=one, other=other)
        return
    view = shown.parting[0].view
    yield say("compare-parted", one=one, other=other)
    yield small(say("review-when", round=view.round_number, move=len(view.log) + 1))
    yield phrases.piles_line(say, view)
    yield f"{rivals.HAND} {cards_text(view.hand)}"
    yield row_text(view.own.row)
    for who, verdict in zip((one, other), shown.parting, strict=True):
        mark = "✅" if verdict.is_near_enough else "❌" if verdict.is_mistake else "↘️"
        move, chance = phrases.move_text(say, verdict.played.move, view), verdict.played.chance
        yield say("compare-move", mark=mark, name=who, move=move, chance=percent(chance))
    worse = max(shown.parting, key=lambda each: each.loss)
    if worse.is_near_enough:
        yield say("compare-both-good")
    else:
        best, played = worse.best.move, worse.played.move
        why = reason_text(say, why_better(view, worse.best, worse.played), played, view)
        yield say("compare-best", move=phrases.move_text(say, best, view), reason=why)
