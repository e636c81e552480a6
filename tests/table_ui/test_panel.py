"""What a player can read off the panel."""

from statistics import median

import pytest

from bot.engine.moves import Play
from bot.infra.text.catalogue import language, languages
from bot.infra.text.symbols import card_text
from bot.table_ui.screens.panel import panel
from bot.table_ui.screens.phrases import turns
from tests.support.games import random_positions
from tests.support.panels import scenes_on_turn, words_in
from tests.table_ui.test_screens import SNOWFLAKE, state_of


@pytest.mark.parametrize("say", languages().values(), ids=languages())
def test_six_seats_on_turn_are_at_most_50_words_at_the_median(say):
    assert median(words_in(panel(say, each), say, each.table) for each in scenes_on_turn(2)) <= 50


def positions_with_lines(players):
    """With the panel's lines about each seat, the viewer's first."""
    for game in random_positions(2, players):
        if game.in_round:
            scene = state_of(game).scene(SNOWFLAKE)
            *lines, _ = panel(language(), scene).items[1]["content"].splitlines()
            seats = [lines[0]]
            for line in lines[1:]:
                seats += [f"{seats.pop()} {line}"] if line.startswith("-#") else [line]
            yield game, seats


@pytest.mark.parametrize("players", [2, 4, 6])
def test_each_turn_since_ones_own_is_told_with_its_cards_and_its_draw(players):
    for game, lines in positions_with_lines(players):
        told = set()
        for steps in reversed(list(turns(game.round.log))):
            seat = steps[0].seat
            before, _, played = lines[seat].partition("▸" if players == 6 else "played")
            if seat not in told:
                cards = [step.move.card for step in steps if isinstance(step.move, Play)]
                assert all(card_text(card) in played for card in cards)
                assert ("+2" in before or "drew 2" in before) == any(s.drawn == 2 for s in steps)
            told.add(seat)
            if seat == 0 and steps[-1].ends_turn:
                break


@pytest.mark.parametrize("players", [2, 6])
def test_exactly_those_rivals_stand_out_whom_one_play_takes_out(players):
    seen = set()
    for game, lines in positions_with_lines(players):
        for seat in range(1, players):
            row = [card for stack in game.round.rows[seat] for card in stack.cards]
            by_row = len(row) == 1 and row[0] in game.round.playable(seat)
            seen.add(can := len(game.round.hands[seat]) == 1 or by_row)
            assert ("🚨" in lines[seat]) == can
    assert seen == {True, False}
