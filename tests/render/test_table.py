from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from bot.engine.cards import ALL_CARDS, Card, Colour, parse_card, parse_cards
from bot.engine.moves import Arrow, Draw, Side, parse_move
from bot.engine.scoring import Length
from bot.engine.secrecy import view_of
from bot.engine.state import Phase, Step
from bot.engine.view import SeatView, StackView
from bot.render import kit
from bot.render.table import draw_table, warm_up
from tests.support.games import random_positions

R8, G2 = parse_cards("R8 G2")
SEAT = SeatView(hand_size=4, row=(StackView(R8, True, None),) * 2, total=12)
TABLE = replace(
    view_of(next(random_positions(0, players=6)), None),
    seats=(SEAT,) * 6,
    left=parse_cards("B3 B5"),
    right=parse_cards("Y7"),
    deck_size=9,
    arrow=Arrow.UP,
    turn=0,
    phase=Phase.TURN,
)


def public_views(players):
    views = [view_of(game, None) for game in random_positions(players, players)]
    return [*views[::4], views[-1]]


def with_seat(seat, **changes):
    seats = list(TABLE.seats)
    seats[seat] = replace(SEAT, **changes)
    return replace(TABLE, seats=tuple(seats))


def with_stack(*stack):
    return with_seat(3, row=(SEAT.row[0], StackView(*stack)))


def after(*steps, **changes):
    return replace(TABLE, log=tuple(Step(seat, parse_move(m)) for seat, m in steps), **changes)


def on_a_grey_phone(view):
    return Image.open(BytesIO(draw_table(view))).convert("L").reduce(2)


def clearly_different_pixels(first, second):
    return sum(ImageChops.difference(first, second).histogram()[48:])


@pytest.mark.parametrize("players", range(2, 7))
def test_the_picture_keeps_its_size_through_a_game_and_stays_under_40_kb(players):
    pictures = [draw_table(view) for view in public_views(players)]
    [(width, height)] = {Image.open(BytesIO(picture)).size for picture in pictures}
    assert width == 720
    assert height < width * 0.6
    assert max(map(len, pictures)) < 40_000


def test_the_busiest_table_stays_under_40_kb():
    cards = iter(ALL_CARDS[::-2])
    seats = tuple(
        SeatView(49 - n, tuple(StackView(next(cards), True, next(cards)) for _ in "12"), 987 - n)
        for n in range(6)
    )
    view = after((5, "B5>L"), seats=seats, phase=Phase.BONUS, bonus_side=Side.LEFT)
    assert len(draw_table(view)) < 40_000


FACTS = {
    "arrow": [replace(TABLE, arrow=arrow) for arrow in (*Arrow, None)],
    "left pile": [replace(TABLE, left=(card,)) for card in parse_cards("R1 R7 R10 G7")],
    "right pile": [replace(TABLE, right=(card,)) for card in parse_cards("R1 R7 R10 G7")],
    "deck": [replace(TABLE, deck_size=size) for size in (0, 1, 12, 21)],
    "turn": [replace(TABLE, turn=seat) for seat in range(6)],
    "hand": [with_seat(2, hand_size=size) for size in (0, 1, 4, 5, 49)],
    "whose hand": [with_seat(seat, hand_size=7) for seat in range(6)],
    "total": [with_seat(5, total=total) for total in (0, 7, 17, 117, 217)],
    "stack": [
        with_stack(up, has_down, down)
        for up in (None, R8, parse_card("R3"))
        for has_down, down in ((False, None), (True, None), (True, R8), (True, G2))
    ],
    "last card": [TABLE, after((1, "B5>L")), after((2, "B5>L")), after((1, "Y7>R"))],
    "bonus": [TABLE, *(replace(TABLE, phase=Phase.BONUS, bonus_side=side) for side in Side)],
    "winners": [
        TABLE,
        *(replace(TABLE, phase=Phase.OVER, winners=seats) for seats in ((0,), (4,), (0, 4))),
    ],
    "progress": [
        replace(TABLE, round_number=2),
        *(replace(TABLE, length=length) for length in Length),
    ],
}


@pytest.mark.parametrize("fact", FACTS)
def test_each_public_fact_shows_in_greyscale_at_phone_width(fact):
    for first, second in combinations(map(on_a_grey_phone, FACTS[fact]), 2):
        assert clearly_different_pixels(first, second) >= 10


def test_only_the_latest_play_is_marked_and_a_draw_leaves_the_mark():
    latest = after((2, "B5>L"))
    assert draw_table(after((1, "Y7>R"), (2, "B5>L"))) == draw_table(latest)
    assert draw_table(replace(latest, log=(*latest.log, Step(3, Draw())))) == draw_table(latest)


def test_nobody_is_on_turn_once_the_game_is_over():
    over = replace(TABLE, phase=Phase.OVER, winners=(4,))
    assert draw_table(replace(over, turn=1)) == draw_table(replace(over, turn=2))


def test_the_six_shapes_differ_by_outline_alone():
    def silhouette(colour):
        card = kit.face(Card(colour, 1), kit.ROW_CARD).image.convert("L")
        return card.crop((8, 34, 52, 70)).reduce(2).point(lambda grey: 255 * (grey < 225))

    for first, second in combinations(map(silhouette, Colour), 2):
        assert clearly_different_pixels(first, second) >= 25


def test_a_seats_own_view_is_refused():
    game = next(random_positions(0, peek=True))
    with pytest.raises(ValueError, match="public view"):
        draw_table(view_of(game, 0))


def test_threads_draw_the_same_pictures():
    views = public_views(6)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw_table, views)) == [draw_table(view) for view in views]


def test_no_sprite_is_left_to_draw_after_warming_up():
    makers = [maker for maker in vars(kit).values() if hasattr(maker, "cache_info")]
    for maker in makers:
        maker.cache_clear()
    warm_up()
    drawn = [maker.cache_info().misses for maker in makers]
    for views in FACTS.values():
        for view in views:
            draw_table(view)
    assert [maker.cache_info().misses for maker in makers] == drawn
