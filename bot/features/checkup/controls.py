"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

from bot.discord_io.controls import Control, snowflake

SAW = Control[int, str, str]("saw", snowflake, str, str)
