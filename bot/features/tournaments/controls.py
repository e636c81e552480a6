"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

from discord import ButtonStyle

from bot.discord_io.controls import Control, table_id

RESUME_TOURNAMENT = Control[str]("resume-all", table_id, style=ButtonStyle.success)
MY_TABLE = Control[str]("my-table", table_id, style=ButtonStyle.primary)
ONWARD = Control[str]("onward", table_id, style=ButtonStyle.primary)
CLOSE = Control[str, str]("close", table_id, table_id)
