"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

from discord import ButtonStyle

from bot.discord_io.controls import Control, matching, number, snowflake, table_id
from bot.features.settings.exports import zone

timestamp = matching("[0-9]{1,10}", int)
minutes_ahead_of_utc = matching("-?[0-9]{1,3}", int)

ENTER = Control[str]("enter", table_id, style=ButtonStyle.primary)
WITHDRAW = Control[str]("withdraw", table_id)
START = Control[str]("begin", table_id, style=ButtonStyle.success)
BEGIN_GAME = Control[str, int]("begin-game", table_id, number, style=ButtonStyle.success)
STANDINGS = Control[str]("league", table_id)
"""Release 1.2 had this on a league's pings as Play, which did not say of which game."""
MANAGE = Control[str]("manage", table_id)
PICK_TO_REMOVE = Control[str]("remove", table_id)
REMOVE = Control[str, int]("remove-entrant", table_id, snowflake)
CALL_OFF = Control[str]("call-off", table_id)
DRAFT_TARGET = Control[str, str]("draft-target", table_id, table_id)
DRAFT_ZONES = Control[str]("draft-zones", table_id)
DRAFT_OFFSET = Control[str, int]("draft-offset", table_id, minutes_ahead_of_utc)
DRAFT_ZONE = Control[str, str]("draft-zone", table_id, zone)
DRAFT_HOUR = Control[str, int]("draft-hour", table_id, timestamp)
OPEN_DRAFT = Control[str, int]("draft-open", table_id, timestamp)
"""The DRAFT_ controls and OPEN_DRAFT take the id of a `Draft`, not that of a competition."""
