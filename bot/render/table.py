"""This module draws the picture of a table. Positions are the centres of things, in pixels."""

from functools import cache

from PIL.Image import Image

from bot.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from bot.engine.moves import Play, Side
from bot.engine.state import Phase
from bot.engine.view import StackView, View
from bot.render import kit, pieces
from bot.render.colours import FELT, FELT_LIGHT, GOLD, PAPER, PLATE
from bot.render.sketch import Box, Sketch, encode
from bot.render.sprites import in_palette

WIDTH = 720
"""The picture is twice as wide as a phone's screen, so that it looks sharp there."""
MIDDLE = WIDTH // 2
RAIL = 14
PILES_HEIGHT = 156
SEAT_HEIGHT = kit.SEAT[1]
SEATS_IN_A_LINE = 3


def draw_table(view: View) -> bytes:
    """Draw the public view as a PNG, whose dimensions depend only on the number of players."""
    return as_png(lay_out_table(view))


def as_png(picture: Image) -> bytes:
    return encode(picture, effort=2)


def lay_out_table(view: View) -> Image:
    """Paste the sprites. This is quick, unless a thread must win Python's lock back for each."""
    if view.seat is not None:
        raise ValueError("the table is drawn from the public view: a seat's view may hold secrets")
    players = len(view.seats)
    picture = _bare_table(players).copy()
    y = _piles_y(players)
    _draw_deck(picture, view.deck_size, 84, y)
    _draw_pile(picture, view, Side.LEFT, y)
    kit.arrow(view.arrow).stamp(picture, MIDDLE, y)
    _draw_pile(picture, view, Side.RIGHT, y)
    _draw_progress(picture, view, WIDTH - 84, y)
    for seat, place in enumerate(_seat_places(players)):
        _draw_seat(picture, view, seat, *place)
    return picture


def warm_up() -> None:
    """Draw the sprites now, so that the first pictures are as quick as the later ones."""
    kit.prepare()
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        # Pillow loads its PNG writer on the first save.
        encode(_bare_table(players), effort=0)


def _piles_y(players: int) -> int:
    return RAIL + (SEAT_HEIGHT if players > SEATS_IN_A_LINE else 0) + PILES_HEIGHT // 2


def _seat_places(players: int) -> list[tuple[int, int]]:
    """Place up to three seats in a line below the piles, and more seats clockwise around them."""
    reach = (PILES_HEIGHT + SEAT_HEIGHT) // 2
    above, below = _piles_y(players) - reach, _piles_y(players) + reach
    if players <= SEATS_IN_A_LINE:
        return _line(players, below)
    return _line((players + 1) // 2, above) + _line(players // 2, below)[::-1]


def _line(seats: int, y: int) -> list[tuple[int, int]]:
    gap = 232 if seats == SEATS_IN_A_LINE else 264
    return [(MIDDLE + gap * (2 * index + 1 - seats) // 2, y) for index in range(seats)]


@cache
def _bare_table(players: int) -> Image:
    y = _piles_y(players)
    sketch = Sketch((WIDTH, y + PILES_HEIGHT // 2 + SEAT_HEIGHT + RAIL), FELT)
    pieces.felt(sketch)
    sketch.rounded(Box.around((MIDDLE, y), (428, PILES_HEIGHT - 14)), 36, FELT_LIGHT)
    for place in _seat_places(players):
        sketch.rounded(Box.around(place, kit.SEAT), 13, PLATE)
    return in_palette(sketch)


def _draw_deck(picture: Image, size: int, x: int, y: int) -> None:
    kit.deck(size > 0).stamp(picture, x, y)
    if size:
        _write(picture, str(size), kit.DECK_SIZE, x, y)


def _draw_pile(picture: Image, view: View, side: Side, y: int) -> None:
    pile, outwards = (view.left, -1) if side is Side.LEFT else (view.right, 1)
    x = MIDDLE + outwards * 116
    if len(pile) > 1:
        kit.face(pile[-2], kit.PILE_CARD).stamp(picture, x + outwards * 20, y)
    player = _last_player(view, side)
    in_bonus = view.phase is Phase.BONUS and view.bonus_side is side
    if player is not None or in_bonus:
        kit.halo(GOLD if in_bonus else PAPER).stamp(picture, x, y)
    kit.face(pile[-1], kit.PILE_CARD).stamp(picture, x, y)
    if player is not None:
        kit.badge(player, False).stamp(picture, x + outwards * 54, y + 46)
    if in_bonus:
        kit.bonus_chip().stamp(picture, x + outwards * 54, y - 46)


def _last_player(view: View, side: Side) -> int | None:
    """Return the seat that played the round's latest card, or None if it is not on this pile."""
    for step in reversed(view.log):
        if isinstance(step.move, Play):
            return step.seat if step.move.side is side else None
    return None


def _draw_progress(picture: Image, view: View, x: int, y: int) -> None:
    """Draw the round number, or the highest total, out of the target that ends the game."""
    highest = max(seat.total for seat in view.seats)
    reached = view.round_number if view.length.counts_rounds else highest
    kit.flag().stamp(picture, x, y - 20)
    _write(picture, f"{reached}/{view.length.target}", kit.PROGRESS, x, y + 24)


def _draw_seat(picture: Image, view: View, seat: int, x: int, y: int) -> None:
    shown = view.seats[seat]
    won = seat in view.winners
    lit = won if view.winners else view.phase is not Phase.OVER and seat == view.turn
    if lit:
        kit.seat_frame().stamp(picture, x, y)
    kit.badge(seat, lit).stamp(picture, x - 87, y - 22)
    if won:
        kit.crown().stamp(picture, x - 87, y - 53)
    lettering = kit.SEAT_TOTAL if shown.total < 100 else kit.LONG_TOTAL
    _write(picture, str(shown.total), lettering, x - 42, y - 22)
    kit.fan(min(shown.hand_size, kit.FAN_CARDS)).stamp(picture, x - 82, y + 28)
    _write(picture, str(shown.hand_size), kit.HAND_SIZE, x - 38, y + 28)
    for index, stack in enumerate(shown.row):
        _draw_stack(picture, stack, x + 13 + 63 * index, y)


def _draw_stack(picture: Image, stack: StackView, x: int, y: int) -> None:
    overlap = 15 if stack.size == 2 else 0
    if stack.has_down:
        kit.face_down(stack.down).stamp(picture, x, y - overlap)
    if stack.up:
        kit.face(stack.up, kit.ROW_CARD).stamp(picture, x, y + overlap)
    if not stack.size:
        kit.empty_stack().stamp(picture, x, y)


def _write(picture: Image, text: str, lettering: kit.Lettering, x: int, y: int) -> None:
    advance = round(lettering[0] * 0.57)
    left = x - advance * (len(text) - 1) // 2
    for index, character in enumerate(text):
        kit.glyph(character, lettering).stamp(picture, left + advance * index, y)
