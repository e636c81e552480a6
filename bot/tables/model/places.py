"""The ranking of a finished game, which winners, medals, statistics and ratings all follow."""

from collections.abc import Sequence

from bot.engine import scoring
from bot.engine.scoring import RoundResult
from bot.tables.model.table import Ending, Penalty, Player, Table

_TIERS = (None, *Penalty)


def final_places(table: Table, rounds: Sequence[RoundResult]) -> list[int]:
    """Return each seat's place, counted from 1. Tied seats share a place."""
    by_score = scoring.places(rounds) if rounds else [1] * len(table.players)
    earned = [
        (*_conduct(table, player), place)
        for player, place in zip(table.players, by_score, strict=True)
    ]
    keys = list(earned)
    for player, key in zip(table.players, earned, strict=True):
        if (moderator := player.unseated_by) is not None:
            keys[moderator] = max(keys[moderator], (*key, 1))  # They rank behind the unseated.
    return [1 + sum(other < key for other in keys) for key in keys]


def _conduct(table: Table, player: Player) -> tuple[int, ...]:
    """Return the part of the sort key that outranks the score. Lower is better."""
    took_the_win = table.ending is Ending.FORFEIT and player.is_present
    stayed_until = player.gone_at or 0 if player.penalty is Penalty.GONE else 0
    return not took_the_win, _TIERS.index(player.penalty), -stayed_until
