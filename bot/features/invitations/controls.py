"""The buttons and menu options of this feature. Old messages keep their ids for good."""

from bot.discord_io.controls import Control, table_id

CALL_PLAYERS = Control[str]("call", table_id)
