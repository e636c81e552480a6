from functools import partial
from itertools import pairwise

import pytest
from msgspec.structs import replace

from bot.ai import coach
from bot.ai.advice import hint
from bot.ai.coach import Review, Slip
from bot.ai.foresight import next_view
from bot.ai.levels import Level
from bot.ai.network import appraise
from bot.ai.players import choose
from bot.ai.reasons import Rationale, Why
from bot.engine.moves import Flip, parse_move
from bot.engine.secrecy import view_of
from bot.infra.text.catalogue import languages
from bot.table_ui.screens.explanations import reason_text
from bot.table_ui.screens.phrases import move_text
from tests.ai.positions import decisions, staged, sure_double, sure_zero, zero_that_loses
from tests.support.games import random_positions

GO_OUT, DRAW, END = map(parse_move, ("R9>L", "draw", "end"))
judge = partial(coach.judge, for_the_win=True)


def test_a_hint_says_when_to_go_out():
    assert (hint(sure_zero()).best.move, hint(sure_zero()).reason.why) == (GO_OUT, Why.GOES_OUT)
    advice = hint(sure_double())
    assert (advice.best.move, advice.reason.why) == (DRAW, Why.AVOIDS_DOUBLE)


@pytest.mark.parametrize("players", [2, 4, 6])
def test_a_hint_is_the_move_of_hard_and_never_a_mistake(players):
    verdicts = []
    for view, _ in decisions(players, [Level.EASY] * players):
        advice = hint(view)
        assert advice.best.move == choose(view, Level.HARD, 7)
        assert (advice.reason.why is Why.ONLY_MOVE) == (len(view.legal_moves) == 1)
        verdicts.append(judge(view, advice.best.move))
    assert (Review(verdicts).mistakes, Review(verdicts).given_away) == ([], 0)


def test_a_review_finds_planted_blunders_costliest_first_and_the_finest_move():
    chain = staged(["R6 R8 R10", "Y5 Y6"], ["G1/- -/B1", "B10/B9 Y1/Y10"], "R5 B8")
    verdicts = [judge(sure_zero(), GO_OUT), judge(chain, DRAW), judge(sure_double(), GO_OUT)]
    review = Review(verdicts)
    first, second = review.mistakes
    assert first.loss > second.loss
    assert {(str(e.played), e.slip) for e in (first, second)} == {
        ("R9>L", Slip.GOING_OUT),
        ("draw", Slip.DRAWING),
    }
    assert (review.finest, review.given_away) == (verdicts[0], round(first.loss + second.loss, 1))
    assert Review(verdicts * 3).mistakes == [first] * 3


def test_a_review_says_nothing_between_equal_moves():
    view = staged(["R9", "Y5"], ["-/G1 -/B2", "-/B1 -/Y1"], "B8 G8")
    assert all(judge(view, parse_move(move)).loss < coach.MISTAKE for move in ("R9>L", "R9>R"))


def test_a_review_does_not_fault_points_given_up_to_win_the_game():
    losses = [coach.judge(zero_that_loses(), DRAW, for_the_win=each).loss for each in (True, False)]
    assert losses[0] == 0 < losses[1]


def test_a_better_player_gives_away_less():
    moves = [each for seed in range(3) for each in decisions(seed, [Level.NORMAL, Level.EASY])]
    normal, easy = (Review([judge(*each) for each in moves if each[0].turn == s]) for s in (0, 1))
    assert 0 < normal.given_away < easy.given_away


def test_an_illegal_move_cannot_be_judged():
    with pytest.raises(ValueError, match="not legal"):
        judge(sure_zero(), parse_move("end"))


def test_nearly_every_hint_names_a_fact_and_only_a_close_one_says_so():
    games = (decisions(seed, [Level.NORMAL] * n) for n in (2, 4, 6) for seed in range(6))
    hints = [(view, hint(view)) for game in games for view, _ in game if len(view.legal_moves) > 1]
    assert sum(each.reason.why is not Why.ON_BALANCE for _, each in hints) >= 0.95 * len(hints)
    for view, each in hints:
        worths = {appraisal.move: appraisal.worth for appraisal in appraise(view)}
        assert each.reason.is_close == (each.best.worth - worths[each.instead_of] <= 0.005)


@pytest.mark.parametrize("say", languages().values(), ids=languages())
def test_a_close_hint_names_the_other_move_after_any_fact(say):
    view = staged(["R1 Y2", "Y5"], ["-/G1 -/B2", "-/B1 -/Y1"], "B8 G8", bonus=True)
    bare, other = Rationale(Why.ON_BALANCE, is_close=True), move_text(say, END, view)
    assert reason_text(say, bare, END, view) == say("why-equal", other=other)
    for why in set(Why) - {Why.ON_BALANCE}:
        fact = reason_text(say, Rationale(why, view.hand[0], 2, 1), END, view)
        close = reason_text(say, Rationale(why, view.hand[0], 2, 1, is_close=True), END, view)
        assert close.startswith(fact)
        assert other in close.removeprefix(fact)


def test_a_hint_speaks_only_of_the_follow_up_that_the_next_hint_gives():
    met = set()
    for seed in range(6):
        views = [view for view, _ in decisions(seed, [Level.HARD] * 3)]
        for view, after in pairwise(views):
            reason, following = hint(view).reason, hint(after).best.move
            if reason.why in (
                Why.STARTS_CHAIN,
                Why.SETS_UP_MATCH,
                Why.FITS_HIGHER,
                Why.FITS_THIS_WAY,
            ):
                assert following.card == reason.card
            assert reason.why is not Why.EARNS_FLIP or isinstance(following, Flip)
            met.add(reason.why)
    assert {Why.STARTS_CHAIN, Why.SETS_UP_MATCH, Why.EARNS_FLIP} <= met


def test_the_view_that_a_hint_foresees_is_the_one_that_follows():
    foreseen = 0
    for before, after in pairwise(random_positions(1)):
        view = view_of(before, before.round.turn)
        if after.round.log and (guess := next_view(view, after.round.log[-1].move)):
            real = view_of(after, before.round.turn)
            assert replace(guess, log=real.log, move_number=real.move_number) == real
            foreseen += 1
    assert foreseen > 10


def test_the_coach_judges_a_round_alike_whatever_the_totals():
    views = sure_double(), sure_double(earlier=[(90, 0)])
    assert len({coach.judge(each, GO_OUT, for_the_win=False).loss for each in views}) == 1
