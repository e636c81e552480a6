from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.cards import full_deck
from bot.engine.legality import objection
from bot.engine.moves import Arrow, Draw, End, Flip, Play, Point, Side, parse_move
from bot.engine.record import decode_record, encode_record, record_of, replay
from bot.engine.scoring import Length
from bot.engine.secrecy import view_of
from bot.engine.state import row_cards
from tests.support.games import random_positions, redealt

games = st.builds(
    random_positions,
    seed=st.integers(0, 2**32),
    players=st.integers(2, 6),
    length=st.sampled_from(Length),
    peek=st.booleans(),
)
seeded = settings(derandomize=True, max_examples=25, deadline=None, database=None)


@seeded
@given(games)
def test_no_card_is_lost_or_doubled(positions):
    for game in positions:
        round_ = game.round
        cards = [*round_.deck, *round_.left, *round_.right]
        for hand, row in zip(round_.hands, round_.rows, strict=True):
            cards += [*hand, *row_cards(row)]
        assert sorted(cards) == sorted(full_deck(game.players))


@seeded
@given(games)
def test_an_unfinished_game_always_has_a_legal_move(positions):
    for game in positions:
        assert bool(game.legal_moves) != game.is_over


@settings(seeded, max_examples=8)
@given(games)
def test_exactly_the_legal_moves_meet_no_objection(positions):
    moves = [Play(card, side) for card in full_deck(6) for side in Side]
    moves += [Point(Arrow.UP), Point(Arrow.DOWN), Draw(), Flip(0), Flip(1), End()]
    assert [parse_move(str(move)) for move in moves] == moves
    for game in positions:
        allowed = {move for move in moves if objection(game.round, move) is None}
        assert allowed == set(game.legal_moves)


@settings(seeded, max_examples=12)
@given(games)
def test_dealing_the_hidden_cards_anew_changes_no_view(positions):
    random = Random(0)
    changed = 0
    for game in positions:
        for seat in (None, *range(game.players)):
            other = redealt(game, seat, random)
            changed += other.round.hands != game.round.hands
            assert view_of(other, seat) == view_of(game, seat)
    assert changed


@seeded
@given(games)
def test_a_record_replays_to_the_same_game(positions):
    *_, game = positions
    text = encode_record(record_of(game, "ABCDEF"[: game.players])).decode()
    assert replay(decode_record(text)) == game


def test_peek_shows_a_seat_its_own_face_down_cards_only():
    game = next(random_positions(1, players=2, peek=True))
    own, other = view_of(game, 0).seats
    assert [stack.down for stack in own.row] == [stack.down for stack in game.round.rows[0]]
    assert [stack.down for stack in other.row] == [None, None]


def test_a_card_flipped_face_down_stays_known_to_all():
    positions = (game for seed in range(5) for game in random_positions(seed))
    flips = [game for game in positions if game.round.log and game.round.log[-1].hidden]
    assert flips
    for game in flips:
        step = game.round.log[-1]
        assert view_of(game, None).seats[step.seat].row[step.move.stack].down == step.hidden
