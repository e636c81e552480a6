"""The ranking of a finished game, which winners, medals, statistics and ratings all follow."""

from collections.abc import Sequence

from bot.engine import scoring
from bot.engine.scoring import RoundResult
from bot.tables.model.table import Table


def final_places(table: Table, rounds: Sequence[RoundResult]) -> list[int]:
    """Return each seat's place, counted from 1, by its tier and then its score. Ties share one."""
    by_score = scoring.places(rounds) if rounds else [1] * len(table.players)
    keys = [(player.tier, place) for player, place in zip(table.players, by_score, strict=True)]
    return [1 + sum(other < key for other in keys) for key in keys]
