"""Made-up positions that strain Discord's limits, for /checkup."""

from itertools import count
from random import Random

from msgspec.structs import replace

from bot.deals.series import Score
from bot.engine.cards import MAX_PLAYERS, full_deck, in_order
from bot.engine.chance import RandomChance
from bot.engine.game import Game, deal
from bot.engine.moves import Arrow
from bot.engine.state import Phase, Stack
from bot.features.sign_ups.exports import MOST_ENTRANTS, Entrant, Stage
from bot.features.tournaments.exports import model as tournaments
from bot.tables.model.location import NO_GUILD, Location, Surface
from bot.tables.model.options import Options
from bot.tables.model.state import TableState
from bot.tables.model.table import Player, Scene, Status, Table, Terms

NO_SUCH_ID = "0" * 12
LONGEST_NAME = "名" * 32
FITTING_CARDS = 10


def fullest_scene(seat: int | None = 0) -> Scene:
    """Build a six-seat game whose first seat has as many buttons as a panel ever offers."""
    game = deal(Game(MAX_PLAYERS), RandomChance(Random(0)))
    left, right, *cards = in_order(full_deck(MAX_PLAYERS))
    stacks = (Stack(cards.pop(), cards.pop()) for _ in count())
    rows = tuple((next(stacks), next(stacks)) for _ in range(MAX_PLAYERS))
    hands = (tuple(cards[: FITTING_CARDS - 2]), *((cards.pop(),) for _ in rows[1:]))
    position = replace(game.round, hands=hands, rows=rows, left=(left,), right=(right,))
    position = replace(position, turn=0, arrow=Arrow.UP, phase=Phase.TURN)
    players = tuple(Player(1 + number, LONGEST_NAME) for number in range(MAX_PLAYERS))
    table = Table(NO_SUCH_ID, Location(Surface.CHAT), Options(), players, 0, Status.PLAYING)
    state = TableState(replace(table, terms=Terms.CASUAL), replace(game, rounds=(position,)))
    return state.scene(None if seat is None else players[seat].user_id)


def fullest_tournament() -> tournaments.Tournament:
    """Build a full tournament, whose standings are the longest text that the bot sends."""
    numbers = tuple(range(MOST_ENTRANTS))
    entrants = tuple(Entrant(1 + number, LONGEST_NAME) for number in numbers)
    scores = (Score(10.5, False, None),) * MOST_ENTRANTS
    match = tournaments.Match(1, numbers, NO_SUCH_ID, scores=scores)
    terms = NO_SUCH_ID, NO_GUILD, 0, LONGEST_NAME, 1, Options(), None, 0
    return tournaments.Tournament(*terms, Stage.FINISHED, entrants, (match,))
