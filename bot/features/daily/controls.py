"""The buttons and menu options of this feature. Old messages keep their ids for good."""

from bot.discord_io.controls import Control, table_id

DAILY = Control[()]("daily")
DAILY_RESULT = Control[str]("daily-result", table_id)
SHARE = Control[str]("share", table_id)
