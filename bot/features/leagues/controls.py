"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

from discord import ButtonStyle

from bot.discord_io.controls import Control, matching, number, table_id

switch = matching("True|False", "True".__eq__)

PLAY = Control[str, int]("league-game", table_id, number, style=ButtonStyle.primary)
PAGE = Control[str, int]("league-page", table_id, number)
RESULT = Control[str, int]("league-result", table_id, number)
"""The number is that of a game, as for PLAY."""
LAST_GAME = Control[str]("league-last", table_id)
NEXT_LEAGUE = Control[str]("league-next", table_id)
REPEAT = Control[str, bool]("league-repeat", table_id, switch)
