"""The options of a table, from which its command choices, menus and parsing are made."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.ai.levels import Level
from bot.discord_io.controls import SNOWFLAKE, UnknownControlError
from bot.discord_io.options import SWITCH, Option, parse
from bot.engine.cards import MAX_PLAYERS
from bot.engine.scoring import Length
from bot.infra.text.catalogue import languages
from bot.tables.model.invitation import Invitation, InvitationKind
from bot.tables.model.location import Location
from bot.tables.model.options import Options, Pace
from bot.tables.model.table import Person, Player, Table, new_id

LENGTH = Option("length", {each.value: each for each in Length})
PACE = Option("pace", {each.value: each for each in Pace})
LEVEL = Option("level", {each.value: each for each in Level})
LANGUAGE = Option("language", {code: code for code in languages()})
PEEK = Option("peek", SWITCH)
HINTS = Option("hints", SWITCH)
CASUAL = Option("casual", {"no": False, "yes": True})

OF_A_TABLE = (LENGTH, PACE, LEVEL, LANGUAGE, PEEK, HINTS, CASUAL)


class TableRequest(NamedTuple):
    """A table that someone has asked for. Its text form fits in a control's id."""

    options: Options
    computers: int
    invitee_id: int = 0
    """This is the id of the person to invite, or 0 for nobody."""

    def lobby_at(self, location: Location, host: Person, rivals: Sequence[int] = ()) -> Table:
        """Describe the lobby. Given the `rivals` of an earlier game, it is their rematch."""
        computers = [Player(level=self.options.level)] * self.computers
        players = Player(host.id, host.name, is_host=True), *computers
        invitations = [Invitation(InvitationKind.REMATCH, host.id, each) for each in rivals]
        if self.invitee_id:
            invitations.append(Invitation(InvitationKind.TABLE, host.id, self.invitee_id))
        return Table(new_id(), location, self.options, players, invitations=tuple(invitations))

    def __str__(self) -> str:
        texts = (each.text_of(getattr(self.options, each.name)) for each in OF_A_TABLE)
        seats = f"{self.computers}+{self.invitee_id}" if self.invitee_id else str(self.computers)
        return ",".join((seats, *texts))

    @classmethod
    def parse(cls, text: str) -> "TableRequest":
        """Read the text form. Options are only ever appended, so an old control lacks the last."""
        seats, *texts = text.split(",")
        computers, _, invitee_id = seats.partition("+")
        if computers not in map(str, range(MAX_PLAYERS)) or not SNOWFLAKE.fullmatch(
            invitee_id or "0"
        ):
            raise UnknownControlError
        pairs = zip(OF_A_TABLE, texts, strict=False)
        chosen = {option.name: parse(OF_A_TABLE, option.name, each) for option, each in pairs}
        return cls(replace(Options(), **chosen), int(computers), int(invitee_id or 0))
