"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

from datetime import date

from discord import ButtonStyle

from bot.discord_io.controls import Control, matching, table_id

day = matching("20[0-9]{2}-[0-9]{2}-[0-9]{2}", date.fromisoformat)

DAILY = Control[()]("daily", style=ButtonStyle.primary)
DAILY_OF = Control[date]("daily-of", day)
DAILY_RESULT = Control[str]("daily-result", table_id)
SHARE = Control[str]("share", table_id)
WEEK = Control[date]("week", day)
"""The leaderboard answers this. The day is the week's Monday."""
