"""The one place that turns an error into words for a player, and into a line of the log."""

import logging
import secrets

import discord

from bot.discord_io import faults
from bot.discord_io.controls import UnknownControlError
from bot.engine.legality import IllegalMoveError
from bot.engine.view import View
from bot.infra.storage.errors import DamageError, UnreadableTableError, WriteError
from bot.infra.text.catalogue import Language
from bot.table_ui.screens import explanations, phrases
from bot.table_ui.typing.typed_moves import UnclearMoveError
from bot.tables.refusals import RefusedError

log = logging.getLogger(__name__)


def explain(say: Language, error: Exception, view: View | None = None) -> str:
    """Word an error for a player. An unexpected one gets an id that finds it in the log."""
    match error:
        case RefusedError():
            host = phrases.host_name(say, error.table) if error.table else ""
            return say(f"refusal-{error.refusal}", host=host, **error.details)
        case IllegalMoveError() if view:
            return explanations.illegal_move(say, error, view)
        case UnclearMoveError() if view:
            return explanations.unclear_move(say, error, view)
        case UnknownControlError():
            return say("error-unknown-control")
        case discord.HTTPException(code=faults.Code.BLOCKED_BY_AUTOMOD):
            return say("error-automod")
        case WriteError():
            log.warning("The database refused a write: %s", error)
            return say("error-not-saved")
        case DamageError():
            return say("error-damaged")
        case UnreadableTableError(is_damaged=True):
            return say("error-table-damaged")
    incident = secrets.token_hex(4)
    if isinstance(error, UnreadableTableError):
        log.error("Incident %s: the %s", incident, error)
        return say("error-table-unreadable", id=incident)
    if isinstance(error, faults.DISCORD_ERRORS) and not isinstance(error, OSError):
        log.warning("Incident %s: Discord answered %s", incident, faults.describe(error))
    else:
        log.error("Incident %s", incident, exc_info=error)
    return say("error-unexpected", id=incident)
