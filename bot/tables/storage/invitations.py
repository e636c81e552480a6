"""Invitations of every kind, and whose invitations a person wants no more."""

from collections.abc import Iterator, Sequence

from bot.infra.storage.queries import Queries
from bot.infra.storage.statements import Lookup, Statement, insert, statement
from bot.tables.model.invitation import Invitation, InvitationStatus
from bot.tables.storage.people import PERSON, keep_people, person_lookup, person_of, user_id_in

INVITATION = (
    f"kind, {user_id_in('invitations', 'sender')} AS sender_id,"
    f" {user_id_in('invitations')} AS user_id, invitations.status, is_reminded"
)
OPEN_TO_PERSON = f"invitations.person = {PERSON} AND invitations.status = '{InvitationStatus.OPEN}'"
_SENDERS_NAME = (
    "SELECT name FROM invitations CROSS JOIN {} AS own USING (guild_id)"
    " WHERE (invitations.person, invitations.sender, own.person)"
    " = (blocks.person, blocks.sender, blocks.sender)"
)


def invitation_statements(
    subject: str, guild_id: int, before: Sequence[Invitation], after: Sequence[Invitation]
) -> Iterator[Statement]:
    """Store the changes in a lobby's or a challenge's invitations. `subject` is its id.

    The people are written only once, so that a later change never undoes an erasure.
    """
    for number, each in enumerate(after):
        life = {"status": each.status, "is_reminded": each.is_reminded}
        if number >= len(before):
            sender = Lookup("sender", person_of(":sender_id"), {"sender_id": each.sender_id})
            values = {"subject": subject, "number": number, "guild_id": guild_id, "kind": each.kind}
            yield keep_people(each.sender_id, each.user_id)
            yield insert("invitations", values | life, sender, person_lookup(each.user_id))
        elif each != before[number]:
            sql = "UPDATE invitations SET status = ?, is_reminded = ?"
            yield statement(
                f"{sql} WHERE subject = ? AND number = ?", *life.values(), subject, number
            )


class InvitationStore(Queries):
    """Reads `invitations`, and reads and writes `blocks`."""

    async def lobbies_for(self, user_id: int) -> list[str]:
        sql = f"SELECT id FROM invitations CROSS JOIN tables ON id = subject WHERE {OPEN_TO_PERSON}"
        return await self._column(sql, user_id)

    async def has_invited(self, subject: str, user_id: int) -> bool:
        sql = f"SELECT 1 FROM invitations WHERE subject = ? AND person = {PERSON}"
        return bool(await self._database.read(sql, subject, user_id))

    async def are_welcome(self, sender_id: int, user_id: int) -> bool:
        return not await self._database.read(
            "SELECT 1 FROM preferences WHERE user_id = ? AND NOT invitations"
            f" UNION ALL SELECT 1 FROM blocks WHERE person = {PERSON} AND sender = {PERSON}",
            *(user_id, user_id, sender_id),
        )

    async def block(self, subject: str, user_id: int) -> None:
        """Refuse further invitations from whoever last invited the person to this subject."""
        await self._commit(
            "REPLACE INTO blocks (person, sender) SELECT person, sender"
            f" FROM invitations WHERE subject = ? AND person = {PERSON} AND sender IS NOT NULL"
            " ORDER BY number DESC LIMIT 1",
            *(subject, user_id),
        )

    async def unblock(self, user_id: int, sender_id: int) -> None:
        sql = f"DELETE FROM blocks WHERE person = {PERSON} AND sender = {PERSON}"
        await self._commit(sql, user_id, sender_id)

    async def blocked_by(self, user_id: int) -> dict[int, str]:
        """Return each blocked sender's id, with their name where they sent the invitation."""
        name = f"({_SENDERS_NAME.format('nicknames')}), ({_SENDERS_NAME.format('names')})"
        sql = f"SELECT {user_id_in('blocks', 'sender')}, coalesce({name}, '') FROM blocks"
        return dict(
            map(tuple, await self._database.read(f"{sql} WHERE person = {PERSON}", user_id))
        )
