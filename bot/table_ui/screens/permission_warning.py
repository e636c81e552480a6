"""Screens that tell a table's host that Discord limits what the bot can post."""

from bot.discord_io import permissions
from bot.discord_io.parts import Screen, link, offer, rows, text
from bot.infra.text.catalogue import Language
from bot.table_ui.controls import START_SOLO
from bot.tables.model.location import NO_GUILD
from bot.tables.model.table import Table


def reduced_reach(
    say: Language, table: Table, lacking: list[str], application_id: int, *, is_guest: bool
) -> Screen:
    if is_guest:
        cause = say("reach-guest-casual" if table.guild_id == NO_GUILD else "reach-guest")
    elif lacking:
        cause = say("reach-lacking", permissions=permissions.named(say, lacking))
    else:
        cause = say("reach-direct-message" if table.guild_id == NO_GUILD else "reach-refused")
    invite = link(say("button-invite"), permissions.invite_link(application_id))
    return Screen(text(say("reach-reduced"), cause), *rows(invite if is_guest else None))


def unseen_table(say: Language, table: Table) -> Screen:
    return Screen(text(say("reach-unseen")), *offer(say, START_SOLO(table.id)))
