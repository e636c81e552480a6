from unicodedata import normalize

from bot.engine.cards import MAX_PLAYERS
from bot.infra.text.symbols import BADGES, LETTERS


def test_every_seat_has_the_same_letter_in_text_and_in_pictures():
    assert len(set(BADGES)) == MAX_PLAYERS
    assert [normalize("NFKC", badge) for badge in BADGES] == list(LETTERS)
