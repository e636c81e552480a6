"""This module draws and caches the few hundred sprites that make up the picture of a table."""

from functools import cache

from bot.engine.cards import ALL_CARDS, MAX_PLAYERS, Card
from bot.engine.moves import Arrow
from bot.render import pieces
from bot.render.colours import BACK, CHALK, FELT, FELT_LIGHT, GOLD, INK, PAPER, PLATE, Rgb
from bot.render.sketch import Box, Size, Sketch
from bot.render.sprites import Sprite

ROW_CARD = (60, 76)
PILE_CARD = (92, 120)
DECK_CARD = (76, 100)
SEAT = (226, 118)
FAN_CARDS = 4
"""A hand is drawn with at most this many cards. The number beside it gives its true size."""

Lettering = tuple[int, Rgb, Rgb]
"""A lettering is a font size, a text colour and a background colour."""
SEAT_TOTAL: Lettering = (28, GOLD, PLATE)
LONG_TOTAL: Lettering = (23, GOLD, PLATE)
HAND_SIZE: Lettering = (28, PAPER, PLATE)
DECK_SIZE: Lettering = (42, PAPER, BACK)
PROGRESS: Lettering = (28, PAPER, FELT)


@cache
def face(card: Card, size: Size) -> Sprite:
    sketch = Sketch(size, PLATE)
    pieces.face(sketch, sketch.box, card)
    return Sprite.cut(sketch)


@cache
def face_down(card: Card | None) -> Sprite:
    sketch = Sketch(ROW_CARD, PLATE)
    pieces.face_down(sketch, sketch.box, card)
    return Sprite.cut(sketch)


@cache
def empty_stack() -> Sprite:
    sketch = Sketch(ROW_CARD, PLATE)
    pieces.slot(sketch, sketch.box, PLATE)
    return Sprite.cut(sketch)


@cache
def deck(has_cards: bool) -> Sprite:
    sketch = Sketch((DECK_CARD[0], DECK_CARD[1] + 16), FELT)
    top = sketch.box._replace(y=8, height=DECK_CARD[1])
    if has_cards:
        pieces.deck(sketch, top)
    else:
        pieces.slot(sketch, top, FELT)
        sketch.text(top.at(0.5, 0.5), "0", DECK_SIZE[0], CHALK)
    return Sprite.cut(sketch)


@cache
def fan(cards: int) -> Sprite:
    sketch = Sketch((56, 44), PLATE)
    centre = sketch.box.at(0.5, 0.5)
    if cards:
        pieces.fan(sketch, centre, 32, cards)
    else:
        pieces.slot(sketch, Box.around(centre, (26, 34)), PLATE)
    return Sprite.cut(sketch)


@cache
def arrow(pointing: Arrow | None) -> Sprite:
    sketch = Sketch((104, 124), FELT_LIGHT)
    pieces.arrow(sketch, sketch.box.at(0.5, 0.5), 52, pointing)
    return Sprite.cut(sketch)


@cache
def badge(seat: int, lit: bool) -> Sprite:
    sketch = Sketch((38, 38), PLATE)
    pieces.badge(sketch, sketch.box.at(0.5, 0.5), 19, seat, GOLD if lit else PAPER)
    return Sprite.cut(sketch)


@cache
def seat_frame() -> Sprite:
    sketch = Sketch((SEAT[0] + 6, SEAT[1] + 6), PLATE)
    sketch.rounded(sketch.box, 16, GOLD)
    sketch.rounded(sketch.box.inset(5), 11, PLATE)
    return Sprite.cut(sketch)


@cache
def halo(colour: Rgb) -> Sprite:
    """Return the highlight that lies behind a pile's top card."""
    sketch = Sketch((PILE_CARD[0] + 16, PILE_CARD[1] + 16), FELT_LIGHT)
    sketch.rounded(sketch.box, 20, PLATE)
    sketch.rounded(sketch.box.inset(2), 18, colour)
    return Sprite.cut(sketch)


@cache
def bonus_chip() -> Sprite:
    sketch = Sketch((42, 42), PLATE)
    pieces.chip(sketch, sketch.box.at(0.5, 0.5), 21, "+", GOLD, INK)
    return Sprite.cut(sketch)


@cache
def crown() -> Sprite:
    sketch = Sketch((48, 36), PLATE)
    pieces.crown(sketch, sketch.box.at(0.5, 0.5), 19)
    return Sprite.cut(sketch)


@cache
def flag() -> Sprite:
    sketch = Sketch((44, 48), FELT)
    pieces.flag(sketch, sketch.box.at(0.5, 0.45), 32)
    return Sprite.cut(sketch)


@cache
def glyph(character: str, lettering: Lettering) -> Sprite:
    size, colour, ground = lettering
    sketch = Sketch((size, size + 8), ground)
    sketch.text(sketch.box.at(0.5, 0.5), character, size, colour)
    return Sprite.cut(sketch)


def prepare() -> None:
    """Draw every sprite now, so that later pictures find them in the cache."""
    for card in ALL_CARDS:
        face(card, ROW_CARD)
        face(card, PILE_CARD)
        face_down(card)
    for lettering in (SEAT_TOTAL, LONG_TOTAL, HAND_SIZE, DECK_SIZE, PROGRESS):
        for character in "0123456789/":
            glyph(character, lettering)
    for seat in range(MAX_PLAYERS):
        badge(seat, False)
        badge(seat, True)
    for cards in range(FAN_CARDS + 1):
        fan(cards)
    for pointing in (*Arrow, None):
        arrow(pointing)
    for has_cards in (True, False):
        deck(has_cards)
    for colour in (GOLD, PAPER):
        halo(colour)
    face_down(None)
    for single in (empty_stack, seat_frame, bonus_chip, crown, flag):
        single()
