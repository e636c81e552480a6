"""Six-seat panels on turn as a real evening has them."""

from random import Random

from msgspec.structs import replace

from bot.ai.levels import Level
from bot.ai.players import choose
from bot.engine.chance import RandomChance
from bot.engine.game import Game, apply_and_deal, deal
from bot.engine.secrecy import view_of
from bot.tables.model.options import Options
from bot.tables.model.state import TableState
from bot.tables.model.table import Player, Status, Table, Terms, Turn
from bot.tables.rules.seating import with_all
from tests.support.games import A_CHANNEL

NAMES = ("Ann", "Christopher", "さくら", "Dana", "たかはしゆう")
PLAYERS = (*(Player(n, name) for n, name in enumerate(NAMES, 1)), Player(level=Level.NORMAL))


def scenes_on_turn(games, deadline=2e9):
    """Of casual games, which have a Hint button, with `normal` choosing the moves."""
    table = Table("0" * 12, A_CHANNEL, Options(), PLAYERS, 0, Status.PLAYING, 0, Turn(0, deadline))
    table = replace(table, terms=Terms.CASUAL)
    for seed in range(games):
        chance = RandomChance(Random(seed))
        game = deal(Game(len(PLAYERS), Options().length, peek=False), chance)
        while not game.is_over:
            seat = game.round.turn
            if user_id := PLAYERS[seat].user_id:
                yield TableState(with_all(table, rounds_read=len(game.results)), game).scene(
                    user_id
                )
            game = apply_and_deal(game, choose(view_of(game, seat), Level.NORMAL, seed), chance)
