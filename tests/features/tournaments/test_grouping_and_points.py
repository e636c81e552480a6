from collections import Counter
from itertools import combinations
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.deals.series import Score
from bot.features.sign_ups.model import MOST_ENTRANTS, Entrant
from bot.features.tournaments.grouping import grouped, table_sizes
from bot.features.tournaments.model import Match, Tournament
from bot.features.tournaments.points import points_for
from bot.tables.model.options import Options


def meetings(tables):
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def repeats(tables, met):
    return sum(met[pair] for pair in meetings(tables))


def test_fourteen_become_five_five_and_four():
    assert table_sizes(14) == [5, 5, 4]


@pytest.mark.parametrize("size", range(2, MOST_ENTRANTS + 1))
def test_every_field_is_seated_evenly_and_by_standing_with_few_repeats(size):
    random, earlier = Random(size), []
    for game in range(3):
        ranked = random.sample(range(size), size)
        tables, met = grouped(ranked, earlier), meetings(earlier)
        sizes = list(map(len, tables))
        assert sorted(person for table in tables for person in table) == list(range(size))
        assert 2 <= min(sizes) <= max(sizes) <= min(5, min(sizes) + 1)
        assert 5 * (len(tables) - 1) < size
        assert repeats(tables, met) <= repeats(grouped(ranked, []), met)
        if game == 0:
            assert [person for table in tables for person in table] == ranked
        elif size >= 25 * game:
            assert repeats(tables, met) == 0
        earlier += tables


def test_fourteen_meet_again_no_more_than_three_tables_force_them_to():
    first = grouped(range(14), [])
    assert repeats(grouped(range(14), first), meetings(first)) == 2 + 2 + 1


@settings(derandomize=True)
@given(st.lists(st.integers(1, 5), min_size=2, max_size=5))
def test_every_table_gives_the_same_points_a_head_and_a_better_place_more(places):
    points = [points_for(places, seat) for seat in range(len(places))]
    assert fmean(points) == 6
    for a, b in combinations(range(len(places)), 2):
        assert (points[a] > points[b]) == (places[a] < places[b])
        assert (points[a] == points[b]) == (places[a] == places[b])
    if len(set(places)) == len(places):
        assert (min(points), max(points)) == (0, 12)


def test_ties_go_by_wins_and_then_by_the_cards_and_are_otherwise_shared():
    middling = Score(6, False, 30)
    games = [
        (middling, Score(12, True, 50), Score(6, False, 20), middling),
        (middling, Score(0, False, 90), middling, middling),
    ]
    matches = tuple(Match(n, (0, 1, 2, 3), "", scores=each) for n, each in enumerate(games, 1))
    entrants = tuple(Entrant(number, "") for number in range(4))
    tournament = Tournament("", 1, 1, "", 2, Options(), None, 0, entrants=entrants, matches=matches)
    order = [(line.place, line.number) for line in tournament.standings()]
    assert order == [(1, 1), (2, 2), (3, 0), (3, 3)]
