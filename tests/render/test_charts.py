from io import BytesIO
from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageChops

from bot.render.charts import draw_progress, draw_rating, draw_totals, spread
from bot.render.sketch import Box


def grey(picture):
    return Image.open(BytesIO(picture)).convert("L")


def assert_drawn_within_its_margins(picture):
    image = grey(picture)
    left, top, right, bottom = image.point(lambda level: 255 * (level > 110)).getbbox()
    assert min(left, top, image.width - right, image.height - bottom) >= 4
    assert len(picture) < 40_000


@pytest.mark.parametrize(
    "totals",
    [
        [[0, 7]],
        [[0] * 6],
        [[50] * 6] * 3,
        [[0, 0, 0, 0, 0, 999]],
        [[round_ * (20 + seat) for seat in range(6)] for round_ in range(1, 31)],
    ],
    ids=["one round", "all zero", "all tied", "far apart", "thirty rounds"],
)
def test_totals_fit_the_picture(totals):
    assert_drawn_within_its_margins(draw_totals(totals))


@pytest.mark.parametrize(
    "ratings",
    [[1000], [1000] * 50, [0], [-1250, -40, -1300], [(-1) ** n * 40 * n for n in range(50)]],
    ids=["one", "flat", "zero", "negative", "fifty"],
)
def test_ratings_fit_the_picture(ratings):
    assert_drawn_within_its_margins(draw_rating(ratings))


def test_a_higher_rating_is_drawn_higher():
    def height_of_last_point(ratings):
        return (
            grey(draw_rating(ratings))
            .crop((604, 0, 720, 225))
            .point(lambda g: g > 200)
            .getbbox()[1]
        )

    assert height_of_last_point([900, 1100]) < height_of_last_point([1100, 900]) - 80


def test_an_earlier_round_shows_in_the_chart():
    assert draw_totals([[3, 9], [20, 15]]) != draw_totals([[8, 9], [20, 15]])


def test_each_seats_line_has_its_own_pattern():
    def line_of(seat):
        chart = grey(draw_totals([[40 * (other == seat) for other in range(6)]]))
        return chart.crop((200, 40, 520, 230)).point(lambda level: 255 * (level > 130))

    for first, second in combinations(map(line_of, range(6)), 2):
        assert ImageChops.difference(first, second).histogram()[255] > 300


@pytest.mark.parametrize("wanted", [[0] * 6, [240] * 6, [120] * 6, [240, 0, 239, 1, 100, 101]])
def test_labels_keep_their_order_stay_in_the_chart_and_never_overlap(wanted):
    ys = spread(wanted, 39, Box(0, 0, 100, 240))
    in_wanted_order = [y for _, y in sorted(zip(wanted, ys, strict=True))]
    assert all(lower - upper >= 39 for upper, lower in pairwise(in_wanted_order))
    assert 0 <= min(ys) <= max(ys) <= 240


def test_labels_with_room_stay_beside_their_lines():
    assert spread([200, 10, 90], 39, Box(0, 0, 100, 240)) == [200, 10, 90]


@pytest.mark.parametrize("totals", [[], [[1]], [[1] * 7], [[1, 2], [1, 2, 3]]])
def test_totals_of_no_possible_game_are_refused(totals):
    with pytest.raises(ValueError, match="2 to 6 seats"):
        draw_totals(totals)


def test_no_ratings_are_refused():
    with pytest.raises(ValueError, match="at least one"):
        draw_rating([])


@pytest.mark.parametrize("figures", [[0, 0], [0, 250.5], [*range(41)], [3.5] * 3000], ids=len)
def test_progress_fits_the_picture(figures):
    assert_drawn_within_its_margins(draw_progress(figures))


def test_progress_shows_every_game_however_many():
    assert (
        len({draw_progress([first, *[5] * 200, last]) for first in (0, 9) for last in (0, 9)}) == 4
    )
