"""What a league adds to a tournament's message, and its pings."""

from collections.abc import Iterator

from bot.deals import screens as _fills_an_attempts_panel  # noqa: F401
from bot.features.tournaments import points
from bot.features.tournaments.league import rules
from bot.features.tournaments.model import Tournament
from bot.infra.text.catalogue import Language


def end_line(say: Language, league: Tournament) -> str:
    if ends_at := rules.end_date(league):
        return say("league-ends", time=str(round(ends_at)))
    return say("league-lasts", days=league.games * league.days)


def game_lines(say: Language, league: Tournament) -> Iterator[str | None]:
    """Say how the open game stands. How anyone did in it shows only once it has closed."""
    players, done = len(league.matches[-1].entrants), len(league.window.done)
    yield say("league-open", time=str(round(league.due_at or 0)), done=done, players=players)
    yield end_line(say, league)


def lost_games(say: Language, league: Tournament) -> Iterator[str]:
    """Name the games for which the bot was mostly away, and those that a restore has voided."""
    comma = say("list-comma")
    if missed := [str(match.game) for match in league.matches if match.was_missed]:
        yield say("league-away", games=comma.join(missed), count=points.games_counted(league))
    if void := [str(match.game) for match in league.matches if match.is_void]:
        yield say("league-void", games=comma.join(void))
