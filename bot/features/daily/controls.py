"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

from datetime import date

from discord import ButtonStyle

from bot.discord_io.controls import Control, matching, table_id

DAILY = Control[()]("daily", style=ButtonStyle.primary)
DAILY_OF = Control[date]("daily-of", matching("20[0-9-]{8}", date.fromisoformat))
DAILY_RESULT = Control[str]("daily-result", table_id)
SHARE = Control[str]("share", table_id)
