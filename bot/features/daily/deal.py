"""Pure functions that derive a day's game from the bot's secret and the date alone."""

import hmac
from datetime import date
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from bot.ai.levels import Level
from bot.ai.players import choose
from bot.engine.game import apply_and_deal
from bot.engine.secrecy import view_of
from bot.features.daily.model import ORIGIN, POLICY
from bot.infra import calendar
from bot.tables.model.location import NO_GUILD, Location
from bot.tables.model.options import Options, Pace
from bot.tables.model.spec import TableSpec
from bot.tables.model.state import TableState
from bot.tables.model.table import Person, Player
from bot.tables.rules import lobby, randomness

OPTIONS = Options(pace=Pace.UNTIMED, hints=False, casual=True)
RIVALS = (Player(level=Level.NORMAL),) * 2
SEAT = 0


def seed_of(secret: bytes, day: date) -> str:
    return hmac.digest(secret, str(day).encode(), "sha256").hex()


def spec_of(seed: str, day: date, guild_id: int, person: Person) -> TableSpec:
    players = (Player(person.id, person.name, is_host=True), *RIVALS)
    location, closes_at = Location.in_panels(guild_id), calendar.over_everywhere(day)
    return TableSpec(
        location, OPTIONS, players, POLICY, ORIGIN, str(day), seed, par_of(seed), closes_at
    )


@lru_cache(maxsize=8)
def par_of(seed: str) -> int:
    """Return the day's par, which is what the `hard` computer scores from the person's seat."""
    unused, players = Random(), (Player(level=Level.HARD), *RIVALS)
    table = TableSpec(Location.in_panels(NO_GUILD), OPTIONS, players).table(now=0)
    state = lobby.begin(TableState(table, seed=seed), unused)
    while (game := state.game) and not game.is_over:
        level = players[game.round.turn].level or Level.HARD
        move = choose(
            view_of(game, game.round.turn), level, randomness.computer_seed(state, unused)
        )
        state = replace(state, game=apply_and_deal(game, move, randomness.chance_at(state, unused)))
    assert game is not None
    return game.totals[SEAT]
