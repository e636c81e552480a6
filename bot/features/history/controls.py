"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

from discord import ButtonStyle

from bot.ai.coach import Slip
from bot.discord_io.controls import Control, number, snowflake, table_id
from bot.engine.moves import Move, parse_move

PAST_GAMES = Control[()]("history")
RECORD = Control[str]("record", table_id)
GAME_OF = Control[int, str]("game-of", snowflake, table_id)
"""This opens a game as RECORD does, but lists the given person's games beside it."""
STEP = Control[str, int, str]("step", table_id, number, str, style=ButtonStyle.primary)
REVIEW = Control[str]("review", table_id)
BACK_TO_REVIEW = Control[str]("review-again", table_id)
PUZZLE = Control[str, int]("puzzle", table_id, number)
TRY_MOVE = Control[str, int, Move]("try", table_id, number, parse_move)
PRACTISE = Control[str, Slip]("practise", table_id, Slip)
"""This opens a game's costliest move of one kind as a puzzle."""
COMPARE_GAME = Control[str]("compare-game", table_id)
COMPARE_OTHER = Control[str, int]("compare-other", table_id, number)
"""These two name any attempt at a set. The number picks another of that set's attempts."""
