import pytest

from bot.ai.advice import Hint, HintReason, costliest, hint, judge
from bot.ai.players import choose
from bot.engine.moves import parse_move
from bot.model.options import Level
from tests.ai.positions import decisions, staged, sure_double, sure_zero, zero_that_loses

GO_OUT, DRAW = parse_move("R9>L"), parse_move("draw")


def test_a_hint_gives_the_chance_of_a_zero_or_a_double():
    assert hint(sure_zero(), 0, 40) == Hint(GO_OUT, HintReason.GOES_OUT, 100)
    assert hint(sure_double(), 0, 40) == Hint(DRAW, HintReason.AVOIDS_DOUBLE, 100)


def test_the_chance_of_a_zero_is_that_of_the_unseen_cards():
    view = staged(["R9", "Y5"], ["-/G1 -/B2", "-/B1 -/Y1"], "B8 G10")
    # Twelve cards fail to beat the row's 3. Eight are in sight, which leaves four of 23 unseen.
    assert sum(card.value <= 3 for card in view.left) == 4
    advice = hint(view, 0, 400)
    assert advice.reason is HintReason.GOES_OUT
    assert advice.figure == pytest.approx(100 * 19 / 23, abs=4)


def test_a_hint_is_the_move_of_hard_with_a_figure_in_range():
    reasons = set()
    for view, _ in decisions(2, [Level.EASY] * 2):
        advice = hint(view, 7, 30)
        assert advice.move == choose(view, Level.HARD, 7, 30)
        assert 0 <= advice.figure <= 100
        assert (advice.reason is HintReason.ONLY_MOVE) == (len(view.legal_moves) == 1)
        reasons.add(advice.reason)
    assert reasons >= {HintReason.ONLY_MOVE, HintReason.SAVES_POINTS, HintReason.WIN_CHANCE}


def test_a_review_finds_planted_blunders_costliest_first():
    chain = staged(["R6 R8 R10", "Y5 Y6"], ["G1/- -/B1", "B10/B9 Y1/Y10"], "R5 B8")
    verdicts = [
        judge(sure_zero(), GO_OUT, 100),
        judge(chain, DRAW, 100),
        judge(sure_double(), GO_OUT, 100),
    ]
    first, second = costliest(verdicts)
    assert first.points > second.points > 5
    assert {(str(m.played), str(m.better)) for m in (first, second)} == {
        ("R9>L", "draw"),
        ("draw", "R6>L"),
    }
    assert costliest(verdicts * 3) == [first] * 3


def test_a_review_says_nothing_between_equal_moves():
    view = staged(["R9", "Y5"], ["-/G1 -/B2", "-/B1 -/Y1"], "B8 G8")
    assert judge(view, parse_move("R9>L"), 40) is None
    assert judge(view, parse_move("R9>R"), 40) is None


def test_a_review_does_not_fault_points_given_up_to_win_the_game():
    assert judge(zero_that_loses(), DRAW, 100) is None


def test_a_review_faults_hard_far_less_than_easy():
    moves = [each for seed in range(2) for each in decisions(seed, [Level.HARD, Level.EASY], 200)]
    faulted = [view.turn for view, move in moves if judge(view, move, 200)]
    assert faulted.count(0) <= 1
    assert faulted.count(1) >= 6


def test_an_illegal_move_cannot_be_judged():
    with pytest.raises(ValueError, match="not legal"):
        judge(sure_zero(), parse_move("end"))
