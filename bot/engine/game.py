"""A game deals, plays and scores rounds until it reaches its chosen length."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import scoring
from bot.engine.cards import full_deck, in_order, points
from bot.engine.chance import Chance
from bot.engine.legality import IllegalMoveError, Reason, legal_moves
from bot.engine.moves import Move
from bot.engine.scoring import Length, RoundResult
from bot.engine.state import Phase, Round, Row, Stack
from bot.engine.turns import advance

CARDS_PER_SEAT = 8


class Game(Struct, frozen=True, gc=False):
    """A game is immutable, so `deal` and `apply` return a new one."""

    players: int
    length: Length = Length.THREE_ROUNDS
    peek: bool = False
    rounds: tuple[Round, ...] = ()
    results: tuple[RoundResult, ...] = ()
    move_number: int = 0
    """The move number counts the moves made so far in all rounds."""

    @property
    def round(self) -> Round:
        """Return the latest round, which may be over."""
        return self.rounds[-1]

    @property
    def totals(self) -> tuple[int, ...]:
        return scoring.totals(self.results, self.players)

    @property
    def is_over(self) -> bool:
        return not self.in_round and self.length.is_reached(len(self.results), self.totals)

    @property
    def in_round(self) -> bool:
        return len(self.rounds) > len(self.results)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return legal_moves(self.round) if self.in_round else ()

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.is_over:
            return ()
        return tuple(seat for seat, place in enumerate(scoring.places(self.results)) if place == 1)


def deal(game: Game, chance: Chance) -> Game:
    assert not game.in_round
    assert not game.is_over
    deck = chance.shuffle(full_deck(game.players))
    dealt = game.players * CARDS_PER_SEAT
    shares = [deck[start : start + CARDS_PER_SEAT] for start in range(0, dealt, CARDS_PER_SEAT)]
    rows = tuple((Stack(share[2], share[0]), Stack(share[3], share[1])) for share in shares)
    starter = chance.pick(_possible_starters(game, rows))
    round_ = Round(
        dealt=deck,
        starter=starter,
        hands=tuple(in_order(share[4:]) for share in shares),
        rows=rows,
        left=(deck[dealt],),
        right=(deck[dealt + 1],),
        deck=deck[dealt + 2 :],
        turn=starter,
    )
    return replace(game, rounds=(*game.rounds, round_))


def apply(game: Game, move: Move, chance: Chance) -> Game:
    """Make one move, and score the round if that ends it."""
    if not game.in_round:
        raise IllegalMoveError(move, Reason.ROUND_OVER)
    round_ = advance(game.round, move, chance)
    results = game.results
    if round_.phase is Phase.OVER:
        results += (scoring.score_round(round_),)
    rounds = (*game.rounds[:-1], round_)
    return replace(game, rounds=rounds, results=results, move_number=game.move_number + 1)


def apply_and_deal(game: Game, move: Move, chance: Chance) -> Game:
    """Make one move, and deal the next round if the move ends a round but not the game."""
    game = apply(game, move, chance)
    return game if game.in_round or game.is_over else deal(game, chance)


def _possible_starters(game: Game, rows: Sequence[Row]) -> list[int]:
    claims: list[tuple[int, ...]]
    if game.results:
        claims = [(seat.score, seat.row_sum) for seat in game.results[-1].seats]
    else:
        claims = [(points(stack.up for stack in row if stack.up),) for row in rows]
    return [seat for seat, claim in enumerate(claims) if claim == max(claims)]
