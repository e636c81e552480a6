"""Games for tests to start from."""

import json
from pathlib import Path
from random import Random

from msgspec.structs import replace

from bot.engine.cards import in_order
from bot.engine.chance import RandomChance
from bot.engine.game import Game, apply_and_deal, deal
from bot.engine.moves import Draw
from bot.engine.record import decode_record
from bot.engine.scoring import Length
from bot.tables.model.location import Location, Surface
from bot.tables.model.table import MoveSource
from bot.tables.registry import _settled, _wake_at
from bot.tables.rules import seating
from bot.tables.storage.tables import Change

DATA = Path(__file__).parent.parent / "data"
A_CHANNEL = Location(Surface.SERVER, 1, 2)
CONFORMANCE = [
    json.loads(line) for line in (DATA / "conformance.jsonl").read_text("utf-8").splitlines()
]


def conformance_record(name):
    """The first record whose name contains `name`."""
    case = next(case for case in CONFORMANCE if name in case["name"])
    return decode_record(json.dumps(case["record"]))


def random_positions(seed, players=3, length=Length.THREE_ROUNDS, peek=False):
    """Every position of one game of random moves, the last included."""
    random = Random(seed)
    chance = RandomChance(random)
    game = deal(Game(players, length, peek), chance)
    yield game
    while not game.is_over:
        # Drawing as often as playing would make rounds very long.
        weights = [0.3 if isinstance(move, Draw) else 1 for move in game.legal_moves]
        game = apply_and_deal(game, random.choices(game.legal_moves, weights)[0], chance)
        yield game


def rest_of_game(game, random):
    """Each move with the position after it. Drawing only when nothing fits keeps a game short."""
    while not game.is_over:
        move = random.choice([m for m in game.legal_moves if m != Draw()] or game.legal_moves)
        game = apply_and_deal(game, move, RandomChance(random))
        yield move, game


def redealt(game, seat, random):
    """The same game with every card that `seat` (None: the public) cannot know dealt anew."""
    if not game.in_round:
        return game
    round_ = game.round

    def is_secret(owner, stack):
        return stack.down and not stack.down_seen and not (game.peek and owner == seat)

    secrets = list(round_.deck)
    for owner in range(game.players):
        secrets += round_.hands[owner] if owner != seat else ()
        secrets += [stack.down for stack in round_.rows[owner] if is_secret(owner, stack)]
    random.shuffle(secrets)

    hands = tuple(
        hand if owner == seat else in_order(secrets.pop() for _ in hand)
        for owner, hand in enumerate(round_.hands)
    )
    rows = tuple(
        tuple(replace(s, down=secrets.pop()) if is_secret(owner, s) else s for s in row)
        for owner, row in enumerate(round_.rows)
    )
    dealt, *reshuffles = _shuffled_but_for_draws(game, seat, random)
    round_ = replace(
        round_,
        hands=hands,
        rows=rows,
        deck=tuple(secrets),
        dealt=dealt,
        reshuffles=tuple(reshuffles),
    )
    return replace(game, rounds=(*game.rounds[:-1], round_))


def _shuffled_but_for_draws(game, seat, random):
    """The round's deck and its reshuffles, with only the cards that the seat drew in place."""
    round_, drawn, at = game.round, set(), 8 * game.players + 2
    for step in round_.log:
        drawn.update(range(at, at + step.drawn) if step.seat == seat else ())
        at += step.drawn
    start = 0
    for deck in (round_.dealt, *round_.reshuffles):
        free = [card for n, card in enumerate(deck, start) if n not in drawn]
        random.shuffle(free)
        yield tuple(card if n in drawn else free.pop() for n, card in enumerate(deck, start))
        start += len(deck)


async def store_all_but_last_move(bot, table_id, random):
    """Returns that move. It is one commit, to which no computer replies at once."""
    registry, before = bot.tables._registry, await bot.tables.get(table_id)
    *moves, (last, _) = rest_of_game(before.game, random)
    state, now = before, registry._uptime.now()
    if moves:
        state = replace(state, table=replace(state.table, revision=state.table.revision + 1))
    for _, game in moves:
        table, seat = state.table, state.seat_on_turn
        source = MoveSource.PERSON if state.person_on_turn else MoveSource.COMPUTER
        if state.person_on_turn:
            table = seating.with_player(table, seat, own_moves=table.players[seat].own_moves + 1)
            table = replace(table, active_at=now)
        table = seating.with_all(table, rounds_read=len(game.results))
        moved = replace(state, table=table, game=game, sources=(*state.sources, source))
        state = _settled(state, moved, now)
    if moves:
        await registry._commit(Change(before, state, now, _wake_at(state, now)))
    return last
