"""The shape of most answers at a table: try something, then show the present state."""

import logging
from collections.abc import Awaitable, Callable

from bot.model.state import TableState
from bot.storage.errors import WriteError
from bot.tables.refusals import Refusal, RefusedError
from bot.ui.client import EasyPeasy
from bot.ui.live.ledger import LivePanel
from bot.ui.live.panels import TOKEN_LIFE
from bot.ui.reply import Reply
from bot.ui.screens.explanations import EXPECTED_ERRORS, explain
from bot.ui.screens.panel import panel

Action = Callable[[str], Awaitable[object]]
"""Takes the table's id. If it returns a string, the panel shows that as a note."""

log = logging.getLogger(__name__)


async def table_here(bot: EasyPeasy, reply: Reply, table_id: str | None = None) -> TableState:
    """The table that a control names, or else the channel's. Never one of another channel."""
    table_id = table_id or bot.tables.id_in(reply.channel_id)
    if table_id is not None:
        state = await bot.tables.get(table_id)
        if state.table.channel_id == reply.channel_id:
            return state
    raise RefusedError(Refusal.NO_TABLE)


async def answer_with_panel(
    bot: EasyPeasy,
    reply: Reply,
    table_id: str | None,
    action: Action | None = None,
    *,
    fresh: bool = False,
) -> None:
    """Whether or not the action is refused, the answer becomes the person's live panel."""
    received_at, user_id = bot.now(), reply.person.id
    table_id = (await table_here(bot, reply, table_id)).table.id
    with bot.display.panels.answering(table_id, user_id):
        outcome: object = None
        try:
            outcome = await action(table_id) if action else None
        except EXPECTED_ERRORS as error:
            if isinstance(error, WriteError):
                log.warning("The database refused a write at table %s: %s", table_id, error)
            outcome = error
        scene = (await bot.tables.get(table_id)).scene(user_id)
        note = outcome if isinstance(outcome, str) else None
        if isinstance(outcome, Exception):
            note = f"⚠️ {explain(reply.say, outcome, scene.view)}"
        screen = panel(reply.say, scene, note)
        is_new = fresh or not reply.is_from_private_message
        message_id = await (reply.private if is_new else reply.update)(screen)
        reply.posted_privately = False
        if scene.seat is not None or bot.display.ledger.panel(table_id, user_id):
            live = LivePanel(
                table_id=table_id,
                user_id=user_id,
                message_id=message_id,
                token=reply.interaction.token,
                expires_at=received_at + TOKEN_LIFE,
                language=reply.say.code,
                revision=scene.table.revision,
                # Taken without the note, which thus stays until there is something new to show.
                digest=(panel(reply.say, scene) if note else screen).digest(),
            )
            bot.display.panels.adopt(live)
