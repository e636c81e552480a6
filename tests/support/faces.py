"""Reads card faces back as the symbols that they stand for, from their names alone."""

import re

from bot.engine.cards import parse_card
from bot.engine.moves import Arrow
from bot.infra.text.symbols import arrow_text, card_text, face_down_text

EMOJI = re.compile(r"<:(\w+):\d+>")


def symbols_of(name):
    match name.split("_")[:-1]:
        case ["back"]:
            return face_down_text(None)
        case ["arrow", direction]:
            return arrow_text(None if direction == "unset" else Arrow(direction))
        case [card, "down"]:
            return face_down_text(parse_card(card))
        case [card]:
            return card_text(parse_card(card))
    raise ValueError(f"{name} is no card face")


def in_symbols(text):
    return EMOJI.sub(lambda found: symbols_of(found[1]), text)


def label_of(control):
    """Of a button or an option, with its face in front."""
    emoji = control.get("emoji") or {}
    face = symbols_of(emoji["name"]) if emoji.get("id") else ""
    return " ".join(filter(None, (face, control.get("label"))))
