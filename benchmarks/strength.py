"""How well the computers play and the coach judges: `python -m benchmarks.strength [PART...]`."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import sqrt
from random import Random
from statistics import fmean, quantiles, stdev
from time import process_time

from benchmarks.yardstick.search import search
from bot.ai import advice
from bot.ai.arena import Contender, play_bout, playing_at
from bot.ai.coach import judge
from bot.ai.levels import Level
from bot.ai.players import choose, choose_for_total, is_stalled
from bot.ai.reasons import Why
from bot.engine.chance import SeededChance
from bot.engine.game import Game, apply_and_deal, deal
from bot.engine.moves import Draw, Move, Play
from bot.engine.record import record_of
from bot.engine.scoring import Length
from bot.engine.secrecy import view_of
from bot.engine.view import View
from bot.tables.rules.reviews import verdicts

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


def always_going_out(view: View, seed: int) -> Move:
    ways_out = [
        move for move in view.legal_moves if isinstance(move, Play) and view.ends_round(move)
    ]
    return ways_out[0] if ways_out else NORMAL(view, seed)


def at_random(view: View, seed: int) -> Move:
    return EASY(view, seed) if is_stalled(view) else Random(seed).choice(view.legal_moves)


def half_and_half(view: View, seed: int) -> Move:
    return (HARD if seed % 2 else EASY)(view, seed)


WAYS_TO_PLAY: dict[str, Policy] = {
    **{"the coach": choose_for_total, "hard": HARD, "normal": NORMAL, "half hard": half_and_half},
    **{"easy": EASY, "always going out": always_going_out, "always drawing": always_drawing},
    "at random": at_random,
}


def _attempt(policy: Policy, number: int, *, is_judged: bool = False) -> tuple[int, float]:
    """Play one daily deal, and return the total and the points given away."""
    chance, seeds, given = SeededChance(f"deal {number}"), Random(number), 0.0
    game = deal(Game(3), chance)
    while not game.is_over:
        view = view_of(game, game.round.turn)
        move = (NORMAL if view.turn else policy)(view, seeds.getrandbits(64))
        if is_judged and not view.turn and len(view.legal_moves) > 1:
            given += judge(view, move, for_the_win=False).loss
        game = apply_and_deal(game, move, chance)
    return game.totals[0], given


def _mean(values: Sequence[float]) -> str:
    return f"{fmean(values):.1f} ± {stdev(values) / sqrt(len(values)):.1f}"


def par(games: int) -> Iterator[str]:
    coachs, hards = ([_attempt(e, n)[0] for n in range(games)] for e in (choose_for_total, HARD))
    lower = _mean([theirs - ours for ours, theirs in zip(coachs, hards, strict=True)])
    yield f"par over {games:,} deals: {_mean(coachs)}, which is {lower} below the total of hard"


def given_away(games: int) -> Iterator[str]:
    """Each way's true cost is its mean total above the coach's, on the same deals."""
    figures, best = {}, 0.0
    for name, policy in WAYS_TO_PLAY.items():
        played = (_attempt(policy, n, is_judged=True) for n in range(games // 4))
        totals, figures[name] = zip(*played, strict=True)
        best = best or fmean(totals)
        cost, given = fmean(totals) - best, _mean(figures[name])
        yield f"{name}: total {_mean(totals)}, cost {cost:.1f}, gave away {given}"
    told = [ours < theirs for ours, theirs in zip(figures["normal"], figures["easy"], strict=True)]
    yield f"normal gave away less than easy in {fmean(told):.1%} of {len(told):,} deals"


def judging(games: int) -> Iterator[str]:
    milliseconds = []
    for number in range(max(games // 20, 2)):
        record = record_of(play_bout([Contender(NORMAL)] * 3, SEED, number), "abc")
        began = process_time()
        list(verdicts(record, lambda seat, _: seat == 0))
        milliseconds.append(1000 * (process_time() - began))
    yield f"judging a seat: mean {fmean(milliseconds):.0f} ms, most {max(milliseconds):.0f} ms"


def hints(games: int) -> Iterator[str]:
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


PARTS = {
    part.__name__: part for part in (levels, yardstick, exploits, par, given_away, judging, hints)
}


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
