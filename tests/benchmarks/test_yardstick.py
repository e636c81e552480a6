"""The yardstick's own rules, and the dealer's deals, compared with the engine."""

from itertools import pairwise
from random import Random

import pytest

from benchmarks.yardstick.dealer import Dealer
from benchmarks.yardstick.playout import Playout
from benchmarks.yardstick.simulation import SimulatedSeat, Simulation
from bot.ai.codes import ARROWS, CARD_CODE, MOVE_CODE, SIDES, bits
from bot.ai.heuristic import best_move
from bot.ai.knowledge import known_from
from bot.engine.cards import full_deck, points
from bot.engine.chance import RandomChance
from bot.engine.game import Game, apply, deal
from bot.engine.state import Phase, row_cards
from tests.ai.positions import dragged_out, on_turn
from tests.support.games import random_positions


def members(cards: int) -> list[int]:
    """List the codes of the cards in a bit mask, with the highest first."""
    codes = []
    while cards:
        codes.append(card := cards.bit_length() - 1)
        cards ^= 1 << card
    return codes


def codes(cards):
    return [CARD_CODE[card] for card in cards]


def true_player(hand, row):
    secret = [stack.down for stack in row if stack.down and not stack.down_seen]
    return SimulatedSeat(
        hand=bits(hand),
        hand_sum=points(hand),
        ups=codes(stack.up for stack in row),
        downs=codes(stack.down for stack in row),
        shown=bits(stack.up for stack in row if stack.up),
        row_sum=points(row_cards(row)),
        secret=bits(secret),
        open_sum=points(row_cards(row)) - points(secret),
    )


def true_simulation(game):
    round_ = game.round
    return Simulation(
        players=list(map(true_player, round_.hands, round_.rows)),
        tops=codes((round_.left[-1], round_.right[-1])),
        discards=sorted(codes(round_.left[:-1] + round_.right[:-1])),
        deck=codes(reversed(round_.deck)),
        arrow=ARROWS.index(round_.arrow) if round_.arrow else 0,
        turn=round_.turn,
        phase=round_.phase,
        bonus_side=SIDES.index(round_.bonus_side) if round_.bonus_side else 0,
        peek=game.peek,
    )


def follow(sim, game):
    """Make the game's last move in the simulation, with the same shuffle, and compare."""

    def shuffle(cards):
        if cards:
            new_deck = codes(reversed(game.round.reshuffles[-1]))
            assert sorted(cards) == sorted(new_deck)
            cards[:] = new_deck

    sim.apply(MOVE_CODE[game.round.log[-1].move], shuffle)
    tidy = sim.copy()
    tidy.discards.sort()
    tidy.bonus_side *= sim.phase == Phase.BONUS
    assert tidy == true_simulation(game)


@pytest.mark.parametrize("players", range(2, 7))
def test_simulation_agrees_with_the_engine_move_for_move(players):
    random = Random(players)
    chance = RandomChance(random)
    for _ in range(15):
        game = deal(Game(players), chance)
        sim = Playout.of(true_simulation(game))
        while game.in_round:
            game = apply(game, random.choice(game.legal_moves), chance)
            follow(sim, game)
        assert tuple(sim.scores()) == game.results[0].scores


def test_simulation_agrees_when_the_deck_runs_dry():
    games = list(dragged_out(1, players=3, moves=300, hoarders={0, 1, 2}))
    sim = Playout.of(true_simulation(games[0]))
    for game in games[1:]:
        follow(sim, game)
    assert any(str(step.move) == "draw" and step.drawn < 2 for step in games[-1].round.log)


@pytest.mark.parametrize(("players", "peek"), [(2, False), (3, True), (4, False), (6, True)])
def test_a_deal_uses_each_card_once_and_keeps_what_the_seat_knows(players, peek):
    for game in list(random_positions(players, players, peek=peek))[:-1]:
        view, truth = on_turn(game), true_simulation(game)
        sim = Dealer(view).deal(Random(0))
        held = [card for p in sim.players for card in (*members(p.hand), *p.ups, *p.downs) if card]
        assert sorted(held + sim.deck + sim.discards + sim.tops) == sorted(
            codes(full_deck(players))
        )
        assert len(sim.deck) == view.deck_size
        for name in ("tops", "arrow", "turn", "phase", "bonus_side", "peek"):
            assert getattr(sim, name) == getattr(truth, name)
        for dealt, true in zip(sim.players, truth.players, strict=True):
            assert (dealt.ups, dealt.open_sum) == (true.ups, true.open_sum)
            assert dealt.hand.bit_count() == true.hand.bit_count()
            assert dealt.secret.bit_count() == true.secret.bit_count()
        assert sim.players[view.turn].hand == bits(view.hand)
        if peek:
            assert sim.players[view.turn] == truth.players[view.turn]


def test_reshuffled_cards_are_dealt_only_to_those_who_drew_them():
    games = list(dragged_out(2, players=4, moves=200, hoarders={0, 2}))
    assert len(games[-1].round.reshuffles) > 3
    for game in games:
        sim, truth = Dealer(on_turn(game)).deal(Random(0)), true_simulation(game)
        for new_deck in map(bits, game.round.reshuffles[-1:]):
            assert all((1 << card) & new_deck for card in sim.deck)
            for dealt, true in zip(sim.players, truth.players, strict=True):
                assert (dealt.hand & new_deck).bit_count() == (true.hand & new_deck).bit_count()
                assert not dealt.secret & new_deck


@pytest.mark.parametrize(("players", "peek"), [(2, False), (4, True)])
def test_a_playout_moves_as_normal_does(players, peek):
    for game in list(random_positions(players, players, peek=peek))[:-1]:
        view, sim = on_turn(game), Playout.of(true_simulation(game))
        must_point, may_draw = view.phase is Phase.POINT, view.phase is Phase.TURN
        assert sim.habit() == best_move(known_from(view), must_point, may_draw)


def test_deals_differ():
    dealer, random = Dealer(on_turn(next(random_positions(1)))), Random(0)
    assert all(a != b for a, b in pairwise(dealer.deal(random) for _ in range(20)))
