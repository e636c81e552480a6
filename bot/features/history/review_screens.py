"""A review: how a person played, and their costly moves as puzzles."""

from functools import partial

from bot.ai.advice import Review, Verdict, compare
from bot.discord_io.parts import (
    BLURPLE,
    GOLD,
    Button,
    Screen,
    box,
    button,
    picture,
    rows,
    small,
    text,
)
from bot.engine.view import View
from bot.features.history import controls
from bot.infra.text.catalogue import Language
from bot.render.charts import draw_chances
from bot.table_ui.screens import phrases
from bot.table_ui.screens.explanations import percent, reason_text
from bot.table_ui.screens.panel import game_items
from bot.tables.model.table import Scene


def summary(say: Language, table_id: str, review: Review, chart: bytes | None) -> Screen:
    numbered = list(enumerate(review.mistakes, 1))
    costs = (
        say("review-cost", number=number, when=_when(say, each.view), cost=_cost(say, each))
        for number, each in numbered
    )
    puzzles = (
        button(say("button-retry", number=number), controls.PUZZLE(table_id, each.view.move_number))
        for number, each in numbered
    )
    return Screen(
        text(say("review-chart")),
        picture("chances.png", chart, say("alt-chances")),
        text(
            say("review-accuracy", accuracy=round(100 * review.accuracy)),
            small(say("review-accuracy-means", choices=len(review.choices))),
            _finest(say, review.finest),
        ),
        box(GOLD, say("review-title"), *(costs if numbered else [say("review-nothing")])),
        *rows(*puzzles),
        text(small(say("review-footer"))),
    )


def puzzle(say: Language, scene: Scene, made: Verdict, tried: Verdict | None) -> Screen:
    """Show a position as the player saw it. The answer appears only once they have tried a move."""
    table_id, view = scene.table.id, made.view
    lines = [say("review-you-played", move=phrases.move_text(say, made.played.move, view))]
    lines += _answer(say, made, tried) if tried else [say("review-try")]
    buttons: list[Button] = [button(say("button-review"), controls.BACK_TO_REVIEW(table_id))]
    if tried:
        index = view.move_number + view.round_number - 1  # A replay counts each deal as a step.
        buttons.append(button(say("button-record"), controls.STEP(table_id, index, "")))
    control_of = partial(controls.TRY_MOVE, table_id, view.move_number)
    remark = box(BLURPLE, small(_when(say, view)), *lines)
    return Screen(*game_items(say, scene, control_of, buttons, remark))


def _answer(say: Language, made: Verdict, tried: Verdict) -> list[str]:
    view, best = made.view, made.best.move
    verdict_text = (
        "right" if tried.is_near_enough else "better" if tried.loss < made.loss else "wrong"
    )
    why = reason_text(say, compare(view, made.best, made.played), made.played.move, view)
    return [
        say(f"review-{verdict_text}", move=phrases.move_text(say, tried.played.move, view)),
        say(
            "review-best",
            move=phrases.move_text(say, best, view),
            reason=why,
            cost=_cost(say, made),
        ),
    ]


def _finest(say: Language, verdict: Verdict | None) -> str | None:
    if verdict is None:
        return None
    view, move, other = verdict.view, verdict.played.move, verdict.natural.move
    why = reason_text(say, compare(view, verdict.played, verdict.natural), other, view)
    wording = phrases.move_text(say, move, view)
    return say("review-finest", when=_when(say, view), move=wording, reason=why)


def _when(say: Language, view: View) -> str:
    return say("review-when", round=view.round_number, move=len(view.log) + 1)


def _cost(say: Language, verdict: Verdict) -> str:
    """Word a move's cost in winning chance and in points, since it may lose only one of them."""
    best, played = percent(verdict.best.chance), percent(verdict.played.chance)
    points = round(verdict.best.lead - verdict.played.lead)
    parts = (
        say("review-chance-lost", best=best, played=played) if best > played else None,
        say("review-points-lost", points=points) if points > 0 else None,
    )
    return say("list-comma").join(filter(None, parts))


def chances_chart(review: Review) -> bytes:
    rounds: list[list[int]] = [[] for _ in range(review.verdicts[-1].view.round_number)]
    for verdict in review.verdicts:
        rounds[verdict.view.round_number - 1].append(percent(verdict.played.chance))
    numbers = [each.view.move_number for each in review.verdicts]
    return draw_chances(rounds, [numbers.index(each.view.move_number) for each in review.mistakes])
