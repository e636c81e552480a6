"""Reads the values that option menus send back."""

from collections.abc import Mapping

from bot.engine.scoring import Length
from bot.model.options import Level, Pace
from bot.text.catalogue import languages
from bot.ui.screens.lobby import SWITCH
from bot.ui.screens.settings import AUTOMATIC

Values = Mapping[str, Mapping[str, object]]
"""For each option's name, its values by the text that stands for them in a control."""

_SWITCH = {text: value for value, text in SWITCH.items()}
_LANGUAGES = {code: code for code in languages()}
_SHARED: Values = {
    "length": {length.value: length for length in Length},
    "pace": {pace.value: pace for pace in Pace},
    "hints": _SWITCH,
}

TABLE_OPTIONS: Values = {
    **_SHARED,
    "level": {level.value: level for level in Level},
    "language": _LANGUAGES,
    "peek": _SWITCH,
}
SERVER_SETTINGS: Values = {
    **_SHARED,
    "language": {**_LANGUAGES, AUTOMATIC: None},
    "threads": {**_SWITCH, AUTOMATIC: None},
}
