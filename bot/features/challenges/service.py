"""The service that applies people's requests and the passing of time to challenges."""

import asyncio
import hmac
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from msgspec.structs import replace

from bot.deals.model import Attempt
from bot.deals.service import SharedDeals
from bot.features.challenges import model
from bot.features.challenges.model import ORIGIN, Challenge
from bot.features.challenges.refusals import ChallengeRefusal
from bot.features.challenges.store import ChallengeStore
from bot.infra.jobs import Jobs
from bot.infra.locks import Locks
from bot.infra.storage.jobs import job_statement
from bot.infra.storage.statements import Statement
from bot.tables.model.location import NO_GUILD
from bot.tables.model.table import Person
from bot.tables.refusals import RefusedError
from bot.tables.service import Tables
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
        self.redraw = partial(jobs.schedule_now, STEP)
        self._jobs = jobs
        self._uptime = uptime
        self._opening = asyncio.Lock()
        self._lock = Locks()
        store.eraser.around_person[ORIGIN] = self._forgetting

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

    async def open(
        self, challenge: Challenge, may_ping: Callable[[], Awaitable[bool]]
    ) -> Challenge:
        """Store a new challenge, or return the rematch that someone else has begun first.

        `may_ping` is asked only once no limit can refuse, since it uses up an invitation.
        """
        async with self._opening:
            if challenge.follows and (begun := await self.store.rematch_of(challenge.follows)):
                return await self.get(begun)
            if len(await self.store.made_by(challenge.people[0].user_id or 0)) >= OPEN_BY_A_PERSON:
                raise RefusedError(ChallengeRefusal.TOO_MANY_OWN, most=OPEN_BY_A_PERSON)
            guild_id = challenge.guild_id
            if guild_id != NO_GUILD and len(await self.store.open_in(guild_id)) >= OPEN_IN_A_SERVER:
                raise RefusedError(ChallengeRefusal.TOO_MANY_HERE, most=OPEN_IN_A_SERVER)
            pings, last_outage = challenge.is_duel and await may_ping(), self._uptime.last_outage
            challenge = replace(challenge, pings_guest=pings, last_outage=last_outage)
            await self.store.add(challenge, self._next_step(challenge.id))
        self._jobs.poke()
        return challenge

    async def play(self, challenge_id: str, person: Person) -> Attempt:
        """Return the person's attempt, beginning it if need be. It cannot begin after closing."""
        async with self._lock(challenge_id):
            challenge, attempts = await self._catch_up(challenge_id)
            model.require_room(challenge, attempts, person.id)
            attempt = await self.deals.begin(challenge.deals, challenge.guild_id, person)
        if attempt not in attempts:
            await self.redraw(challenge_id)
        return attempt

    async def catch_up(self, challenge_id: str) -> tuple[Challenge, list[Attempt]]:
        """Return the challenge as it stands. Its attempts have totals only if it has closed."""
        async with self._lock(challenge_id):
            challenge, attempts = await self._catch_up(challenge_id)
            if not challenge.is_closed:
                return challenge, [replace(each, total=None) for each in attempts]
            if not challenge.is_told:
                attempts = await self.deals.close(challenge.deals)
            return challenge, attempts

    async def unplayed(self, user_id: int, guild_id: int, channel_id: int) -> list[Challenge]:
        chat = await self.chat_of(channel_id) if guild_id == NO_GUILD else b""
        ids = await self.store.unplayed(user_id, guild_id, chat, MOST_LISTED)
        return [await self.get(id_) for id_ in ids if not await self._bars.is_barred(id_, user_id)]

    async def begun(self, user_id: int) -> list[tuple[Challenge, str]]:
        """List the challenges that the person is playing, each with their table's id."""
        return [
            (await self.get(id_), table_id) for id_, table_id in await self.store.begun(user_id)
        ]

    async def note(self, challenge_id: str, **changes: object) -> None:
        """Record how the challenge's posts stand."""
        async with self._lock(challenge_id):
            await self.store.save(replace(await self.get(challenge_id), **changes))

    async def note_attempt_over(self, table_id: str) -> None:
        if table := await self.deals.settle(table_id):
            await self.redraw(table.origin_id)

    async def look_again(self) -> None:
        """Update every open challenge after an outage, or when a server has come or gone."""
        for challenge_id in await self.store.all_open():
            async with self._lock(challenge_id):
                await self._catch_up(challenge_id)

    async def _catch_up(self, challenge_id: str) -> tuple[Challenge, list[Attempt]]:
        before = await self.get(challenge_id)
        attempts = await self.deals.attempts(before.deals)
        service = self._uptime.service(before.guild_id, before.last_outage)
        if (after := model.caught_up(before, attempts, service)) != before:
            if after.closes_at != before.closes_at:
                await self.deals.postpone(after.deals)
            await self.store.save(after, self._next_step(challenge_id))
            self._jobs.poke()
        return after, attempts

    def _next_step(self, challenge_id: str) -> Statement:
        return job_statement(STEP, challenge_id, self._uptime.now())
