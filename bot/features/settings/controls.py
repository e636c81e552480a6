"""This feature's buttons and menu options. Never change an id, as old messages still carry it."""

from bot.discord_io.controls import Control, snowflake
from bot.discord_io.options import SWITCH, Option
from bot.features.settings.zones import is_zone
from bot.table_ui.options import HINTS, LANGUAGE, LENGTH, PACE


def zone(text: str) -> str:
    if not is_zone(text):
        raise ValueError("not a time zone")
    return text


PREFERENCES = Control[()]("preferences")
SET_PREFERENCE = Control[str, str]("prefer", str, str)
UNBLOCK = Control[int]("unblock", snowflake)
SETTINGS = Control[()]("settings")
SET_ZONE = Control[str]("zone", zone)
SET_DEFAULT = Control[str, str]("default", str, str)
SET_CHANNELS = Control[()]("channels")
COMMUNITY = Control[()]("community")
SET_NEWS = Control[str, str]("news", str, str)
SET_NEWS_CHANNEL = Control[()]("news-channel")
MORNINGS_HERE = Control[()]("mornings-here")
SET_CALL_ROLE = Control[()]("call-role")


OF_A_SERVER = (
    LENGTH,
    PACE,
    Option("language", {"auto": None, **LANGUAGE.values}),
    HINTS,
    Option("threads", {"auto": None, **SWITCH}),
)
OF_A_PERSON = (
    Option("faces", {"yes": True, "no": False}),
    Option("language", {"discord": None, **LANGUAGE.values}),
    Option("invitations", SWITCH),
    Option("direct", {"no": False, "yes": True}),
    Option("streak", {"no": False, "yes": True}),
)
OF_A_COMMUNITY = (Option("mornings", SWITCH), Option("champions", SWITCH))
