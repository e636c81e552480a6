"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

import re
from datetime import date

from bot.discord_io.controls import Control, number
from bot.features.daily.exports import day


def period(text: str) -> str:
    """Read `all`, `daily`, a month, or a week as the date of its Monday."""
    return text if re.fullmatch("all|daily|20[0-9]{2}-(0[1-9]|1[0-2])", text) else str(day(text))


RANKS_OF = Control[str, int]("ranks-of", period, number)
POST_DAY = Control[date]("post-day", day)
POST_RANKS = Control[str]("post-ranks", period)
EXPORT = Control[str]("export", period)
