"""The buttons and menu options of a table, each declared once.

An id is `action:first:second`. Old messages keep theirs, so the spelling is a stored format.
"""

from discord import ButtonStyle

from bot.discord_io.controls import Control, number, snowflake, table_id
from bot.engine.moves import Move, parse_move

JOIN = Control[str]("join", table_id, style=ButtonStyle.primary)
START = Control[str]("start", table_id, style=ButtonStyle.success)
START_SOLO = Control[str]("solo", table_id, style=ButtonStyle.primary)
ADD_COMPUTER = Control[str]("add-computer", table_id)
REMOVE_COMPUTER = Control[str]("remove-computer", table_id)
SHOW_OPTIONS = Control[str]("options", table_id)
SET_OPTION = Control[str, str, str]("option", table_id, str, str)
REMATCH = Control[str]("rematch", table_id, style=ButtonStyle.primary)
NEXT_LEVEL = Control[str]("next-level", table_id)
DECLINE = Control[str]("decline", table_id)
UNINVITE = Control[str, int]("uninvite", table_id, snowflake)
"""The number is the invited person's id, or 0 for everyone whom the presser has invited."""
BLOCK = Control[str]("block", table_id)
"""The id is that of the lobby or the challenge to which the presser was invited."""
CALL_PLAYERS = Control[str]("call", table_id)
PLAY = Control[()]("play", style=ButtonStyle.primary)
OPEN_IN_THREAD = Control[str]("thread", str, style=ButtonStyle.primary)
MAKE_WAY = Control[str, str]("displace", table_id, str)

MY_HAND = Control[str]("hand", table_id, style=ButtonStyle.primary)
REFRESH = Control[str]("refresh", table_id)
MOVE = Control[str, int, Move]("move", table_id, number, parse_move)
NEXT_ROUND = Control[str, int]("next-round", table_id, number, style=ButtonStyle.primary)
"""The number is the round whose scores have been read."""
HINT = Control[str, int]("hint", table_id, number)
MORE = Control[str]("more", table_id)
ROUND_LOG = Control[str]("log", table_id)
BRING_BOARD_DOWN = Control[str]("board", table_id)

LEAVE = Control[str]("leave", table_id)
END = Control[str]("end", table_id)
UNSEAT = Control[str, int]("unseat", table_id, snowflake)
TAKE_WIN = Control[str]("take-win", table_id, style=ButtonStyle.success)
PLAY_ON = Control[str]("play-on", table_id)
START_CLOCK = Control[str, int]("hand-over", table_id, number)
RESUME = Control[str]("resume", table_id, style=ButtonStyle.success)
PAUSE = Control[str]("pause", table_id)
AGREE_OFF = Control[str]("agree-off", table_id)
TURN_A_DAY = Control[str]("turn-a-day", table_id)
ACCEPT_PROPOSAL = Control[str, int]("accept-offer", table_id, number)
DROP_PROPOSAL = Control[str, int]("drop-offer", table_id, number)
"""This withdraws the proposal for someone who has agreed to it, and otherwise declines it."""
CANCEL = Control[()]("cancel")

PRIVATE_COPY = Control[str, int]("copy", table_id, number)
"""The number is the round whose score sheet is wanted, or 0 for the standings."""
