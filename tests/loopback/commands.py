"""Slash commands: what Discord lets a bot register, and lets a user type."""

import regex
from discord import AppCommandOptionType as OptionType
from discord import Locale

from tests.loopback.errors import require, require_length
from tests.loopback.message_rules import check_choices
from tests.loopback.world import Channel, User

NAME = regex.compile(r"[-_\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]{1,32}")
USER_MENU = 2
LOCALES = {locale.value for locale in Locale}


def check_commands(commands: list[dict]) -> None:
    require_length("commands", commands, 100, least=0)
    _check_siblings(commands)


def _check_siblings(siblings: list[dict]) -> None:
    for each in siblings:
        _check(each)
    translations = [each.get("name_localizations") or {} for each in siblings]
    for locale in {None}.union(*translations):
        pairs = zip(siblings, translations, strict=True)
        names = [translated.get(locale, each["name"]) for each, translated in pairs]
        require(len(set(names)) == len(names), f"a name is used twice among {names}")


def _check(item: dict) -> None:
    """Commands and their options obey the same rules. A member's menu has names of any kind."""
    if item.get("type") == USER_MENU and "contexts" in item:
        for name in _wordings(item, "name"):
            require_length("name in a menu", name, 32)
        require(not item.get("description"), "a description in a menu")
        return
    for name in _wordings(item, "name"):
        require(NAME.fullmatch(name) and name == name.lower(), f"{name!r} is no valid name")
    for description in _wordings(item, "description"):
        require_length(f"description of {item['name']}", description, 100)
    check_choices(item.get("choices") or [])
    require(not (item.get("choices") and item.get("autocomplete")), "choices with autocomplete")
    options = item.get("options") or []
    require_length(f"options of {item['name']}", options, 25, least=0)
    required = [bool(option.get("required")) for option in options]
    require(required == sorted(required, reverse=True), "a required option after an optional one")
    _check_siblings(options)


def _wordings(item: dict, key: str) -> list[str]:
    translations = item.get(f"{key}_localizations") or {}
    require(translations.keys() <= LOCALES, f"an unknown locale among {list(translations)}")
    return [item.get(key, ""), *translations.values()]


def invocation(
    commands: list[dict], name: str, values: dict, channel: Channel, focused: str | None = None
) -> dict:
    """The `data` of the interaction for `/name`, where a subcommand follows a space."""
    first, *subcommands = name.split()
    command = _find(commands, first)
    data = {"id": command["id"], "name": first, "type": 1}
    inner = data
    for word in subcommands:
        command = _find(command.get("options", ()), word)
        inner["options"] = [{"name": word, "type": command["type"]}]
        inner = inner["options"][0]
    declared = command.get("options", ())
    missing = {each["name"] for each in declared if each.get("required")} - values.keys()
    if missing and not focused:
        raise ValueError(f"/{name} needs {sorted(missing)}")
    inner["options"] = [_fill(_find(declared, key), values[key], key == focused) for key in values]
    if users := [value for value in values.values() if isinstance(value, User)]:
        data["resolved"] = {
            "users": {str(user.id): user.payload() for user in users},
            "members": {str(user.id): user.member(channel) for user in users},
        }
    return data


def _find(items: list[dict], name: str) -> dict:
    for item in items:
        if item["name"] == name:
            return item
    raise ValueError(f"the bot has registered {[item['name'] for item in items]}, not {name!r}")


def _fill(option: dict, value, focused: bool) -> dict:
    choices = [choice["value"] for choice in option.get("choices") or ()]
    if choices and value not in choices:
        raise ValueError(f"{option['name']} takes one of {choices}, not {value!r}")
    if option["type"] == OptionType.user.value:
        value = str(value.id)
    return {"name": option["name"], "type": option["type"], "value": value, "focused": focused}
