"""Decides which table a command means, so that no command has to guess."""

from collections.abc import Callable
from contextlib import suppress

from bot.core.client import EasyPeasy
from bot.discord_io.parts import Screen, offer, text
from bot.discord_io.reply import Reply
from bot.discord_io.visibility import Sight
from bot.infra.storage.errors import UnreadableTableError
from bot.table_ui import slots
from bot.table_ui.screens import menus
from bot.tables.model.state import TableState
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.service import Tables

Choose = Callable[[TableState], tuple[str, str | None]]
"""This returns the control that does the command at a table, and any words for its effect."""


def pressing(control: Callable[[str], str]) -> Choose:
    return lambda state: (control(state.table.id), None)


async def tables_at_hand(tables: Tables, channel_id: int, user_id: int) -> list[TableState]:
    """List the channel's table and the person's boardless games, which work in any channel."""
    here, states = tables.id_in(channel_id), []
    for each in await tables.of_person(user_id):
        if not each.location.has_board:
            with suppress(UnreadableTableError):
                states.append(await tables.get(each.id))
    return [await tables.get(here), *states] if here else states


async def table_meant(
    bot: EasyPeasy, reply: Reply, choose: Choose, *, about: int = 0, may_referee: bool = False
) -> str | None:
    """Return the table's id, or None once the person has been asked or pointed elsewhere.

    The candidates are the games at hand in which the person sits, whatever can be done in them.
    If they `may_referee`, the channel's table is one too. A moderator who acts `about` another
    person reaches that person's shared games in this server.
    """
    user_id, sight = about or reply.person.id, bot.visibility.of(reply)
    states = await tables_at_hand(bot.tables, reply.channel_id, user_id)
    if user_id != reply.person.id:
        states = [each for each in states if await is_moderated(each, reply, sight)]
    candidates = [each for each in states if may_referee or each.table.expects(user_id)]
    if len(candidates) > 1:
        choices = [menus.Choice(each.scene(reply.person.id), *choose(each)) for each in candidates]
        await reply.private(menus.which_game(reply.say, choices))
        return None
    if not (candidates or about) and await bot.tables.of_person(user_id):
        ways = offer(reply.say, *slots.OTHER_GAMES.filled())
        await reply.private(Screen(text(reply.say("tables-elsewhere")), *ways))
        return None
    if not states:
        raise RefusedError(Refusal.NO_TABLE)
    return (candidates or states)[0].table.id


async def is_moderated(state: TableState, reply: Reply, sight: Sight) -> bool:
    """Tell whether this is the channel's table, or a boardless one that the moderator oversees."""
    table = state.table
    if table.location.has_board:
        return table.channel_id == reply.channel_id
    if not (reply.person.is_moderator and table.has_company and table.guild_id == reply.guild_id):
        return False
    return table.seat_of(reply.person.id) is not None or await sight.can_see(table.location)
