"""The list of tables, and the ping of a role."""

from collections.abc import Sequence

from bot.discord_io.parts import (
    Notification,
    Screen,
    offer,
    small,
    text,
)
from bot.features.invitations import controls
from bot.infra.text.catalogue import Language
from bot.table_ui import slots
from bot.table_ui.controls import JOIN
from bot.table_ui.screens import phrases
from bot.tables.model.table import Status, Table


def open_tables(say: Language, tables: Sequence[Table], links: Sequence[int], count: int) -> Screen:
    """List open tables. `links` are channels that Discord names only if the viewer can see them."""
    lines = (
        say(
            f"tables-{'lobby' if table.status is Status.LOBBY else 'game'}",
            place=f"<#{table.channel_id}>",
            host=phrases.host_name(say, table),
            players=len(table.players),
        )
        for table in tables
    )
    shown = [*lines, *(f"▶️ <#{channel_id}>" for channel_id in links)]
    rest = say("tables-more", count=count - len(shown)) if count > len(shown) else None
    return Screen(text(say("tables-title" if shown else "tables-none"), *shown, small(rest)))


def role_ping(say: Language, table: Table, role_id: int) -> Notification:
    sentence = say("ping-role", role=f"<@&{role_id}>", host=phrases.host_name(say, table))
    return Notification(sentence, [], *offer(say, JOIN(table.id)), role_id=role_id)


slots.LOBBY_BUTTONS.add(
    10, lambda table, settings: controls.CALL_PLAYERS(table.id) if settings.call_role else None
)
