"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

from bot.discord_io.controls import Control, number
from bot.engine.moves import Move, parse_move

RULES = Control[()]("rules")
RULES_PAGE = Control[str]("page", str)
TUTORIAL = Control[()]("tutorial")
TUTORIAL_MOVE = Control[int, Move]("lesson", number, parse_move)
