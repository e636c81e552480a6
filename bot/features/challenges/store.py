"""Storage for challenges. Each has one row of `invitations`, which names its people."""

import msgspec
from msgspec.structs import asdict

from bot.deals.store import order_in
from bot.features.challenges.model import MOST_PLAYERS, ORIGIN, Challenge
from bot.infra.storage.statements import Statement, insert, update
from bot.tables.model.invitation import InvitationKind, InvitationStatus
from bot.tables.model.location import NO_GUILD
from bot.tables.storage.erasure import Rows
from bot.tables.storage.guilds import guild_statement
from bot.tables.storage.invitations import INVITATION, invitation_statements
from bot.tables.storage.people import PERSON, keep_nickname, nickname_in, person_of
from bot.tables.storage.store import FeatureStore

_JOINED = "invitations CROSS JOIN challenges ON id = subject"
_NAMES = f"(person = {person_of('?1')} OR sender = {person_of('?1')})"
_NOT_COLUMNS = ("invitation", "sender_name", "invitee_name")
_ATTEMPTS = f"attempts WHERE origin = '{ORIGIN}' AND deals = id"


class ChallengeStore(FeatureStore):
    """Reads and writes `challenges`."""

    ROWS = (Rows("challenges", goes_with_server=True),)

    async def load(self, challenge_id: str) -> Challenge | None:
        rows = await self._database.read(
            f"SELECT challenges.*, {INVITATION}, {nickname_in('invitations')} AS invitee_name,"
            f" {nickname_in('invitations', column='sender')} AS sender_name"
            f" FROM {_JOINED} WHERE id = ?",
            challenge_id,
        )
        if not rows:
            return None
        return msgspec.convert({**rows[0], "invitation": dict(rows[0])}, Challenge, strict=False)

    async def add(self, challenge: Challenge, *along: Statement) -> None:
        id_, guild_id = challenge.id, challenge.guild_id
        values = {
            name: value for name, value in asdict(challenge).items() if name not in _NOT_COLUMNS
        }
        await self._database.write(
            guild_statement(guild_id),
            insert("challenges", values),
            *invitation_statements(id_, guild_id, (), [challenge.invitation]),
            *(keep_nickname(guild_id, e.user_id, e.name) for e in challenge.people if e.user_id),
            *along,
        )

    async def save(self, old: Challenge, new: Challenge, *along: Statement) -> None:
        values = {name: getattr(new, name) for name in ("id", "chat", "has_bot", "is_closed")}
        await self._database.write(
            update("challenges", "id", values),
            *invitation_statements(new.id, new.guild_id, [old.invitation], [new.invitation]),
            *along,
        )

    async def all_open(self) -> list[str]:
        return await self._ids("challenges WHERE NOT is_closed")

    async def open_in(self, guild_id: int) -> list[str]:
        return await self._ids("challenges WHERE guild_id = ? AND NOT is_closed", guild_id)

    async def made_by(self, user_id: int) -> list[str]:
        return await self._ids(f"{_JOINED} WHERE sender = {PERSON} AND NOT is_closed", user_id)

    async def duel_between(self, one: int, other: int) -> str | None:
        sql = f"{_JOINED} WHERE sender = {PERSON} AND person = {PERSON} AND NOT is_closed"
        found = await self._ids(sql, one, other) or await self._ids(sql, other, one)
        return found[0] if found else None

    async def open_with(self, user_id: int) -> list[str]:
        """List the open challenges that name the person, or that they have begun."""
        begun = f"attempts CROSS JOIN challenges ON id = deals AND origin = '{ORIGIN}'"
        return await self._ids(
            f"{_JOINED} WHERE {_NAMES} AND NOT is_closed"
            f" UNION SELECT id FROM {begun} WHERE person = {person_of('?1')} AND NOT is_closed",
            user_id,
        )

    async def unplayed(self, user_id: int, guild_id: int, chat: bytes, most: int) -> list[str]:
        """List what the person has not begun: their own, and those open to all of this place."""
        is_for_all = f"(SELECT kind FROM invitations WHERE subject = id) != '{InvitationKind.DUEL}'"
        place = "chat = ?3" if guild_id == NO_GUILD else "guild_id = ?3"
        return await self._ids(
            f"(SELECT id, closes_at FROM {_JOINED} WHERE {_NAMES}"
            " AND NOT is_closed UNION SELECT id, closes_at FROM challenges"
            f" WHERE {place} AND NOT is_closed AND {is_for_all})"
            f" WHERE NOT EXISTS (SELECT 1 FROM {_ATTEMPTS} AND person = {person_of('?1')})"
            f" AND (SELECT count(*) FROM {_ATTEMPTS}) < {MOST_PLAYERS} ORDER BY closes_at LIMIT ?2",
            *(user_id, most, guild_id or chat),
        )

    async def played(self, user_id: int) -> list[str]:
        """List the open challenges at which the person's attempt is over."""
        return await self._ids(
            f"attempts CROSS JOIN challenges ON id = deals AND origin = '{ORIGIN}'"
            f" WHERE person = {PERSON} AND is_over AND NOT is_closed",
            user_id,
        )

    async def owed_in(self, chat: bytes) -> list[str]:
        return await self._ids("challenges WHERE chat = ? AND is_closed", chat)

    async def rematch_of(self, challenge_id: str) -> str | None:
        return next(iter(await self._ids("challenges WHERE follows = ?", challenge_id)), None)

    async def record(self, guild_id: int, user_id: int, rival_id: int) -> tuple[int, int]:
        """Count the server's challenges in which a person ranked ahead of, and behind, a rival.

        Only closed ones with a result count, since a change in the count would give away a score.
        """
        own, other = map(order_in, ("own", "other"))
        [(ahead, behind)] = await self._database.read(
            f"SELECT total({own} < {other}), total({own} > {other})"
            " FROM attempts own CROSS JOIN attempts other USING (origin, deals)"
            f" CROSS JOIN {_JOINED} WHERE subject = own.deals AND own.origin = '{ORIGIN}'"
            f" AND status IN ('{InvitationStatus.ACCEPTED}', '{InvitationStatus.LAPSED}')"
            f" AND own.person = {PERSON} AND other.person = {PERSON}"
            " AND challenges.guild_id = ? AND is_closed AND own.is_over AND other.is_over",
            *(user_id, rival_id, guild_id),
        )
        return int(ahead), int(behind)

    async def _ids(self, source: str, *parameters: object) -> list[str]:
        return await self._column(f"SELECT id FROM {source}", *parameters)
