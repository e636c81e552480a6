"""Gathers what Compare shows of a set whose cards may be seen."""

from collections.abc import Sequence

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
    games = {index: game for index in pair if (game := await service.played(attempts[index]))}
    return Comparison(attempts, await service.par(deals), listed, pair, games)
