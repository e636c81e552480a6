"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

import re

from bot.discord_io.controls import Control, number


def period(text: str) -> str:
    if not re.fullmatch(r"all|daily|20[0-9]{2}-(0[1-9]|1[0-2])", text):
        raise ValueError("not a period")
    return text


RANKS_OF = Control[str, int]("ranks-of", period, number)
POST_RANKS = Control[str]("post-ranks", period)
EXPORT = Control[str]("export", period)
