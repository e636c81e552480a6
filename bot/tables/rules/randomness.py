"""A table's source of randomness: its own seed if it has one, or else the operating system."""

from random import Random

from bot.engine.chance import Chance, RandomChance, SeededChance
from bot.tables.model.state import TableState


def chance_at(state: TableState, random: Random) -> Chance:
    """Return randomness for the next move or deal. A seeded deal ignores earlier rounds' play."""
    if state.seed is None:
        return RandomChance(random)
    return SeededChance(f"{state.seed} {len(state.game.rounds) if state.game else 0}")


def computer_seed(state: TableState, random: Random) -> int:
    if state.seed is None:
        return random.getrandbits(64)
    return Random(f"{state.seed} {state.move_number}").getrandbits(64)
