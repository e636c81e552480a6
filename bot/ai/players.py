"""This module chooses the moves of the `easy`, `normal` and `hard` computers."""

from random import Random

from bot.ai.codes import MOVE
from bot.ai.heuristic import best_move
from bot.ai.knowledge import known_from
from bot.ai.levels import Level
from bot.ai.network import appraise, expected_scores
from bot.engine.moves import Draw, End, Flip, Move, Play
from bot.engine.state import Phase
from bot.engine.view import View

PATIENCE = 60
"""A round counts as stalled once it has had this many moves per seat."""


def choose(view: View, level: Level, seed: int) -> Move:
    """Choose a move, the same on any machine for the same arguments."""
    require_turn(view)
    if len(view.legal_moves) == 1:
        return view.legal_moves[0]
    random = Random(seed)
    if is_stalled(view):
        return _hurry(view, random)
    match level:
        case Level.EASY:
            return _easy(view, random)
        case Level.NORMAL:
            return MOVE[
                best_move(known_from(view), view.phase is Phase.POINT, view.phase is Phase.TURN)
            ]
        case Level.HARD:
            return appraise(view)[0].move


def choose_for_total(view: View, seed: int) -> Move:
    """Choose as the coach does, who plays for a low total whoever wins. Its score is par."""
    if len(view.legal_moves) == 1 or is_stalled(view):
        return choose(view, Level.HARD, seed)
    scores = expected_scores(view)
    return min(scores, key=scores.__getitem__)


def require_turn(view: View) -> None:
    if not view.legal_moves:
        raise ValueError("there is no move to choose: the view's seat is not on turn")


def is_stalled(view: View) -> bool:
    return len(view.log) >= PATIENCE * len(view.seats)


def appeal(view: View, play: Play) -> tuple[bool, int]:
    """Rank a play as a beginner would: a colour match comes first, and then a high card."""
    return play.card.colour is view.top(play.side).colour, play.card.value


def _easy(view: View, random: Random) -> Move:
    plays = _plays(view)
    if not plays:
        return _without_a_play(view, random)
    most = max(appeal(view, play) for play in plays)
    return random.choice([play for play in plays if appeal(view, play) == most])


def _hurry(view: View, random: Random) -> Move:
    """End a stalled round quickly, by playing cards close to the top card so that more fit."""

    def delay(play: Play) -> tuple[bool, float]:
        step = abs(play.card.value - view.top(play.side).value)
        # The random term breaks the endless cycles that a fixed rule can fall into.
        return not view.ends_round(play), step - 2 * view.earns_bonus(play) + 2 * random.random()

    plays = _plays(view)
    return min(plays, key=delay) if plays else _without_a_play(view, random)


def _plays(view: View) -> list[Play]:
    return [move for move in view.legal_moves if isinstance(move, Play)]


def _without_a_play(view: View, random: Random) -> Move:
    if view.phase is Phase.POINT:
        return random.choice(view.legal_moves)
    if view.phase is Phase.TURN:
        return Draw()
    lone = [index for index, stack in enumerate(view.own.row) if stack.has_down and not stack.up]
    return Flip(random.choice(lone)) if lone else End()


class Thinker:
    """A thinker chooses moves, and counts the choices of `hard`."""

    def __init__(self) -> None:
        self.hard_moves = 0

    def choose(self, view: View, level: Level, seed: int) -> Move:
        self.hard_moves += level is Level.HARD and len(view.legal_moves) > 1
        return choose(view, level, seed)
