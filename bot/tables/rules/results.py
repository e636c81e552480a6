"""What a finished game means for each person: their place, their figures, their rating."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.ai.levels import Level
from bot.engine import scoring
from bot.engine.moves import Play
from bot.engine.scoring import RoundResult
from bot.tables.model.results import Result, Tally, final_places, is_win
from bot.tables.model.table import Ending, Presence, Table
from bot.tables.rules import ratings, seating
from bot.tables.rules.levels import STAND_IN_LEVEL
from bot.tables.rules.ratings import NEWCOMER, Standing


def results_of(
    table: Table, rounds: Sequence[RoundResult], standings: Mapping[int, Standing]
) -> tuple[Table, list[Result]]:
    """Return the table with its rating changes, and the results. `standings` are by user id."""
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
        if player.user_id is None or not _has_result(table, seat):
            continue
        old, new = before[seat].rating, after.get(seat)
        if new:
            table = seating.with_player(table, seat, rating_change=new.shown - old.shown)
        whose = player.user_id, player.name, seat
        was_played = player.penalty is None and _met_a_rival(table, seat, rounds)
        rivals = tuple(places[other] for other in ratings.rivals_of(table, seat))
        weight = ratings.weight_of(table, seat, before[seat]) if new else 0
        # Someone whose rivals never moved has played only against their stand-ins, by score.
        level = STAND_IN_LEVEL if table.has_company and not rivals else against
        has_won = is_win(table, seat, places[seat])
        if table.has_company and not rivals:
            has_won = bool(rounds) and has_won and scoring.places(rounds)[seat] == 1
        tally = _tally(rounds, seat, has_won=has_won)
        results.append(Result(*whose, places[seat], level, tally, new, was_played, rivals, weight))
    return table, results


def _has_result(table: Table, seat: int) -> bool:
    """Tell whether the person played a game. A forfeit by people who never moved is not one."""
    player = table.players[seat]
    if table.has_company and table.ending is not Ending.PLAYED_OUT:
        return bool(ratings.rivals_of(table, seat))
    return player.has_moved or player.presence is Presence.LEFT


def _met_a_rival(table: Table, seat: int, rounds: Sequence[RoundResult]) -> bool:
    """Return whether another person made a round's worth of moves, unlike in a mere forfeit."""
    if not table.rounds_played:
        return False
    first_round = Counter(step.seat for step in rounds[0].log)
    return any(
        other != seat and each.own_moves >= max(first_round[other], 1)
        for other, each in enumerate(table.players)
    )


def _tally(rounds: Sequence[RoundResult], seat: int, *, has_won: bool) -> Tally:
    ended = [result for result in rounds if result.ender == seat]
    return Tally(
        games=1,
        wins=int(has_won),
        rounds=len(rounds),
        points=sum(result.scores[seat] for result in rounds),
        zeroed=sum(result.zeroed for result in ended),
        doubled=sum(not result.zeroed for result in ended),
        longest_chain=max((_longest_chain(result, seat) for result in rounds), default=0),
    )


def _longest_chain(result: RoundResult, seat: int) -> int:
    """Return the most cards that the seat played in one turn."""
    longest = chain = 0
    for step in result.log:
        chain += step.seat == seat and isinstance(step.move, Play)
        longest = max(longest, chain)
        if step.ends_turn:
            chain = 0
    return longest
