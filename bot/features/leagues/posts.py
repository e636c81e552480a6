"""A league's posts, which ping. Each leads to the standings."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from bot.deals.screens import names_of, sharpest_line
from bot.deals.series_screens import standing
from bot.discord_io.parts import Notification, offer, small
from bot.discord_io.text_limits import fullest_ping
from bot.features.leagues import controls, screens
from bot.features.leagues.model import League
from bot.features.sign_ups.exports import controls as shared_controls
from bot.features.sign_ups.exports import screens as shared
from bot.infra.text.catalogue import Language
from bot.table_ui.screens.pings import mentions

MOST_LEADERS = 5


def next_game(say: Language, league: League) -> Notification:
    """Tell who won the game that has closed, who leads, and which game is open now."""

    def lines(most: int) -> Iterator[str | None]:
        yield _opened(say, league)
        yield _winner(say, league, most)
        if leaders := list(_leaders(say, league, most)):
            yield from (say("league-leaders"), *leaders)

    join = shared_controls.ENTER(league.id) if league.takes_entries else None
    buttons = controls.PLAY(league.id, league.game), shared_controls.STANDINGS(league.id), join
    return _ping(say, lines, _called(league, league.players), *buttons)


def reminder(say: Language, league: League) -> Notification | None:
    ids, time = _called(league, league.awaited), str(round(league.due_at or 0))
    name, game = shared.title(say, league), league.game
    sentence = say("league-reminder", name=name, game=game, games=league.games, time=time)
    buttons = controls.PLAY(league.id, game), shared_controls.STANDINGS(league.id)
    return _ping(say, lambda most: [sentence], ids, *buttons) if ids else None


def podium(say: Language, league: League, after: League | None) -> Notification:
    """Name the champion. If the league repeats, this post also opens the next one's first game."""
    begun = after if after and after.is_repeat and after.is_playable else None

    def lines(most: int) -> Iterator[str | None]:
        yield say("tournament-podium", name=shared.title(say, league))
        yield from list(_leaders(say, league, most)) or [say("tournament-no-winner")]
        yield small(_winner(say, league, most))
        yield small(screens.missed_games(say, league)) if most > 1 else None
        if begun:
            yield _opened(say, begun)
        elif league.repeats and not after:
            yield say("league-no-repeat")

    ids = _called(league, sorted({*league.players, *league.field}))
    ids += [each for each in _called(begun, begun.players) if each not in ids] if begun else []
    play = controls.PLAY(begun.id, begun.game) if begun else None
    buttons = play, shared_controls.STANDINGS(league.id), controls.NEXT_LEAGUE(league.id)
    return _ping(say, lines, ids, *buttons)


def voided(say: Language, league: League) -> Notification:
    void = screens.void_games(say, league)
    lines = f"**{shared.title(say, league)}**", void, None if league.is_open else say("league-over")
    return _ping(
        say, lambda most: lines, _called(league, league.field), shared_controls.STANDINGS(league.id)
    )


def called_off(say: Language, league: League) -> Notification:
    numbers = (each.number for each in league.standings() if league.takes_pings(each.number))
    return shared.called_off(say, league, numbers)


def _opened(say: Language, league: League) -> str:
    name, time = shared.title(say, league), str(round(league.due_at or 0))
    return say("league-opened", name=name, game=league.game, games=league.games, time=time)


def _winner(say: Language, league: League, most: int) -> str | None:
    if not league.closed_games:
        return None
    game, names = league.closed_games[-1], names_of(say, league.entrants)
    best = [(n, s) for n, s in zip(game.entrants, game.scores or (), strict=True) if s.is_win]
    if not best:
        return say("league-no-finisher", game=game.game)
    shown = [f"**{names[number]}**" for number, _ in best[:most]] + ["…"] * (len(best) > most)
    winners = say("list-comma").join(shown)
    line = say("league-winner", game=game.game, names=winners, total=best[0][1].total or 0)
    figures = [each.given_away for each in game.scores or ()]
    sharp = sharpest_line(say, [names[n] for n in game.entrants], figures) if most > 1 else None
    return " ".join(filter(None, (line, sharp)))


def _leaders(say: Language, league: League, most: int) -> Iterator[str]:
    lines, names = league.standings(), names_of(say, league.entrants)
    for each in lines[:most]:
        if each.place <= 3 and each.points:
            yield standing(say, each, lines, names[each.number], is_final=not league.is_open)


def _called(league: League, numbers: Iterable[int]) -> list[int]:
    return shared.ids_of(league, filter(league.takes_pings, numbers))


def _ping(
    say: Language,
    lines: Callable[[int], Iterable[str | None]],
    ids: Sequence[int],
    *buttons: str | None,
) -> Notification:
    """Name as many leaders as leave room for the mentions. `lines` takes how many that may be."""
    content = fullest_ping(lambda most: (*lines(most), small(mentions(ids))), MOST_LEADERS)
    return Notification(content, ids, *offer(say, *buttons))
