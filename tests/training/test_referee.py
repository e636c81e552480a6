"""Training's rules against the engine's, and what each tells the network. None is compiled."""

from itertools import pairwise
from unittest.mock import patch

import pytest

from bot.ai.afterstate import after
from bot.ai.codes import CARD_CODE, MOVE_CODE
from bot.ai.features import INPUTS, inputs_after, survey
from bot.ai.knowledge import known_from
from bot.ai.network import weights
from bot.engine.scoring import Length
from tests.ai.positions import dragged_out, on_turn
from tests.support.games import random_positions
from training.referee import OVER, Referee


def shuffling_to(cards):
    def shuffle(deck):
        assert sorted(deck) == sorted(CARD_CODE[card] for card in cards)
        deck[:] = [CARD_CODE[card] for card in reversed(cards)]

    return patch("numpy.random.shuffle", shuffle)


def follow(games):
    first = games[0]
    rounds, target = first.length.target, 0
    if not first.length.counts_rounds:
        rounds, target = target, rounds
    referee = Referee(first.players, int(first.peek), rounds, target)
    for game, following in pairwise(games):
        if referee.phase == OVER:
            assert not referee.is_over()
            with shuffling_to(game.round.dealt):
                referee.deal()
            referee.turn = game.round.starter
        known = known_from(on_turn(game))
        padded = referee.known(referee.turn)
        assert padded._replace(seats=padded.seats[: game.players]) == known
        assert sorted(referee.legal_moves()) == sorted(MOVE_CODE[m] for m in game.legal_moves)
        for move in referee.legal_moves():
            assert max(inputs_after(known, survey(known), after(known, int(move)))) < INPUTS
        played = following.rounds[len(game.rounds) - 1]
        with shuffling_to(played.reshuffles[-1] if played.reshuffles else ()):
            referee.apply(MOVE_CODE[played.log[-1].move])
        assert tuple(referee.totals[: game.players]) == following.totals
    return referee


@pytest.mark.parametrize("players", range(2, 7))
def test_whole_games(players):
    length = list(Length)[players % len(Length)]
    games = list(random_positions(players, players, length, peek=players % 2))
    referee = follow(games)
    assert referee.is_over()
    assert tuple(seat for seat in range(players) if referee.win_share(seat)) == games[-1].winners


def test_a_deck_that_runs_dry():
    games = list(dragged_out(1, players=3, moves=150, hoarders={0, 1, 2}))
    assert follow(games).deck_size == 0


def test_the_weights_are_for_these_inputs():
    assert len(weights().first) == INPUTS
