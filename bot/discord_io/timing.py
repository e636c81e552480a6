"""Every pause that the bot makes on purpose, in seconds."""

from msgspec import Struct


class Timing(Struct, frozen=True):
    """The bot's pauses. The defaults suit the real Discord."""

    computer_pause: float = 1.5
    """Before each move of a computer, so that people can follow."""
    defer_after: float = 1.5
    """An answer is due in 3 s, and the interaction has spent some of that on its way here."""
    between_calls: float = 1 / 44
    """Discord allows a bot token 50 calls a second."""
    board_rest: float = 1.4
    """A channel takes about 5 edits in 5 s, and posts and pings need a share."""
    old_board_rest: float = 2.1
    """A message over an hour old takes about 3 edits in 6 s."""
    panel_rest: float = 0.5
    """Before a waiting player's panel is edited. A token takes about 5 calls in 2 s."""
    first_retry: float = 0.25
    bookkeeping: float = 1.0
    heartbeat: float = 6.0
    """Between looks at the link and the disk. An outage is dated from the last good one."""
    sweep: float = 300.0
    """Between looks for anything that failures have left behind."""
    run_of_clicks: float = 2.5
    """Instead of `panel_rest` in the middle of a rival's turn, so that the turn is one edit."""


NO_PAUSES = Timing(
    computer_pause=0,
    between_calls=0,
    board_rest=0,
    old_board_rest=0,
    panel_rest=0,
    run_of_clicks=0,
    first_retry=0,
    bookkeeping=0,
    heartbeat=6 * 3600,
    sweep=6 * 3600,
)
"""For a simulated Discord, which has no rate limits and waits out every pause."""
