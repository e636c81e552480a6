"""Why a move cannot be made, and why a hint is good, in words."""

from bot.ai.advice import Hint
from bot.ai.reasons import Rationale, Why
from bot.engine.legality import IllegalMoveError
from bot.engine.moves import Move, Play
from bot.engine.view import View
from bot.infra.text.catalogue import Language
from bot.infra.text.symbols import card_text
from bot.table_ui.screens import phrases
from bot.table_ui.typing.typed_moves import UnclearMoveError


def unclear_move(say: Language, error: UnclearMoveError, view: View) -> str:
    return say(
        f"unclear-{error.why}",
        arrow=say(f"arrow-{view.arrow or 'none'}"),
        left=view.left[-1].value,
        right=view.right[-1].value,
    )


def hint_line(say: Language, hint: Hint, view: View) -> str:
    reason = reason_text(say, hint.reason, hint.instead_of, view)
    return say("hint", move=phrases.move_text(say, hint.best.move, view), reason=reason)


def reason_text(say: Language, reason: Rationale, other: Move, view: View) -> str:
    wording = phrases.move_text(say, other, view)
    if reason.is_close and reason.why is Why.ON_BALANCE:
        return say("why-equal", other=wording)
    fact = say(
        f"why-{reason.why}",
        card=card_text(reason.card) if reason.card else "",
        figure=reason.figure,
        against=reason.against,
        other=wording,
    )
    return say("why-close", fact=fact, other=wording) if reason.is_close else fact


def illegal_move(say: Language, error: IllegalMoveError, view: View) -> str:
    key = f"illegal-{error.reason}"
    if not isinstance(error.move, Play):
        return say(key)
    side = view.bonus_side or error.move.side
    return say(
        key,
        card=card_text(error.move.card),
        side=phrases.side_name(say, side),
        value=view.top(side).value,
    )
