from hypothesis import given, settings
from hypothesis import strategies as st

from bot.deals.model import AttemptOutcome
from bot.deals.series import NOTHING, Score, scores_of, standings, winners


def points(totals, par):
    return [each.points for each in scores_of([AttemptOutcome(each) for each in totals], par)]


def test_a_game_scores_the_share_of_the_others_and_par_that_it_beats():
    assert points([10, 20, 20, None], par=15) == [100, 38, 38, 0]
    assert [points([total], par=15) for total in (14, 15, 16, None)] == [[100], [50], [0], [0]]


@settings(derandomize=True, max_examples=50, database=None)
@given(st.lists(st.none() | st.integers(0, 9), min_size=1, max_size=9), st.integers(0, 9))
def test_finishing_and_a_lower_total_never_score_less(totals, par):
    scored = sorted(zip((99 if e is None else e for e in totals), points(totals, par), strict=True))
    assert [each for _, each in scored] == sorted((each for _, each in scored), reverse=True)


def test_only_the_best_games_count_and_the_rest_are_marked():
    own = [Score(each, False, 30) for each in (40, 100, 10, 70)]
    [line] = standings({7: [*own, None, NOTHING]}, counted=3)
    assert (line.points, line.dropped) == (210, {2, 5})


def test_equal_points_are_parted_by_wins_then_by_the_mean_total_and_else_share_a_place():
    games = [Score(50, False, 30), Score(50, False, 20), Score(50, True, 40), Score(50, False, 30)]
    lines = standings({number: [each] for number, each in enumerate(games)}, counted=1)
    assert [(each.place, each.number) for each in lines] == [(1, 2), (2, 1), (3, 0), (3, 3)]


def test_nobody_wins_without_a_point():
    assert winners(standings({0: [NOTHING], 1: [Score(0, True, 90)]}, counted=1)) == []


def test_giving_up_a_game_that_is_dropped_anyway_wins_no_tie():
    rows = {0: [Score(50, False, 20), Score(10, False, 60)], 1: [Score(50, False, 20), NOTHING]}
    assert winners(standings(rows, counted=1)) == [0, 1]


def test_equal_points_go_first_to_whoever_gave_away_less():
    rows = {0: [Score(50, True, 20, 9.0)], 1: [Score(50, False, 30, 8.9)]}
    assert winners(standings(rows, counted=1)) == [1]


def test_giving_up_a_game_that_would_score_nothing_wins_no_tie():
    steady = [Score(25, False, 30, 10.0)] * 2
    for last in (Score(0, False, 90, 30.0), NOTHING):
        assert winners(standings({0: [Score(50, False, 20, 9.0), last], 1: steady}, 2)) == [0]
