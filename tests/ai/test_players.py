import ast
from pathlib import Path
from random import Random

import pytest

import bot.ai
from benchmarks.yardstick.outlook import Outlook
from bot.ai.arena import Contender, play_bout, playing_at
from bot.ai.levels import Level
from bot.ai.players import choose, is_stalled
from bot.engine.chance import RandomChance
from bot.engine.game import apply
from bot.engine.scoring import Length
from bot.engine.secrecy import view_of
from tests.ai.positions import (
    decisions,
    dragged_out,
    on_turn,
    staged,
    sure_double,
    sure_zero,
    zero_that_loses,
)
from tests.support.games import random_positions, redealt

RIVAL_HAND, RIVAL_ROW = "Y5 Y6 G7 G8", "B10/B9 Y1/Y10"


def choices(view, level):
    return {str(choose(view, level, seed)) for seed in range(12)}


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("players", "peek"), [(2, False), (3, True), (6, False)])
def test_moves_are_legal_and_do_not_depend_on_hidden_cards(level, players, peek):
    games = list(random_positions(5, players, peek=peek))[:-1]
    for game in games:
        other = redealt(game, game.round.turn, Random(game.move_number))
        move = choose(on_turn(game), level, game.move_number)
        assert move in game.legal_moves
        assert choose(on_turn(other), level, game.move_number) == move


def test_normal_does_not_act_on_its_guess_at_the_hidden_cards():
    for game in list(random_positions(8))[:-1]:
        view = on_turn(game)
        assert is_stalled(view) or len(choices(view, Level.NORMAL)) == 1


def test_only_the_arena_can_reach_a_whole_game():
    for path in Path(bot.ai.__file__).parent.glob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
        sees_all = imported & {"bot.engine.game", "bot.engine.secrecy", "bot.ai.arena"}
        assert bool(sees_all) == (path.name == "arena.py"), path.name


def test_a_seat_that_is_not_on_turn_is_refused():
    game = next(random_positions(1))
    with pytest.raises(ValueError, match="not on turn"):
        choose(view_of(game, (game.round.turn + 1) % 3), Level.EASY, 0)


@pytest.mark.parametrize(
    ("hand", "row", "bonus", "expected"),
    [
        ("R6 G9", "G1/G2 -/B3", False, {"R6>L"}),
        ("G6 G9", "G1/G2 -/B3", False, {"G9>L", "G9>R"}),
        ("R1 R2", "G1/G2 -/B3", False, {"draw"}),
        ("R1 G6", "G1/G2 -/B3", True, {"G6>L"}),
        ("R1 R2", "G1/G2 -/B3", True, {"flip2"}),
        ("R1 R2", "G1/G2 B3/-", True, {"end"}),
    ],
)
def test_easy_is_the_fixed_baseline(hand, row, bonus, expected):
    view = staged([hand, RIVAL_HAND], [row, RIVAL_ROW], "R5 B5", bonus=bonus)
    assert choices(view, Level.EASY) == expected


def test_easy_points_the_arrow_by_chance():
    assert choices(on_turn(next(random_positions(1))), Level.EASY) == {"up", "down"}


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_going_out_is_for_a_zero_and_not_for_a_double(level):
    assert choices(sure_zero(), level) == {"R9>L"}
    assert choices(sure_double(), level) == {"draw"}


def test_normal_starts_a_chain_from_its_low_end():
    view = staged(["R6 R8 R10 G2", RIVAL_HAND], ["G1/G3 B1/B3", RIVAL_ROW], "R5 B8")
    assert choices(view, Level.NORMAL) == {"R6>L"}


@pytest.mark.parametrize("length", [Length.THREE_ROUNDS, Length.FIVE_ROUNDS])
def test_hard_passes_up_a_zero_that_would_lose_the_game(length):
    assert choices(zero_that_loses(length), Level.NORMAL) == {"R9>L"}
    assert choices(zero_that_loses(length), Level.HARD) == {"draw"}


def test_hard_takes_a_double_that_wins_the_game():
    assert choices(sure_double(earlier=[(0, 45), (0, 0)]), Level.HARD) == {"R9>L"}
    one_short = sure_double(earlier=[(0, 49)], length=Length.FIFTY_POINTS)
    assert choices(one_short, Level.HARD) == {"R9>L"}


@pytest.mark.parametrize(
    ("length", "earlier", "scores", "chance"),
    [
        (Length.THREE_ROUNDS, [(9, 0), (0, 0)], [0, 10], 1),
        (Length.THREE_ROUNDS, [(0, 9), (0, 0)], [9, 0], 0),
        (Length.THREE_ROUNDS, [(4, 4), (0, 0)], [5, 5], 0.5),
        (Length.FIVE_ROUNDS, [(0, 0)] * 4, [1, 0], 0),
        (Length.THIRTY_POINTS, [(28, 20)], [0, 10], 1),
        (Length.FIFTY_POINTS, [(48, 49)], [2, 0], 0),
    ],
)
def test_the_outlook_is_exact_when_the_game_ends(length, earlier, scores, chance):
    assert Outlook(sure_zero(earlier=earlier, length=length)).win_chance(scores) == chance


def test_a_lead_counts_for_more_the_nearer_the_end():
    def chance(length):
        return Outlook(sure_zero(earlier=[(5, 5)], length=length)).win_chance([0, 10])

    assert 0.5 < chance(Length.FIVE_ROUNDS) < chance(Length.THREE_ROUNDS) < 1
    assert 0.5 < chance(Length.FIFTY_POINTS) < chance(Length.THIRTY_POINTS) < 1


@pytest.mark.parametrize("levels", [(Level.NORMAL, Level.EASY), (Level.HARD, Level.NORMAL)])
def test_each_level_beats_the_one_below(levels):
    contenders = [Contender(playing_at(level)) for level in levels]
    for number in range(80):
        play_bout(contenders, 1, number)
    assert contenders[0].wins >= 0.65 * 80


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("players", range(2, 7))
def test_ordinary_games_finish_without_the_guard(level, players):
    for seed in range(3):
        assert not any(is_stalled(view) for view, _ in decisions(seed, [level] * players))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("players", "moves"), [(2, 100), (2, 400), (3, 400), (6, 500)])
def test_computers_finish_a_round_that_people_dragged_out(level, players, moves):
    *_, game = dragged_out(3, players, moves, hoarders=range(players))
    assert game.move_number == moves - 1
    chance = RandomChance(Random(0))
    while game.in_round:
        game = apply(game, choose(on_turn(game), level, game.move_number), chance)
        assert game.move_number < moves + 1000


@pytest.mark.parametrize("level", Level)
def test_a_huge_hand_is_no_trouble(level):
    views = map(on_turn, dragged_out(1, players=2, moves=119, hoarders={0, 1}))
    view = max(views, key=lambda view: len(view.legal_moves))
    assert len(view.legal_moves) > 25
    assert choose(view, level, 0) in view.legal_moves
