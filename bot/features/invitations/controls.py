"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

from bot.discord_io.controls import Control, table_id

CALL_PLAYERS = Control[str]("call", table_id)
