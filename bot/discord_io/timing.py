"""Every pause that the bot makes on purpose, in seconds."""

from msgspec import Struct


class Timing(Struct, frozen=True):
    """The bot's pauses. The defaults suit the real Discord."""

    computer_pause: float = 0
    """A computer waits this long before each move. With no pause, it replies with the answer."""
    defer_after: float = 1.5
    """A slow answer is deferred after this long. It is due in 3 s, less the time in transit."""
    between_calls: float = 1 / 46
    """Discord allows a bot token 50 calls a second."""
    between_direct_messages: float = 1.0
    """Discord limits or blocks a bot that sends many direct messages quickly."""
    board_rest: float = 1.4
    """A board rests this long, as a channel takes about 5 edits in 5 s and pings need a share."""
    old_board_rest: float = 2.1
    """A board over an hour old rests this long, because it takes only about 3 edits in 6 s."""
    panel_rest: float = 0.5
    """A waiting player's panel is edited after this long. A token takes about 5 calls in 2 s."""
    between_waiting_panels: float = 1 / 30
    """All tables share this pace for showing moves to players who are not on turn."""
    first_retry: float = 0.25
    gateway_lag: float = 2.0
    """An event may arrive this long after a call has already met its effect."""
    bookkeeping: float = 1.0
    heartbeat: float = 6.0
    """The gateway and disk are checked this often. An outage dates from the last good check."""
    sweep: float = 300.0
    """The bot looks this often for anything that failures have left behind."""
    rivals_turn: float = 20.0
    """Waiting players see a rival's turn as one edit, when it ends or has taken this long."""


NO_PAUSES = Timing(
    between_calls=0,
    between_direct_messages=0,
    board_rest=0,
    old_board_rest=0,
    panel_rest=0,
    between_waiting_panels=0,
    rivals_turn=0,
    first_retry=0,
    gateway_lag=0,
    bookkeeping=0,
    heartbeat=6 * 3600,
    sweep=6 * 3600,
)
"""This timing suits a simulated Discord, which has no rate limits and waits out every pause."""
