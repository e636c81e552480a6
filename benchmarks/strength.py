"""How well `hard` plays and judges: `python -m benchmarks.strength [PART...]`."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from statistics import fmean, quantiles
from time import process_time

from benchmarks.yardstick.search import search
from bot.ai import advice
from bot.ai.arena import Contender, play_bout, playing_at
from bot.ai.levels import Level
from bot.ai.network import appraise
from bot.ai.players import choose, is_stalled
from bot.ai.reasons import Why
from bot.engine.game import Game
from bot.engine.moves import Draw, Move, Play
from bot.engine.scoring import Length
from bot.engine.view import View

Policy = Callable[[View, int], Move]

SEED = 2027
EASY, NORMAL, HARD = map(playing_at, Level)
TABLES = list(product(range(2, 7), Length))


def always_drawing(view: View, seed: int) -> Move:
    return Draw() if Draw() in view.legal_moves and not is_stalled(view) else NORMAL(view, seed)


def rushing_out(view: View, seed: int) -> Move:
    """Empties the hand, matches first, and goes out at any price."""
    plays = [move for move in view.legal_moves if isinstance(move, Play)]
    if not plays or is_stalled(view):
        return EASY(view, seed)
    return max(plays, key=lambda p: (view.ends_round(p), p.card in view.hand, view.earns_bonus(p)))


def hoarding_a_colour(view: View, seed: int) -> Move:
    """Keeps its commonest colour until a pile shows it, and then plays that as a chain."""
    plays = [move for move in view.legal_moves if isinstance(move, Play)]
    if not plays or is_stalled(view):
        return EASY(view, seed)
    colours = [card.colour for card in view.hand]
    hoard = max(colours, key=colours.count)
    if chain := [p for p in plays if p.card.colour is hoard and view.earns_bonus(p)]:
        return min(chain, key=lambda p: abs(p.card.value - view.top(p.side).value))
    return max(plays, key=lambda p: (p.card.colour is not hoard, view.earns_bonus(p), p.card.value))


def _tally(policies: Sequence[Policy], games: int, game: Game | None = None) -> Contender:
    contenders = list(map(Contender, policies))
    for number in range(games):
        play_bout(contenders, SEED, number, game)
    return contenders[0]


def _match(name: str, policies: Sequence[Policy], games: int) -> str:
    tally = _tally(policies, games)
    low, high = tally.interval
    return f"{name}: {tally.wins / games:.1%} of {games:,} games ({low:.1%} to {high:.1%})"


def levels(games: int) -> Iterator[str]:
    yield _match("hard against easy", [HARD, EASY], games)
    yield _match("hard against normal", [HARD, NORMAL], games)
    yield _match("hard against three easy", [HARD, *[EASY] * 3], games)
    yield _match("hard against three normal", [HARD, *[NORMAL] * 3], games)
    yield _match("normal against easy", [NORMAL, EASY], games)


def yardstick(games: int) -> Iterator[str]:
    yield _match("hard against the search", [HARD, search], games)


def exploits(games: int) -> Iterator[str]:
    """One simple player among `hard`s, at each size and length of table."""
    for policy in (always_drawing, rushing_out, hoarding_a_colour):
        shares = {}
        for players, length in TABLES:
            tally = _tally([policy, *[HARD] * (players - 1)], games // 20, Game(players, length))
            shares[players, length] = players * tally.wins / tally.games
        (players, length), most = max(shares.items(), key=lambda each: each[1])
        yield (
            f"{policy.__name__}: {fmean(shares.values()):.2f} of a fair share of wins; "
            f"at best {most:.2f}, with {players} seats and {length}"
        )


def calibration(games: int) -> Iterator[str]:
    """`hard` against itself at each size and length of table, a third of them with peek.

    The network's BOLDNESS was fitted on SEED, so these games are others.
    """
    tenths: list[list[tuple[float, float]]] = [[] for _ in range(10)]
    said: list[tuple[int, float]] = []

    def noting(view: View, seed: int) -> Move:
        said.append((view.turn, appraise(view)[0].chance))
        return HARD(view, seed)

    for number in range(games):
        players, length = TABLES[number % len(TABLES)]
        game = Game(players, length, peek=number % 3 == 0)
        winners = play_bout([Contender(noting)] * players, SEED + 1, number, game).winners
        for seat, chance in said:
            tenths[min(int(10 * chance), 9)].append((chance, (seat in winners) / len(winners)))
        said.clear()
    for tenth in filter(None, tenths):
        chance, won = (fmean(each) for each in zip(*tenth, strict=True))
        yield f"said {chance:.1%}, won {won:.1%}, over {len(tenth):,} moves"


def coach(games: int) -> Iterator[str]:
    """The hints for every choice of `normal` players, with two, four and six seats."""
    milliseconds, reasons = [], []

    def asking(view: View, seed: int) -> Move:
        if len(view.legal_moves) > 1:
            began = process_time()
            choose(view, Level.HARD, seed)
            milliseconds.append(1000 * (process_time() - began))
            reasons.append(advice.hint(view).reason)
        return NORMAL(view, seed)

    for players in (2, 4, 6):
        reasons.clear()
        for number in range(max(games // 20, 1)):
            play_bout([Contender(asking)] * players, SEED, number)
        kinds = Counter((each.why is not Why.ON_BALANCE, each.is_close) for each in reasons)
        shares = {kind: kinds[kind] / len(reasons) for kind in product((True, False), repeat=2)}
        yield (
            f"{players} seats, {len(reasons):,} hints: "
            f"a fact {shares[True, False] + shares[True, True]:.1%}, "
            f"a fact and about as good {shares[True, True]:.1%}, "
            f"only about equal {shares[False, True]:.1%}, "
            f"only on balance {shares[False, False]:.1%}"
        )
    p99 = quantiles(milliseconds, n=100)[-1]
    yield f"a move of hard: mean {fmean(milliseconds):.2f} ms, p99 {p99:.2f} ms"


PARTS = {part.__name__: part for part in (levels, yardstick, exploits, calibration, coach)}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.strength")
    parser.add_argument("part", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--games", type=int, default=2000)
    arguments = parser.parse_args()
    if unknown := set(arguments.part) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)!r}")
    for name in arguments.part or PARTS:
        for line in PARTS[name](arguments.games):
            print(line, flush=True)


if __name__ == "__main__":
    main()
