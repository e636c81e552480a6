"""The buttons and menu options of this feature. Old messages keep their ids for good."""

from bot.discord_io.controls import Control, number
from bot.engine.moves import Move, parse_move

RULES = Control[()]("rules")
RULES_PAGE = Control[str]("page", str)
TUTORIAL = Control[()]("tutorial")
TUTORIAL_MOVE = Control[int, Move]("lesson", number, parse_move)
