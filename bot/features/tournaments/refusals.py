"""This feature's refusal codes. The text of each is `refusal-<code>` in the catalogue."""

from enum import StrEnum


class TournamentRefusal(StrEnum):
    """Why a request was turned down."""

    TEXT_CHANNEL = "tournament-text-channel"
    CANNOT_POST = "tournament-lacks"
    NOT_HELD = "not-held"
    NO_TOURNAMENT = "no-tournament"
    TOURNAMENT_HELD = "tournament-held"
    TOURNAMENT_FULL = "tournament-full"
    TOO_MANY_TOURNAMENTS = "too-many-tournaments"
    TOO_FEW_ENTRANTS = "too-few-entrants"
    NOT_JOINED = "not-joined"
    NOT_ENTERED = "not-entered"
    REMOVED = "removed"
    OWN_GAME = "own-game"
    UNREADABLE_TIME = "unreadable-time"
    TIME_OUT_OF_RANGE = "time-out-of-range"
    LAST_GAME = "last-game"
    TIME_PASSED = "time-passed"
    TIME_IS_FIXED = "time-is-fixed"
    NONE_HERE = "no-tournament-here"
    NOTHING_TO_CHANGE = "nothing-to-change"
    LEAGUE_LENGTH = "league-length"
    LEAGUE_DAYS = "league-days"
    NOT_IN_THIS_GAME = "not-in-this-game"
    NO_OPEN_GAME = "no-open-game"
    DRAFT_LAPSED = "draft-lapsed"
