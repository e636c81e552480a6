"""The buttons and menu options of this feature. Old messages keep their ids for good."""

from bot.discord_io.controls import Control, snowflake

SAW = Control[int, str, str]("saw", snowflake, str, str)
