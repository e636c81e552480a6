"""What a player can read off the panel."""

import re

import pytest

from bot.engine.moves import Flip, Play
from bot.infra.text.catalogue import language, languages
from bot.infra.text.symbols import SYMBOL, card_text
from bot.table_ui.screens.panel import panel
from bot.table_ui.screens.phrases import holder_name, player_name
from bot.tables.rules.news import turns_in
from tests.support.games import random_positions
from tests.table_ui.test_screens import SNOWFLAKE, state_of


def positions_with_lines(players, say):
    """With the panel's lines from the round's heading down to the piles."""
    for game in random_positions(2, players):
        if game.in_round:
            scene = state_of(game).scene(SNOWFLAKE)
            yield game, scene.table, lines_of(say, scene)


def lines_of(say, scene):
    return panel(say, scene).items[1]["content"].splitlines()[:-1]


@pytest.mark.parametrize("say", languages().values(), ids=languages())
@pytest.mark.parametrize("players", [2, 4, 6])
def test_each_rivals_turn_since_ones_own_is_told_in_words_above_their_cards(players, say):
    for game, table, lines in positions_with_lines(players, say):
        since = {}
        for steps, *_ in turns_in(state_of(game).scene(), len(game.rounds)):
            is_own_turn = steps[0].seat == 0 and steps[-1].ends_turn
            since = {} if is_own_turn else since | {steps[0].seat: steps}
        for seat in range(1, players):
            name, steps = holder_name(say, table, seat), since.get(seat, ())
            [at] = (number for number, line in enumerate(lines) if line.startswith(name))
            told, held = lines[at].removeprefix(name), lines[at + 1]
            played = [step.move.card for step in steps if isinstance(step.move, Play)]
            flipped = [step.shown or step.hidden for step in steps if isinstance(step.move, Flip)]
            cards = [each for each in SYMBOL.findall(told) if each[-1].isdigit()]
            assert cards == list(map(card_text, played + flipped))
            assert (say("did-draw", count=2) in told) == any(step.drawn == 2 for step in steps)
            assert bool(told) == bool(steps)
            numbers = re.findall(r"\d+", SYMBOL.sub("", held))
            assert numbers == [str(game.totals[seat]), str(len(game.round.hands[seat]))]
            assert all(card_text(each.up) in held for each in game.round.rows[seat] if each.up)


@pytest.mark.parametrize("players", [2, 6])
def test_exactly_those_rivals_are_named_whom_one_play_takes_out(players):
    seen, say = set(), language()
    for game, table, lines in positions_with_lines(players, say):
        named = lines[-1].partition("Could go out:** ")[2].split(", ")
        for seat in range(1, players):
            row = [card for stack in game.round.rows[seat] for card in stack.cards]
            by_row = len(row) == 1 and row[0] in game.round.playable(seat)
            seen.add(can := len(game.round.hands[seat]) == 1 or by_row)
            assert (player_name(say, table, seat) in named) == can
    assert seen == {True, False}
