"""A review: how a person played, and their costly moves as puzzles."""

from functools import partial

from bot.ai.coach import Review, Verdict
from bot.ai.reasons import reason_for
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
from bot.engine.moves import Move
from bot.engine.view import View
from bot.features.history import controls
from bot.infra.text.catalogue import Language
from bot.render.charts import draw_losses
from bot.table_ui.screens import phrases
from bot.table_ui.screens.explanations import reason_text
from bot.table_ui.screens.panel import game_items
from bot.tables.model.table import Scene


def summary(say: Language, table_id: str, review: Review, chart: bytes | None) -> Screen:
    numbered = list(enumerate(review.mistakes, 1))
    costs = (
        say("review-cost", number=number, when=when(say, each.view), cost=_cost(say, each))
        for number, each in numbered
    )
    puzzles = (
        button(say("button-retry", number=number), controls.PUZZLE(table_id, each.view.move_number))
        for number, each in numbered
    )
    return Screen(
        text(
            say("review-given-away", points=review.given_away),
            small(say("review-chart") if chart else None),
        ),
        picture("losses.png", chart, say("alt-losses")),
        text(_finest(say, review.finest)),
        box(GOLD, say("review-title"), *(costs if numbered else [say("review-nothing")])),
        *rows(*puzzles),
        text(small(say("review-footer"))),
    )


def puzzle(say: Language, scene: Scene, made: Verdict, tried: Verdict | None) -> Screen:
    """Show a position as the player saw it. The answer appears only once they have tried a move."""
    table_id, view = scene.table.id, made.view
    lines = [say("review-you-played", move=phrases.move_text(say, made.played, view))]
    lines += _answer(say, made, tried) if tried else [say("review-try")]
    buttons: list[Button] = [button(say("button-review"), controls.BACK_TO_REVIEW(table_id))]
    if tried:
        index = view.move_number + view.round_number  # A replay counts each deal as a step.
        buttons.append(button(say("button-record"), controls.STEP(table_id, index, "")))
    control_of = partial(controls.TRY_MOVE, table_id, view.move_number)
    remark = box(BLURPLE, small(when(say, view)), *lines)
    return Screen(*game_items(say, scene, control_of, buttons, remark))


def _answer(say: Language, made: Verdict, tried: Verdict) -> list[str]:
    view, best = made.view, made.best
    verdict_text = (
        "right" if tried.is_near_enough else "better" if tried.loss < made.loss else "wrong"
    )
    why = why_better(say, view, best, made.played)
    return [
        say(f"review-{verdict_text}", move=phrases.move_text(say, tried.played, view)),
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
    view, move, other = verdict.view, verdict.played, verdict.natural
    why = why_better(say, view, move, other)
    wording = phrases.move_text(say, move, view)
    return say("review-finest", when=when(say, view), move=wording, reason=why)


def why_better(say: Language, view: View, better: Move, other: Move) -> str:
    return reason_text(say, reason_for(view, better, other), other, view)


def when(say: Language, view: View) -> str:
    """Name a choice's round and turn, which are numbered as in a replay."""
    return say("review-when", round=view.round_number, turn=1 + sum(e.ends_turn for e in view.log))


def _cost(say: Language, verdict: Verdict) -> str:
    return say("review-points-lost", points=round(verdict.loss, 1))


def losses_chart(review: Review) -> bytes | None:
    if not review.verdicts:
        return None
    rounds: list[list[float]] = [[] for _ in range(review.verdicts[-1].view.round_number)]
    for verdict in review.verdicts:
        rounds[verdict.view.round_number - 1].append(verdict.loss)
    numbers = [each.view.move_number for each in review.verdicts]
    return draw_losses(rounds, [numbers.index(each.view.move_number) for each in review.mistakes])
