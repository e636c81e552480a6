"""Every button and menu option, declared once.

An id is `action:first:second`. Old messages keep theirs, so the spelling is a stored format.
"""

import re
from collections.abc import Callable, Sequence
from typing import Generic, TypeVarTuple, cast

from bot.engine.moves import Move, parse_move
from bot.tables.questions import Question
from bot.text.zones import is_zone

SNOWFLAKE = re.compile("[0-9]{1,19}")

Parts = TypeVarTuple("Parts")
Converter = Callable[[str], object]
"""Reads one part of an id. Raises ValueError for text that no control of ours holds."""


class UnknownControlError(Exception):
    """The id or the value clicked is none that the bot gives out."""


class Control(Generic[*Parts]):
    """One kind of button or option. Call it with its parts to get an id."""

    def __init__(self, action: str, *converters: Converter) -> None:
        self.action = action
        self._converters = converters

    def __call__(self, *parts: *Parts) -> str:
        return control(self.action, *parts)

    def parse(self, texts: Sequence[str]) -> tuple[*Parts]:
        try:
            pairs = zip(self._converters, texts, strict=True)
            return cast(tuple[*Parts], tuple(convert(text) for convert, text in pairs))
        except ValueError:
            raise UnknownControlError from None


def control(action: str, *parts: object) -> str:
    return ":".join((action, *map(str, parts)))


def table_id(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{12}", text):
        raise ValueError("not a table id")
    return text


def number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise ValueError("not a small number")
    return int(text)


def period(text: str) -> str:
    if not re.fullmatch(r"all|daily|20[0-9]{2}-(0[1-9]|1[0-2])", text):
        raise ValueError("not a period")
    return text


def timestamp(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,10}", text):
        raise ValueError("not a time")
    return int(text)


def offset(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,3}", text):
        raise ValueError("not minutes ahead of UTC")
    return int(text)


def zone(text: str) -> str:
    if not is_zone(text):
        raise ValueError("not a time zone")
    return text


def snowflake(text: str) -> int:
    if not SNOWFLAKE.fullmatch(text):
        raise ValueError("not a Discord id")
    return int(text)


MENU = Control[str]("pick", str)
"""A menu of other controls. The router follows the option that was picked."""

JOIN = Control[str]("join", table_id)
START = Control[str]("start", table_id)
START_SOLO = Control[str]("solo", table_id)
ADD_COMPUTER = Control[str]("add-computer", table_id)
REMOVE_COMPUTER = Control[str]("remove-computer", table_id)
SHOW_OPTIONS = Control[str]("options", table_id)
SET_OPTION = Control[str, str, str]("option", table_id, str, str)
REMATCH = Control[str]("rematch", table_id)
NEXT_LEVEL = Control[str]("next-level", table_id)
PLAY = Control[()]("play")
OPEN_IN_THREAD = Control[str]("thread", str)
MAKE_WAY = Control[str, str]("displace", table_id, str)

MY_HAND = Control[str]("hand", table_id)
REFRESH = Control[str]("refresh", table_id)
MOVE = Control[str, int, Move]("move", table_id, number, parse_move)
HINT = Control[str, int]("hint", table_id, number)
MORE = Control[str]("more", table_id)
ROUND_LOG = Control[str]("log", table_id)
BRING_BOARD_DOWN = Control[str]("board", table_id)

ASK_TO_LEAVE = Control[str]("leave", table_id)
ASK_TO_END = Control[str]("end", table_id)
LEAVE = Control[str, Question]("leave-yes", table_id, Question)
END = Control[str, Question]("end-yes", table_id, Question)
ASK_TO_UNSEAT = Control[str, int]("unseat", table_id, snowflake)
UNSEAT = Control[str, int, Question]("unseat-yes", table_id, snowflake, Question)
OLD_LEAVE = Control[str]("quit", table_id)
OLD_END = Control[str]("abort", table_id)
"""These two are on questions that an earlier release asked, and do not say which."""
TAKE_WIN = Control[str]("take-win", table_id)
PLAY_ON = Control[str]("play-on", table_id)
START_CLOCK = Control[str, int]("hand-over", table_id, number)
RESUME = Control[str]("resume", table_id)
PAUSE = Control[str]("pause", table_id)
ASK_TO_AGREE_OFF = Control[str]("agree-off", table_id)
AGREE_OFF = Control[str]("agree-off-yes", table_id)
FORGET_ME = Control[()]("forget")
CANCEL = Control[()]("cancel")

PAST_GAMES = Control[()]("history")
RECORD = Control[str]("record", table_id)
GAME_OF = Control[int, str]("game-of", snowflake, table_id)
"""As RECORD, among the games of the person named."""
PRIVATE_COPY = Control[str, int]("copy", table_id, number)
"""Of that round's score sheet, or with 0 of the standings."""
STEP = Control[str, int, str]("step", table_id, number, str)
REVIEW = Control[str]("review", table_id)
BACK_TO_REVIEW = Control[str]("review-again", table_id)
PUZZLE = Control[str, int]("puzzle", table_id, number)
TRY_MOVE = Control[str, int, Move]("try", table_id, number, parse_move)
LEADERBOARD_PAGE = Control[int]("ranks", number)

RANKS_OF = Control[str, int]("ranks-of", period, number)
POST_RANKS = Control[str]("post-ranks", period)
EXPORT = Control[str]("export", period)

DAILY = Control[()]("daily")
DAILY_RESULT = Control[str]("daily-result", table_id)
SHARE = Control[str]("share", table_id)
CALL_PLAYERS = Control[str]("call", table_id)

ENTER = Control[str]("enter", table_id)
WITHDRAW = Control[str]("withdraw", table_id)
START_TOURNAMENT = Control[str]("begin", table_id)
RESUME_TOURNAMENT = Control[str]("resume-all", table_id)
MY_TABLE = Control[str]("my-table", table_id)
MANAGE = Control[str]("manage", table_id)
ASK_TO_REMOVE = Control[str]("remove", table_id)
REMOVE = Control[str, int]("remove-yes", table_id, snowflake)
ASK_TO_CLOSE = Control[str, str]("close", table_id, table_id)
CLOSE = Control[str, str]("close-yes", table_id, table_id)
ASK_TO_CALL_OFF = Control[str]("call-off", table_id)
CALL_OFF = Control[str]("call-off-yes", table_id)
"""These begin with a tournament's id, which looks like a table's."""

DRAFT_ZONES = Control[str]("draft-zones", table_id)
DRAFT_OFFSET = Control[str, int]("draft-offset", table_id, offset)
DRAFT_ZONE = Control[str, str]("draft-zone", table_id, zone)
DRAFT_HOUR = Control[str, int]("draft-hour", table_id, timestamp)
OPEN_DRAFT = Control[str, int]("draft-open", table_id, timestamp)
"""These begin with the id of a tournament that has been typed, but not yet confirmed."""

RULES = Control[()]("rules")
RULES_PAGE = Control[str]("page", str)
TUTORIAL = Control[()]("tutorial")
TUTORIAL_MOVE = Control[int, Move]("lesson", number, parse_move)

SAW = Control[int, str, str]("saw", snowflake, str, str)
"""It begins with the id of the command that began the checkup."""

PREFERENCES = Control[()]("preferences")
SET_PREFERENCE = Control[str, str]("prefer", str, str)
SETTINGS = Control[()]("settings")
SET_ZONE = Control[str]("zone", zone)
SET_DEFAULT = Control[str, str]("default", str, str)
SET_CHANNELS = Control[()]("channels")
COMMUNITY = Control[()]("community")
SET_NEWS = Control[str, str]("news", str, str)
SET_NEWS_CHANNEL = Control[()]("news-channel")
SET_CALL_ROLE = Control[()]("call-role")
