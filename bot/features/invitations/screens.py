"""The ping of a role."""

from bot.discord_io.parts import (
    Notification,
    offer,
)
from bot.features.invitations import controls
from bot.infra.text.catalogue import Language
from bot.table_ui import slots
from bot.table_ui.controls import JOIN
from bot.table_ui.screens import phrases
from bot.tables.model.table import Table


def role_ping(say: Language, table: Table, role_id: int) -> Notification:
    sentence = say("ping-role", role=f"<@&{role_id}>", host=phrases.host_name(say, table))
    return Notification(sentence, [], *offer(say, JOIN(table.id)), role_id=role_id)


slots.LOBBY_BUTTONS.add(
    10, lambda table, settings: controls.CALL_PLAYERS(table.id) if settings.call_role else None
)
