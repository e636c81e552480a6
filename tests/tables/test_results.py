from msgspec.structs import replace

from bot.ai.levels import Level
from bot.engine.moves import End, parse_move
from bot.engine.scoring import RoundResult, SeatResult
from bot.engine.state import Step
from bot.tables.model.options import Options
from bot.tables.model.table import Ending, Penalty, Player, Presence, Table
from bot.tables.rules.ratings import Standing
from bot.tables.rules.results import results_of
from tests.support.games import A_CHANNEL

ANN, BO, CY = (Player(n, name, own_moves=9) for n, name in enumerate(("Ann", "Bo", "Cy"), 1))
NO_SHOW = Player(4, "Dana", presence=Presence.AWAY, penalty=Penalty.GONE, tier=1)


def results(players, scores, log=(), ratings=None, ending=Ending.PLAYED_OUT):
    table = Table("t", A_CHANNEL, Options(), tuple(players), 0, ending=ending)
    seats = tuple(SeatResult((), (), score, 0, score) for score in scores)
    standings = {user_id: Standing(rating, {}) for user_id, rating in (ratings or {}).items()}
    rounds = [RoundResult(seats, 0, scores[0] == 0, tuple(log))]
    return results_of(replace(table, rounds_played=1), rounds, standings)[1]


def test_a_win_raises_a_rating_from_where_it_stood_and_a_loss_lowers_it():
    ann, bo = results([ANN, BO], [0, 9])
    assert ann.rating.shown > 1000 > bo.rating.shown
    again, _ = results([ANN, BO], [0, 9], ratings={1: ann.rating, 2: bo.rating})
    assert again.rating.shown > ann.rating.shown


def test_computers_are_left_out_of_ratings():
    with_computer = results([Player(level=Level.HARD), ANN, BO], [0, 5, 9])
    assert [r.rating for r in with_computer] == [r.rating for r in results([ANN, BO], [5, 9])]
    assert [(r.place, r.tally.wins, r.against) for r in with_computer] == [
        (2, 0, None),
        (3, 0, None),
    ]


def test_a_leaver_ranks_last_however_well_the_computer_played():
    leaver = replace(ANN, presence=Presence.LEFT, penalty=Penalty.GONE, tier=1)
    ann, bo, cy = results([leaver, BO, CY], [0, 5, 9])
    assert [(r.place, r.tally.wins) for r in (ann, bo, cy)] == [(3, 0), (1, 1), (2, 0)]


def test_a_solo_game_counts_against_its_strongest_computer():
    [ann] = results([ANN, Player(level=Level.HARD), Player(level=Level.EASY)], [0, 5, 9])
    assert (ann.against, ann.rating, ann.tally.zeroed) == (Level.HARD, None, 1)


def test_a_chain_is_the_cards_of_one_turn():
    play = parse_move("R1>L")
    log = [
        Step(0, play),
        Step(0, play),
        Step(0, End(), True),
        Step(1, play, True),
        Step(0, play, True),
    ]
    assert [r.tally.longest_chain for r in results([ANN, BO], [0, 9], log)] == [2, 1]


def test_someone_who_never_moved_has_no_result_and_changes_no_rating():
    with_them = results([ANN, BO, NO_SHOW], [5, 9, 0])
    assert [r.rating for r in with_them] == [r.rating for r in results([ANN, BO], [5, 9])]


def test_beating_only_a_no_show_is_a_game_against_their_stand_in():
    [ann] = results([ANN, NO_SHOW], [0, 9])
    assert (ann.against, ann.rating) == (Level.NORMAL, None)
    assert results([ANN, NO_SHOW], [0, 9], ending=Ending.FORFEIT) == []


def test_leaving_without_a_move_costs_rating_and_gives_nobody_any():
    ann, dana = results([ANN, replace(NO_SHOW, presence=Presence.LEFT)], [0, 9])
    assert (ann.rating, dana.rating.shown < 1000) == (None, True)
