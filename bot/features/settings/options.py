"""What a server and a person can choose."""

from bot.discord_io.options import SWITCH, Option
from bot.table_ui.options import HINTS, LANGUAGE, LENGTH, PACE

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
)
OF_A_COMMUNITY = (Option("mornings", SWITCH), Option("champions", SWITCH))
