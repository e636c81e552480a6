"""The specification from which a new table is created."""

import secrets

from msgspec import Struct, field

from bot.tables.model.invitation import Invitation
from bot.tables.model.location import Location
from bot.tables.model.options import Options
from bot.tables.model.policy import Policy
from bot.tables.model.table import NO_FEATURE, Player, Table


def new_id() -> str:
    return secrets.token_hex(6)


class TableSpec(Struct, frozen=True):
    """A new table's location, options, players, policy, origin and random seed."""

    location: Location
    options: Options
    players: tuple[Player, ...]
    policy: Policy = field(default_factory=Policy)
    origin: str = NO_FEATURE
    origin_id: str = ""
    seed: str | None = None
    par: int | None = None
    closes_at: float | None = None
    has_lobby: bool = False
    """Without a lobby the game starts at once. With one, the first player is its host."""
    invitations: tuple[Invitation, ...] = ()
    id: str = field(default_factory=new_id)

    def table(self, now: float) -> Table:
        return Table(
            self.id,
            self.location,
            self.options,
            self.players,
            now,
            invitations=self.invitations,
            policy=self.policy,
            origin=self.origin,
            origin_id=self.origin_id,
            par=self.par,
            closes_at=self.closes_at,
        )
