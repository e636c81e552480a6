"""A pure function that works out what one rated game adds to a person's monthly score."""

from statistics import fmean

from bot.features.stats.model import SeasonShare
from bot.tables.model.results import Result
from bot.tables.model.table import Ending, Table


def share_of(table: Table, result: Result, month: str) -> SeasonShare:
    """Score a game as ratings do: not playing it through is a full loss, and repeats count less."""
    if table.players[result.seat].penalty:
        return SeasonShare(month, beaten=0, weight=1, games=0)
    beaten = fmean(
        (each > result.place) + (each == result.place) / 2 for each in result.rival_places
    )
    # Someone who stayed in a game that others cut short must lose nothing, so only a win counts.
    if not result.was_played or (table.ending is not Ending.PLAYED_OUT and beaten < 1):
        return SeasonShare(month, beaten=0, weight=0, games=0)
    return SeasonShare(month, beaten, result.weight)
