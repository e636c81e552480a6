"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

from discord import ButtonStyle

from bot.discord_io.controls import Control, number, table_id

PLAY = Control[str]("challenge", table_id, style=ButtonStyle.primary)
"""This is on every version of a challenge's message, and leads to Compare once it has closed."""
COMPARE = Control[str]("compare", table_id, style=ButtonStyle.primary)
COMPARE_WITH = Control[str, int]("compare-with", table_id, number)
REMATCH = Control[str]("challenge-again", table_id)
DECLINE = Control[str]("decline-duel", table_id)
WITHDRAW = Control[str]("withdraw-challenge", table_id)
"""For a moderator who is not in the challenge, this takes it down."""
