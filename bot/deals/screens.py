"""An attempt's score on its panel, and the ranking of a set's attempts."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from bot.ai.coach import parts_of
from bot.deals.model import SEAT, Attempt, AttemptOutcome, has_score, has_winner, ranking, sharpest
from bot.discord_io.parts import small
from bot.engine.view import View
from bot.infra.text.catalogue import Language
from bot.infra.text.names import SHORT_NAME, Label, safe_names
from bot.table_ui import slots
from bot.table_ui.screens.phrases import closed_line, dotted, signed
from bot.table_ui.screens.standings import place_mark
from bot.tables.model.table import NoticeKind, Table

SHARPEST_SHOWN = 2


class Named(Protocol):
    """Someone who has no id once they have been forgotten."""

    @property
    def user_id(self) -> int | None: ...

    @property
    def name(self) -> str: ...


def names_of(say: Language, people: Sequence[Named], length: int = SHORT_NAME) -> list[str]:
    names = [each.name if each.user_id else Label("forgotten-player") for each in people]
    return safe_names(say, names, length)


def ranking_lines(say: Language, attempts: Sequence[Attempt]) -> Iterator[str]:
    names, is_contest = names_of(say, attempts), has_winner(attempts)
    for place, index in ranking(attempts):
        if (total := attempts[index].total) is None:
            yield say("challenge-unfinished", name=names[index])
        else:
            mark = place_mark(place) if is_contest else "✅"
            line = say("standing-line", place=mark, name=f"**{names[index]}**", total=total)
            yield dotted(
                line, tie_break(say, attempts[index].outcome, (e.outcome for e in attempts))
            )


def tie_break(
    say: Language, outcome: AttemptOutcome, others: Iterable[AttemptOutcome]
) -> str | None:
    """Give the points given away, if they part this outcome from another with the same total."""
    given = outcome.given_away
    is_parted = any(e.total == outcome.total and e.order != outcome.order for e in others)
    return say("given-away", points=given) if is_parted and given is not None else None


def sharpest_line(
    say: Language, names: Sequence[str], figures: Sequence[float | None], key: str = "sharpest"
) -> str | None:
    found, least = sharpest(dict(enumerate(figures)))
    shown = [f"**{names[each]}**" for each in found[:SHARPEST_SHOWN]] + ["…"] * (
        len(found) > SHARPEST_SHOWN
    )
    return say(key, names=say("list-comma").join(shown), points=least) if found else None


def luck_line(say: Language, total: int, given_away: float, rounds: int) -> str:
    parts = parts_of(total, given_away, rounds)
    luck = say(
        "luck-bad" if parts.luck > 0 else "luck-good" if parts.luck else "luck-even",
        points=abs(parts.luck),
    )
    return say(
        "attempt-parts", total=total, average=parts.average, given=parts.given_away, luck=luck
    )


def score(say: Language, total: int, par: int) -> str:
    return say("daily-score", total=total, par=par, over=signed(total - par))


def _against_par(say: Language, table: Table, view: View) -> str | None:
    if table.par is None:
        return None
    rounds = small(" + ".join(str(each.scores[SEAT]) for each in view.results))
    own = f"### ⛳ {score(say, view.seats[SEAT].total, table.par)}\n{rounds}"
    if (given := table.players[SEAT].given_away) is not None:
        total = view.seats[SEAT].total
        told = (
            say("given-away", points=given)
            if view.seat is None
            else luck_line(say, total, given, len(view.results))
        )
        own += f"\n{told}"
    why_not = say("attempt-no-score") if view.seat is None else closed_line(say, table)
    lines = own if has_score(table) else why_not, _among_the_others(say, table, view)
    return "\n".join(filter(None, lines))


def _among_the_others(say: Language, table: Table, view: View) -> str | None:
    for notice in table.notices:
        if notice.kind is NoticeKind.PLACED:
            place, count = map(int, notice.detail.split())
            key = "attempt-place" if view.seat is None else "attempt-placed"
            return say(key, mark=place_mark(place), place=place, count=count)
    return small(say("attempt-sealed")) if table.policy.is_sealed else None


slots.RESULT_LINES.add(10, _against_par)
