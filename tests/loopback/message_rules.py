"""What Discord accepts in a message."""

from functools import lru_cache

import regex

from tests.loopback.errors import ViolationError, require, require_length
from tests.loopback.messages import (
    COMPONENTS_V2,
    EPHEMERAL,
    LOADING,
    NO_EMBEDS,
    SILENT,
    Message,
    Part,
    texts,
    walk,
)

LINK_STYLE = 5
FLAGS = NO_EMBEDS | EPHEMERAL | LOADING | SILENT | COMPONENTS_V2
SELECTS = {part for part in Part if part.name.endswith("SELECT")}
MEDIA = {Part.THUMBNAIL, Part.GALLERY, Part.FILE}
BLOCKS = {Part.ROW, Part.SECTION, Part.TEXT, Part.GALLERY, Part.FILE, Part.SEPARATOR}

# Fully qualified: a symbol that is drawn as text by default needs U+FE0F after it.
_PICTURE = r"(?:\p{Emoji_Modifier_Base}\p{Emoji_Modifier}|\p{Emoji_Presentation}|\p{ExtPict}\uFE0F)"
EMOJI = regex.compile(
    rf"(?=\p{{Emoji}}){_PICTURE}(?:\u200D{_PICTURE})*|[0-9#*]\uFE0F\u20E3|\p{{RI}}{{2}}"
)
_MARKUP = r"\*\*.+?\*\*", r"`.+?`", r"<(?:[@#/]|t:|a?:).+?>", r"(?m)^(?:-#|#+|-|>) ", r"\]\(.+?\)"
MARKS = [regex.compile(each) for each in (rf"\p{{RI}}{{2}}|{EMOJI.pattern}", *_MARKUP)]


def check_message(message: Message) -> None:
    require(not message.flags & ~FLAGS, "a flag that a bot cannot set")
    parts = walk(message.components)
    if message.flags & COMPONENTS_V2:
        _check_v2(message, parts)
    else:
        _check_classic(message)
    for part in parts:
        if check := _CHECKS.get(part["type"]):
            check(part)
        if part["type"] in MEDIA:
            _check_media(part, message)
    custom_ids = [part["custom_id"] for part in parts if "custom_id" in part]
    require(len(set(custom_ids)) == len(custom_ids), "a custom_id is used twice")
    require_length("attachments", message.attachments, 10, least=0)


def check_mentions(allowed: dict) -> None:
    for kind in ("users", "roles"):
        both = kind in allowed.get("parse", ()) and allowed.get(kind)
        require(not both, f"allowed_mentions both parses and lists {kind}")


def check_choices(choices: list[dict]) -> None:
    require_length("choices", choices, 25, least=0)
    for choice in choices:
        for name in (choice["name"], *(choice.get("name_localizations") or {}).values()):
            require_length("choice name", name, 100)
        require_length("choice value", str(choice["value"]), 100, least=0)


def _check_v2(message: Message, parts: list[dict]) -> None:
    require(not message.content and not message.embeds, "content or embeds in a V2 message")
    require_length("components", parts, 40)
    _check_types("a message", message.components, BLOCKS | {Part.CONTAINER})
    require_length("characters of text", "".join(texts(parts)), 4000, least=0)
    check_texts([part["content"] for part in parts if part["type"] == Part.TEXT])


def check_texts(blocks: list[str]) -> None:
    size = sum(len(block.encode()) + 12 for block in blocks)
    require(size <= 10_170, f"{size} bytes of text, to which Discord answers 500")
    for block in blocks:
        _check_marks(block)


def check_content(content: str) -> None:
    require(len(content.encode("utf-16-le")) <= 2 * 2000, "content of over 2,000 characters")
    _check_marks(content)


def _check_marks(text: str) -> None:
    """Discord accepts a text with 200 pieces of markup, but its clients cut it off there."""
    # Each piece has one of these characters. Counting them first keeps the benchmark quick.
    not_ascii = len(text) - len(text.encode("ascii", "ignore"))
    if not_ascii + sum(map(text.count, "<*`]\n")) + 1 >= 200:
        text = regex.sub(r"\\.", "", text)
        count = sum(len(kind.findall(text)) for kind in MARKS)
        require(count < 200, f"a text with {count} marks")


def _check_classic(message: Message) -> None:
    body = message.content or message.embeds or message.components or message.attachments
    require(body or message.flags & LOADING, "an empty message")
    check_content(message.content or "")
    require_length("rows", message.components, 5, least=0)
    _check_types("a message without the V2 flag", message.components, {Part.ROW})


def _check_types(where: str, parts: list[dict], allowed: set[Part]) -> None:
    for part in parts:
        if part["type"] not in allowed:
            raise ViolationError(f"{where} cannot hold a component of type {part['type']}")


def _check_container(container: dict) -> None:
    require_length("components in a container", container["components"], 39)
    _check_types("a container", container["components"], BLOCKS)


def _check_section(section: dict) -> None:
    require_length("texts in a section", section["components"], 3)
    _check_types("a section", section["components"], {Part.TEXT})
    _check_types("an accessory", [section["accessory"]], {Part.BUTTON, Part.THUMBNAIL})


def _check_row(row: dict) -> None:
    items = row["components"]
    require_length("components in a row", items, 5)
    if len(items) > 1 or items[0]["type"] not in SELECTS:
        _check_types("a row of buttons", items, {Part.BUTTON})


def _check_button(button: dict) -> None:
    require(button.get("label") or button.get("emoji"), "a button with no label or emoji")
    require_length("button label", button.get("label"), 80, least=0)
    _check_emoji(button)
    if button["style"] == LINK_STYLE:
        require_length("button url", button.get("url"), 512)
    else:
        require_length("custom_id", button.get("custom_id"), 100)


def _check_select(select: dict) -> None:
    options = select.get("options")
    require_length("custom_id", select.get("custom_id"), 100)
    require_length("placeholder", select.get("placeholder"), 150, least=0)
    require_length("options", options, 25)
    require(len({each["value"] for each in options}) == len(options), "a value is used twice")
    most = select.get("max_values", 1)
    require(most <= len(options), "max_values is more than the options")
    require(sum(bool(each.get("default")) for each in options) <= most, "too many defaults")
    for option in options:
        require_length("option label", option["label"], 100)
        require_length("option value", option["value"], 100)
        require_length("option description", option.get("description"), 100, least=0)
        _check_emoji(option)


def _check_emoji(item: dict) -> None:
    if (emoji := item.get("emoji")) and not emoji.get("id"):
        require(_is_emoji(emoji["name"]), f"{emoji['name']!a} is no fully qualified emoji")


@lru_cache(maxsize=256)
def _is_emoji(text: str) -> bool:
    return bool(EMOJI.fullmatch(text))


def _check_media(part: dict, message: Message) -> None:
    for item in part.get("items", [part]):
        url = (item.get("media") or item["file"])["url"]
        name = url.removeprefix("attachment://")
        require(name == url or name in message.files, f"{url} refers to no attachment")


_CHECKS = {
    Part.CONTAINER: _check_container,
    Part.SECTION: _check_section,
    Part.ROW: _check_row,
    Part.BUTTON: _check_button,
    Part.SELECT: _check_select,
    Part.TEXT: lambda text: require_length("text", text["content"].strip(), 4000),
    Part.GALLERY: lambda gallery: require_length("gallery items", gallery["items"], 10),
}
