"""Pure functions that derive a set's game from the bot's secret and the set's id."""

import hmac
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from bot.ai.levels import Level
from bot.ai.players import choose, choose_for_total
from bot.deals.model import SEAT, DealSet
from bot.engine.game import apply_and_deal
from bot.engine.scoring import Length
from bot.engine.secrecy import view_of
from bot.tables.model.location import NO_GUILD, Location
from bot.tables.model.options import Options, Pace, Policy
from bot.tables.model.state import TableState
from bot.tables.model.table import Person, Player, Table, new_id
from bot.tables.rules import lobby, randomness

OPTIONS = Options(pace=Pace.UNTIMED, hints=False, casual=True)
POLICY = Policy(is_listed=False, has_rematch=False)
RIVALS = (Player(level=Level.NORMAL),) * 2


def seed_of(secret: bytes, deals_id: str) -> str:
    return hmac.digest(secret, deals_id.encode(), "sha256").hex()


def table_for(seed: str, deals: DealSet, guild_id: int, person: Person, par: int) -> Table:
    return Table(
        new_id(),
        Location.in_panels(guild_id),
        replace(OPTIONS, length=deals.length),
        (Player(person.id, person.name, is_host=True), *RIVALS),
        policy=replace(POLICY, is_sealed=deals.is_sealed),
        origin=deals.origin,
        origin_id=deals.id,
        par=par,
        closes_at=deals.closes_at,
    )


@lru_cache(maxsize=1024)
def par_of(seed: str, length: Length) -> int:
    """Return par, which is what the coach scores from the person's seat."""
    unused, players = Random(), (Player(level=Level.HARD), *RIVALS)
    table = Table("par", Location.in_panels(NO_GUILD), replace(OPTIONS, length=length), players)
    state = lobby.begin(TableState(table, seed=seed), unused)
    while (game := state.game) and not game.is_over:
        view, seed_now = view_of(game, game.round.turn), randomness.computer_seed(state, unused)
        is_coachs = game.round.turn == SEAT
        move = (
            choose_for_total(view, seed_now) if is_coachs else choose(view, Level.NORMAL, seed_now)
        )
        state = replace(state, game=apply_and_deal(game, move, randomness.chance_at(state, unused)))
    assert game is not None
    return game.totals[SEAT]
