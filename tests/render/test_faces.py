import io
from itertools import combinations

from PIL import Image, ImageChops, ImageStat

from bot.discord_io.faces import FACES
from bot.engine.cards import Card, Colour
from bot.render.faces import draw_face_up

GROUNDS = ("#313338", "#ffffff", "#4e5058", "#248046", "#5865f2", "#da373c")
"""Discord's two themes, and its four buttons."""


def as_seen(card, ground):
    face = Image.open(io.BytesIO(draw_face_up(card))).resize((22, 22), Image.Resampling.LANCZOS)
    return Image.alpha_composite(Image.new("RGBA", face.size, ground), face).convert("L")


def test_every_face_is_an_emoji_of_its_own_that_discord_would_take():
    pictures = [face.draw() for face in FACES]
    assert len(set(pictures)) == len({face.name for face in FACES}) == 2 * 60 + 4
    assert {Image.open(io.BytesIO(each)).size for each in pictures} == {(128, 128)}


def test_the_colours_differ_in_greyscale_on_every_ground():
    for ground in GROUNDS:
        for one, other in combinations([as_seen(Card(each, 8), ground) for each in Colour], 2):
            assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 20
