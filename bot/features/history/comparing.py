"""Gathers what Compare shows of a set whose cards may be seen."""

import asyncio
from collections.abc import Sequence

from bot.deals import comparison
from bot.deals.model import Attempt, DealSet
from bot.deals.service import SharedDeals
from bot.features.history.compare_screens import Comparison, chosen


async def compared(
    service: SharedDeals,
    deals: DealSet,
    attempts: Sequence[Attempt],
    user_id: int,
    other: int | None,
) -> Comparison:
    """Compare the person's attempt, or else the best, with the one of index `other`."""
    listed, pair = chosen(attempts, user_id, other)
    games = {index: await service.played(attempts[index]) for index in listed}
    both = [game for index in pair if (game := games[index]) and game.moves]
    parting = await asyncio.to_thread(comparison.parting, *both) if len(both) == 2 else None
    rounds = {index: game.rounds if game else () for index, game in games.items()}
    return Comparison(attempts, await service.par(deals), rounds, pair, parting, len(both) == 2)
