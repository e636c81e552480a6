"""A message as a user sees it at one moment."""

import re
from enum import IntEnum
from typing import NamedTuple

from msgspec import Struct

from tests.loopback.world import Channel, User
from tests.support.faces import in_symbols, label_of

NO_EMBEDS = 1 << 2
EPHEMERAL = 1 << 6
LOADING = 1 << 7
SILENT = 1 << 12
COMPONENTS_V2 = 1 << 15
MENTION = re.compile(r"<@!?(?P<users>\d+)>|<@&(?P<roles>\d+)>|@(?P<everyone>everyone|here)")


class Part(IntEnum):
    ROW = 1
    BUTTON = 2
    SELECT = 3
    USER_SELECT = 5
    ROLE_SELECT = 6
    MENTIONABLE_SELECT = 7
    CHANNEL_SELECT = 8
    SECTION = 9
    TEXT = 10
    THUMBNAIL = 11
    GALLERY = 12
    FILE = 13
    SEPARATOR = 14
    CONTAINER = 17


class Attachment(NamedTuple):
    id: int
    filename: str
    data: bytes


class Control(NamedTuple):
    """A button, or one option of a select."""

    key: str
    """The button's custom_id, or the option's value."""
    label: str
    select: str | None = None
    """The custom_id of the select that holds the option."""


class Message(Struct, frozen=True):
    """An edit makes a new copy, so a copy that you keep goes stale as on a slow phone."""

    id: int
    channel: Channel
    author: User
    created_at: str
    owner: User | None = None
    """Who alone sees it, if it is ephemeral."""
    content: str = ""
    components: list[dict] = []
    embeds: list[dict] = []
    attachments: tuple[Attachment, ...] = ()
    flags: int = 0
    pings: frozenset[int | str] = frozenset()
    """Whom it notified when it was sent: user ids, role ids and "everyone". Edits add nobody."""
    revision: int = 0
    edited_at: str | None = None
    extras: dict = {}
    """Keys of the payload that never change, such as the nonce."""

    @property
    def is_silent(self) -> bool:
        """Its mentions show as unread, but come without a push or a sound."""
        return bool(self.flags & SILENT)

    @property
    def files(self) -> dict[str, bytes]:
        return {each.filename: each.data for each in self.attachments}

    @property
    def text(self) -> str:
        """All that can be read, labels and options included. Card faces read as their symbols."""
        parts = walk(self.components)
        options = [option for part in parts for option in part.get("options", ())]
        faces = [label_of(each) for each in (*parts, *options) if each.get("emoji")]
        return in_symbols("\n".join(filter(None, [self.content, *texts(parts), *faces])))

    @property
    def controls(self) -> list[Control]:
        """What can be clicked or chosen: neither links nor anything disabled."""
        parts = [part for part in walk(self.components) if "custom_id" in part]
        return [each for part in parts if not part.get("disabled") for each in _controls(part)]

    @property
    def moves(self) -> dict[str, Control]:
        """The moves on offer, by their notation."""
        offered = (control for control in self.controls if control.key.startswith("move:"))
        return {control.key.split(":", 3)[3]: control for control in offered}

    @property
    def prose(self) -> str:
        """The text in which mentions work."""
        parts = (part["content"] for part in walk(self.components) if part["type"] == Part.TEXT)
        return in_symbols("\n".join((self.content, *parts)))

    def looks_like(self, other: "Message") -> bool:
        return all(
            getattr(self, name) == getattr(other, name)
            for name in ("components", "content", "embeds", "files", "flags")
        )

    def payload(self) -> dict:
        return {
            "id": str(self.id),
            "type": 0,
            "channel_id": str(self.channel.id),
            "author": self.author.payload(),
            # Without the privileged intent, the bot is not told what people write.
            "content": self.content if self.author.bot else "",
            "components": self.components,
            "embeds": self.embeds,
            "attachments": [_describe(each) for each in self.attachments],
            "flags": self.flags,
            "timestamp": self.created_at,
            "edited_timestamp": self.edited_at,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": "everyone" in self.pings,
            "pinned": False,
            "tts": False,
            **self.extras,
        }


def walk(components: list[dict]) -> list[dict]:
    parts = []
    for part in components:
        parts.append(part)
        if "components" in part:
            parts += walk(part["components"])
            if "accessory" in part:
                parts.append(part["accessory"])
    return parts


def texts(parts: list[dict]) -> list[str]:
    lines = []
    for part in parts:
        lines.append(part.get("content") or part.get("label") or part.get("placeholder") or "")
        for option in part.get("options", ()):
            lines += option["label"], option.get("description") or ""
    return lines


def pinged(prose: str, allowed: dict) -> frozenset[int | str]:
    found: set[int | str] = set()
    for mention in MENTION.finditer(prose):
        kind = mention.lastgroup
        if kind in allowed.get("parse", ()) or mention[kind] in map(str, allowed.get(kind, ())):
            found.add("everyone" if kind == "everyone" else int(mention[kind]))
    return frozenset(found)


def _controls(part: dict) -> list[Control]:
    if part["type"] == Part.BUTTON:
        return [Control(part["custom_id"], label_of(part))]
    options = part.get("options", ())
    return [Control(option["value"], label_of(option), part["custom_id"]) for option in options]


def _describe(attachment: Attachment) -> dict:
    url = f"attachment://{attachment.filename}"
    return {
        "id": str(attachment.id),
        "filename": attachment.filename,
        "size": len(attachment.data),
        "url": url,
        "proxy_url": url,
    }
