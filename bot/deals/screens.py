"""What an attempt's panel says about its deadline and its score."""

from bot.deals.model import SEAT, has_score
from bot.discord_io.parts import small
from bot.engine.view import View
from bot.infra.text.catalogue import Language
from bot.table_ui import slots
from bot.table_ui.screens.phrases import signed
from bot.tables.model.table import Table


def score(say: Language, total: int, par: int) -> str:
    return say("daily-score", total=total, par=par, over=signed(total - par))


def _against_par(say: Language, table: Table, view: View) -> str | None:
    if table.par is None:
        return None
    rounds = small(" + ".join(str(each.scores[SEAT]) for each in view.results))
    own = f"### ⛳ {score(say, view.seats[SEAT].total, table.par)}\n{rounds}"
    sealed = small(say("attempt-sealed")) if table.policy.is_sealed else None
    return "\n".join(filter(None, (own if has_score(table) else say("attempt-unfinished"), sealed)))


slots.RESULT_LINES.add(10, _against_par)
