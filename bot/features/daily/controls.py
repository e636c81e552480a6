"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

from discord import ButtonStyle

from bot.discord_io.controls import Control, table_id

DAILY = Control[()]("daily", style=ButtonStyle.primary)
DAILY_RESULT = Control[str]("daily-result", table_id)
SHARE = Control[str]("share", table_id)
