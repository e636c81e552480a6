"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

from discord import ButtonStyle

from bot.discord_io.controls import Control, number, table_id

GAMES = Control[int]("games", number, style=ButtonStyle.primary)
"""The number is the page, counted from 0."""
OPEN = Control[str]("open-game", table_id)
SIT_DOWN = Control[str]("sit-down", table_id, style=ButtonStyle.primary)
NEXT_GAME = Control[str]("next-game", table_id, style=ButtonStyle.primary)
"""The id is that of the game whose panel has the button."""
