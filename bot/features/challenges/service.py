"""The service that applies people's requests and the passing of time to challenges."""

import asyncio
import hmac
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from math import inf

from msgspec.structs import replace

from bot.deals.model import SEAT, Attempt
from bot.deals.service import SharedDeals
from bot.features.challenges import model
from bot.features.challenges.model import ORIGIN, Challenge, ChallengeRefusal
from bot.features.challenges.store import ChallengeStore
from bot.infra.jobs import Jobs
from bot.infra.locks import Locks
from bot.infra.storage.jobs import job_statement
from bot.infra.storage.statements import Statement
from bot.tables.model.invitation import InvitationStatus
from bot.tables.model.location import NO_GUILD
from bot.tables.model.table import Ending, Person, Table, Title
from bot.tables.refusals import RefusedError
from bot.tables.service import Tables
from bot.tables.storage.calls import Call
from bot.tables.storage.store import Store
from bot.tables.uptime import Uptime

STEP = "challenge-step"
"""This job runs after a challenge changes and when it is due, to close it and draw its posts."""
OPEN_BY_A_PERSON = 5
OPEN_IN_A_SERVER = 25
MOST_LISTED = 50


class Challenges:
    """Changes challenges. Each change is committed before it returns, or raises RefusedError."""

    def __init__(self, tables: Tables, store: Store, jobs: Jobs, uptime: Uptime) -> None:
        self.deals = SharedDeals(tables, store, uptime)
        self.store = ChallengeStore(store)
        self._bars = store.bars
        self._calls = store.calls
        self.redraw = partial(jobs.schedule_now, STEP)
        self._jobs = jobs
        self._uptime = uptime
        self._opening = asyncio.Lock()
        self._lock = Locks()
        store.eraser.around_person[ORIGIN] = self._forgetting
        tables.titles[ORIGIN] = self.title_of

    @asynccontextmanager
    async def _forgetting(self, user_id: int) -> AsyncIterator[None]:
        """Redraw an erased person's challenges without their name, and stop waiting for them."""
        theirs = await self.store.open_with(user_id)
        yield
        await self.redraw(*theirs)

    async def get(self, challenge_id: str) -> Challenge:
        if (challenge := await self.store.load(challenge_id)) is None:
            raise RefusedError(ChallengeRefusal.NO_CHALLENGE)
        return challenge

    async def chat_of(self, channel_id: int) -> bytes:
        return hmac.digest(await self._bars.secret(), f"chat {channel_id}".encode(), "sha256")

    async def open(self, challenge: Challenge) -> Challenge:
        """Store a new challenge, or return the duel or the rematch that is there already."""
        sender_id, user_id = challenge.invitation.sender_id or 0, challenge.invitation.user_id
        async with self._opening:
            if user_id and (begun := await self.store.duel_between(sender_id, user_id)):
                return await self.get(begun)
            if challenge.follows and (begun := await self.store.rematch_of(challenge.follows)):
                if not (rematch := await self.get(begun)).is_closed:
                    return rematch
                challenge = replace(challenge, follows=None)
            if len(await self.store.made_by(sender_id)) >= OPEN_BY_A_PERSON:
                raise RefusedError(ChallengeRefusal.TOO_MANY_OWN, most=OPEN_BY_A_PERSON)
            guild_id = challenge.guild_id
            if guild_id != NO_GUILD and len(await self.store.open_in(guild_id)) >= OPEN_IN_A_SERVER:
                raise RefusedError(ChallengeRefusal.TOO_MANY_HERE, most=OPEN_IN_A_SERVER)
            pings = challenge.is_duel and await self.may_notify(challenge, "message")
            challenge = replace(challenge, pings_invitee=pings)
            await self.store.add(challenge, self._next_step(challenge.id))
        self._jobs.poke()
        return challenge

    async def may_notify(self, challenge: Challenge, post: str) -> bool:
        """Tell whether this post of a duel may notify the person who was invited to it."""
        people = challenge.invitation.user_id, challenge.invitation.sender_id
        call = Call(challenge.guild_id, *people, f"{challenge.id} {post}", self._uptime.now())
        return await self._calls.may_notify(call)

    async def change(
        self, challenge_id: str, rule: Callable[[Challenge, Sequence[Attempt]], Challenge]
    ) -> bool:
        """Apply a rule, such as declining, and return whether the challenge was still open."""
        async with self._lock(challenge_id):
            challenge, attempts = await self._close_if_due(challenge_id)
            await self._save(challenge, rule(challenge, attempts))
        return not challenge.is_closed

    async def play(self, challenge_id: str, person: Person) -> Attempt:
        """Return the person's attempt, beginning it if need be. It cannot begin after closing."""
        async with self._lock(challenge_id):
            challenge, attempts = await self._close_if_due(challenge_id)
            model.require_room(challenge, attempts, person.id)
            attempt = await self.deals.begin(challenge.deals, challenge.guild_id, person)
        if attempt not in attempts:
            await self.redraw(challenge_id)
        return attempt

    async def advance(self, challenge_id: str) -> tuple[Challenge, list[Attempt]]:
        """Close the challenge if it is due, and return it. An open one shows no totals."""
        async with self._lock(challenge_id):
            challenge, attempts = await self._close_if_due(challenge_id)
            if not challenge.is_closed:
                return challenge, [replace(each, total=None, given_away=None) for each in attempts]
            if not challenge.is_told:
                attempts = await self.deals.close(challenge.deals, _ending(challenge))
            return challenge, attempts

    async def unplayed(self, user_id: int, guild_id: int, channel_id: int) -> list[Challenge]:
        chat = await self.chat_of(channel_id) if guild_id == NO_GUILD else b""
        ids = await self.store.unplayed(user_id, guild_id, chat, MOST_LISTED)
        return [await self.get(id_) for id_ in ids if not await self._bars.is_barred(id_, user_id)]

    async def title_of(self, table: Table) -> Title:
        return (await self.get(table.origin_id)).title_for(table.players[SEAT].user_id)

    async def note(self, challenge_id: str, **changes: object) -> None:
        """Record how the challenge's posts stand."""
        async with self._lock(challenge_id):
            await self.store.save(old := await self.get(challenge_id), replace(old, **changes))

    async def note_attempt_over(self, table_id: str) -> None:
        if table := await self.deals.settle(table_id):
            await self.redraw(table.origin_id)

    async def look_again(self) -> None:
        """Close the challenges that a restore has voided, or that fell due in an outage."""
        for challenge_id in await self.store.all_open():
            async with self._lock(challenge_id):
                await self._close_if_due(challenge_id)

    async def _close_if_due(self, challenge_id: str) -> tuple[Challenge, list[Attempt]]:
        before = await self.get(challenge_id)
        attempts = await self.deals.attempts(before.deals)
        if before.is_closed:
            return before, attempts
        if self._uptime.voids(before.opened_at, inf):
            after = model.with_invitation(before, status=InvitationStatus.VOID)
        else:
            after = model.closed_if_due(before, attempts, self._uptime.now())
        if after != before:
            await self._save(before, after)
        return after, attempts

    async def _save(self, old: Challenge, new: Challenge) -> None:
        await self.store.save(old, new, self._next_step(new.id))
        self._jobs.poke()

    def _next_step(self, challenge_id: str) -> Statement:
        return job_statement(STEP, challenge_id, self._uptime.now())


def _ending(challenge: Challenge) -> Ending:
    """Return the ending of the attempts that are unfinished when the challenge closes."""
    if challenge.invitation.status is InvitationStatus.VOID:
        return Ending.VOID
    return Ending.CALLED_OFF if challenge.invitation.is_cancelled else Ending.LAPSED
