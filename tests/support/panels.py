"""Six-seat panels as real games have them, with `normal` choosing the moves."""

from random import Random

from msgspec.structs import replace

from bot.ai.levels import Level
from bot.ai.players import choose
from bot.engine.chance import RandomChance
from bot.engine.game import Game, apply_and_deal, deal
from bot.engine.moves import Draw
from bot.engine.secrecy import view_of
from bot.tables.model.options import Options, Pace
from bot.tables.model.state import TableState
from bot.tables.model.table import (
    MoveSource,
    Notice,
    NoticeKind,
    Player,
    Presence,
    Proposal,
    Status,
    Table,
    Terms,
    Turn,
)
from bot.tables.rules import endings
from bot.tables.rules.seating import with_all, with_player
from tests.support.games import A_CHANNEL

NAMES = ("Ann", "Christopher", "さくら", "Dana", "たかはしゆう")
COMPUTER = Player(level=Level.NORMAL)
PLAYERS = (*(Player(n, name, own_moves=1) for n, name in enumerate(NAMES, 1)), COMPUTER)


def states(games, players, deadline):
    """Of casual games, which have a Hint button."""
    table = Table(
        "0" * 12, A_CHANNEL, Options(), players, 0, Status.PLAYING, 0, Turn(0, 0, deadline)
    )
    table = replace(table, terms=Terms.CASUAL)
    for seed in range(games):
        chance = RandomChance(Random(seed))
        game, sources = deal(Game(len(players), Options().length, peek=False), chance), ()
        while not game.is_over:
            yield TableState(with_all(table, rounds_read=len(game.results)), game, None, sources)
            seat = game.round.turn
            source = MoveSource.PERSON if players[seat].is_person else MoveSource.COMPUTER
            if not table.has_company and seat == 0 and game.legal_moves == (Draw(),):
                source = MoveSource.FORCED
            game = apply_and_deal(game, choose(view_of(game, seat), Level.NORMAL, seed), chance)
            sources += (source,)
        yield endings.conclude(TableState(table, game, None, sources))


def live(games, deadline):
    return [e.scene(e.person_on_turn) for e in states(games, PLAYERS, deadline) if e.person_on_turn]


def solo(games, deadline):
    players = (PLAYERS[0], *[COMPUTER] * 5)
    return [each.scene(1) for each in states(games, players, None) if each.person_on_turn]


def with_most_news(games, deadline):
    """At a turn a day, the reader has missed a turn, a rival has left, and one offers a pause."""
    scenes = []
    for state in states(games, PLAYERS, deadline):
        if state.seat_on_turn == 0 and state.game.round.log and state.game.round.log[-1].ends_turn:
            table = with_player(with_player(state.table, 0, timeouts=1), 1, agrees=True)
            table = replace(
                with_player(table, 2, presence=Presence.LEFT),
                options=Options(pace=Pace.TURN_A_DAY),
                terms=Terms.RATED,
                proposal=Proposal.PAUSE,
                notices=(Notice(NoticeKind.LEFT, 3, at_move=state.move_number),),
            )
            steps = (step for each in state.game.rounds for step in each.log)
            sources = tuple(MoveSource.PERSON if e.seat else MoveSource.TIMEOUT for e in steps)
            scenes.append(replace(state, table=table, sources=sources).scene(1))
    return scenes


def at_an_end(games, deadline):
    """Every person's panel at each end of a round or of the game."""
    ends = (e for e in states(games, PLAYERS, deadline) if e.game.is_over or not e.game.round.log)
    judged = {"rounds_read": 0, "given_away": 12.0}
    unread = (replace(e, table=with_all(e.table, **judged)) for e in ends if e.game.results)
    return [each.scene(user_id) for each in unread for user_id in range(1, len(NAMES) + 1)]
