"""What an attempt's panel says about its deadline and its score."""

from bot.deals.model import SEAT, has_score
from bot.discord_io.parts import small
from bot.engine.view import View
from bot.infra.text.catalogue import Language
from bot.table_ui import slots
from bot.table_ui.screens.phrases import closed_line, signed
from bot.table_ui.screens.standings import place_mark
from bot.tables.model.table import NoticeKind, Table


def score(say: Language, total: int, par: int) -> str:
    return say("daily-score", total=total, par=par, over=signed(total - par))


def _against_par(say: Language, table: Table, view: View) -> str | None:
    if table.par is None:
        return None
    rounds = small(" + ".join(str(each.scores[SEAT]) for each in view.results))
    own = f"### ⛳ {score(say, view.seats[SEAT].total, table.par)}\n{rounds}"
    lines = own if has_score(table) else closed_line(say, table), _among_the_others(say, table)
    return "\n".join(filter(None, lines))


def _among_the_others(say: Language, table: Table) -> str | None:
    for notice in table.notices:
        if notice.kind is NoticeKind.PLACED:
            place, count = map(int, notice.detail.split())
            return say("attempt-placed", mark=place_mark(place), place=place, count=count)
    return small(say("attempt-sealed")) if table.policy.is_sealed else None


slots.RESULT_LINES.add(10, _against_par)
