"""What a finished game means for each person: their place, their figures, their rating."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

from bot.engine.moves import Play
from bot.engine.scoring import RoundResult
from bot.model.options import Level
from bot.model.places import final_places
from bot.model.results import Result, SeasonShare, Tally
from bot.model.table import Ending, Table
from bot.tables import ratings, seating
from bot.tables.ratings import NEWCOMER, Standing


def results_of(
    table: Table, rounds: Sequence[RoundResult], standings: Mapping[int, Standing], month: str
) -> tuple[Table, list[Result]]:
    """Also gives the table each rating's change. `standings` are by user id."""
    places = final_places(table, rounds)
    levels = [level for level in Level if any(player.level is level for player in table.players)]
    against = levels[-1] if len(table.people) == 1 else None
    before = {
        seat: standings.get(player.user_id or 0, NEWCOMER)
        for seat, player in enumerate(table.players)
        if player.is_person
    }
    after = ratings.rate(table, places, before) if table.is_rated else {}
    results = []
    for seat, player in enumerate(table.players):
        if player.user_id is None:
            continue
        old, new = before[seat].rating, after.get(seat)
        if new:
            table = seating.with_player(table, seat, rating_change=new.shown - old.shown)
        tally = _tally(rounds, seat, places[seat])
        whose = player.user_id, player.name, seat
        was_played = player.mark is None and _met_a_rival(table, seat, rounds)
        share = _season_share(table, seat, places, before[seat], month, was_played=was_played)
        results.append(Result(*whose, places[seat], against, tally, new, was_played, share))
    return table, results


def _met_a_rival(table: Table, seat: int, rounds: Sequence[RoundResult]) -> bool:
    """Whether another person made a round's worth of moves, which a mere forfeit does not take."""
    if not table.rounds_played:
        return False
    first_round = Counter(step.seat for step in rounds[0].log)
    return any(
        other != seat and each.own_moves >= max(first_round[other], 1)
        for other, each in enumerate(table.players)
    )


def _season_share(
    table: Table,
    seat: int,
    places: Sequence[int],
    standing: Standing,
    month: str,
    *,
    was_played: bool,
) -> SeasonShare | None:
    """As with ratings, whoever did not play it through loses in full, and repeats count less."""
    if not table.is_rated:
        return None
    if table.players[seat].mark:
        return SeasonShare(month, beaten=0, weight=1, games=0)
    only_listed = SeasonShare(month, beaten=0, weight=0, games=0)
    if not was_played:
        return only_listed
    others = (places[n] for n, each in enumerate(table.players) if each.is_person and n != seat)
    beaten = fmean((place > places[seat]) + (place == places[seat]) / 2 for place in others)
    # Who stayed in a game that others cut short loses nothing by it, and only a win cannot cost.
    if table.ending is not Ending.PLAYED_OUT and beaten < 1:
        return only_listed
    return SeasonShare(month, beaten, ratings.weight_of(table, seat, standing))


def _tally(rounds: Sequence[RoundResult], seat: int, place: int) -> Tally:
    ended = [result for result in rounds if result.ender == seat]
    return Tally(
        games=1,
        wins=int(place == 1),
        rounds=len(rounds),
        points=sum(result.scores[seat] for result in rounds),
        zeroed=sum(result.zeroed for result in ended),
        doubled=sum(not result.zeroed for result in ended),
        longest_chain=max((_longest_chain(result, seat) for result in rounds), default=0),
    )


def _longest_chain(result: RoundResult, seat: int) -> int:
    """The most cards that the seat played in one turn."""
    longest = chain = 0
    for step in result.log:
        chain += step.seat == seat and isinstance(step.move, Play)
        longest = max(longest, chain)
        if step.ends_turn:
            chain = 0
    return longest
