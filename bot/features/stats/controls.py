"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

from datetime import date

from bot.discord_io.controls import Control, matching, number

period = matching("all|daily|20[0-9]{2}-(0[1-9]|1[0-2])")


RANKS_OF = Control[str, int]("ranks-of", period, number)
POST_DAY = Control[date]("post-day", matching("20[0-9-]{8}", date.fromisoformat))
POST_RANKS = Control[str]("post-ranks", period)
EXPORT = Control[str]("export", period)
