"""A league's data."""

from enum import StrEnum
from typing import ClassVar

from msgspec import Struct

from bot.deals.model import DealSet
from bot.features.sign_ups.exports import Competition, Entry, Fixture

ORIGIN = "league"
GAMES_TO_DROP_ONE = 4
MISSES_TO_SILENCE = 2


class LeagueRefusal(StrEnum):
    """Why a request was turned down. The catalogue words each as `refusal-<code>`."""

    NOT_IN_THIS_GAME = "not-in-this-game"
    NO_OPEN_GAME = "no-open-game"
    STILL_PLAYING = "still-playing"
    NO_NEXT_LEAGUE = "no-next-league"


class LeagueGame(Fixture, frozen=True):
    """One game, whose deals `table_id` names."""

    is_void: bool = False
    """A restore of the database has voided this game."""
    was_missed: bool = False
    """The bot was away for most of this game, so everyone may drop one more."""


class Window(Struct, frozen=True):
    """The time of a league's latest game, which closes at the league's `due_at`."""

    ends_at: float = 0
    """This is the league's end date."""
    opened_at: float = 0
    seen_at: float = 0
    """The bot opened the game at this time, which is after its date if the bot was away."""
    done: tuple[int, ...] = ()
    """These entrants have finished the game, or given it up."""


class League(Competition[LeagueGame], frozen=True):
    """A competition whose games are sets of deals, each open for some days."""

    KIND: ClassVar[str] = ORIGIN

    days: int = 2
    window: Window = Window()
    drops_worst: bool = True
    """Only a league that had finished by schema 14 counts every game, as it did then."""
    repeats: bool = False
    next_id: str | None = None
    """This is the league that follows. It is named before it is stored, so that only one is."""
    is_repeat: bool = False
    """The podium of the league before opened this one, so it needs no message of its own."""
    silent: tuple[int, ...] = ()
    """These entrants were getting no pings when the league before ended."""

    @property
    def takes_entries(self) -> bool:
        """Someone who joins during the last game is in the next league, if one will follow."""
        return self.is_open and (self.game < self.games or self.repeats)

    @property
    def games_counted(self) -> int:
        games = self.games if self.is_open else self.game
        lost = sum(each.is_void or each.was_missed for each in self.matches)
        return max(games - lost - (self.drops_worst and games >= GAMES_TO_DROP_ONE), 1)

    def counts(self, match: LeagueGame) -> bool:
        return bool(match.scores) and not match.is_void

    @property
    def closed_games(self) -> list[LeagueGame]:
        return [each for each in self.matches if self.counts(each)]

    @property
    def is_playable(self) -> bool:
        return self.is_open and any(match.is_open for match in self.under_way)

    @property
    def players(self) -> list[int]:
        """List the field of the latest game. Leaving the league takes effect only after it."""
        return [n for n in self.matches[-1].entrants if self.entrants[n].entry is not Entry.REMOVED]

    @property
    def awaited(self) -> list[int]:
        """List who can still play the open game."""
        return [n for n in self.players if self.entrants[n].user_id and n not in self.window.done]

    def are_rivals(self, one_id: int, other_id: int) -> bool:
        """Sitting a game out costs little here, so anyone in the standings is everyone's rival."""
        listed = [each.number for each in self.standings()] if self.matches else []
        return self.number_of(one_id) in listed and self.number_of(other_id) in listed

    def record_of(self, number: int) -> list[bool]:
        """Tell whether this entrant played each closed game in which they had a fair chance."""
        scores = (
            (each, score)
            for each in self.closed_games
            for entrant, score in zip(each.entrants, each.scores or (), strict=True)
            if entrant == number
        )
        return [
            s.total is not None for game, s in scores if s.total is not None or not game.was_missed
        ]

    def takes_pings(self, number: int) -> bool:
        """Whoever has missed their last games gets no pings until they play."""
        record = [False] * MISSES_TO_SILENCE * (number in self.silent) + self.record_of(number)
        return len(record) < MISSES_TO_SILENCE or any(record[-MISSES_TO_SILENCE:])

    def deals_of(self, game: LeagueGame | None = None) -> DealSet:
        """Return the deals of this game, or else of the latest."""
        id_, closes_at = (game or self.matches[-1]).table_id, self.due_at or self.window.ends_at
        length = self.options.length
        return DealSet(ORIGIN, id_, closes_at, True, self.guild_id, length, self.channel_id)


def split_id(deals_id: str) -> tuple[str, int]:
    """Return the league's id and the game's number."""
    league_id, game, *_ = deals_id.split("/")
    return league_id, int(game)
