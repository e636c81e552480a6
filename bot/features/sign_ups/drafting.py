"""Keeps drafts, and chooses the next question that their start time needs."""

import asyncio
from datetime import date, time

from cachetools import TTLCache

from bot.core.client import EasyPeasy
from bot.discord_io.parts import Screen
from bot.discord_io.reply import Reply
from bot.features.settings.exports import zones
from bot.features.sign_ups import start_time
from bot.features.sign_ups.draft import Draft
from bot.features.sign_ups.model import SignUpRefusal
from bot.features.sign_ups.typed_times import Readings, UnreadableTimeError, read_time
from bot.infra import calendar
from bot.tables.refusals import RefusedError

MOST_DAYS_AHEAD = 60
DRAFT_LIFE = 24 * 3600
MOST_DRAFTS = 10_000
FAR_ZONE = "Asia/Kathmandu"


class Drafts:
    """The competitions, and the changes to them, whose organisers have yet to confirm a start."""

    def __init__(self, bot: EasyPeasy) -> None:
        self._bot = bot
        self._by_id = TTLCache[str, Draft, float](MOST_DRAFTS, DRAFT_LIFE, bot.now)

    def keep(self, draft: Draft) -> None:
        self._by_id[draft.id] = draft

    def of(self, organiser_id: int, draft_id: str) -> Draft:
        draft = self._by_id.get(draft_id)
        if draft is None or draft.organiser_id != organiser_id:
            raise RefusedError(SignUpRefusal.DRAFT_LAPSED)
        return draft

    def target_of(self, draft_id: str) -> str | None:
        return draft.competition.id if (draft := self._by_id.get(draft_id)) else None

    async def ask_about_start(self, reply: Reply, draft: Draft) -> None:
        # A time such as `in 3 min` means the same in every zone, so nobody is asked for theirs.
        now = self._bot.now()
        here, elsewhere = [await self._read(draft, zone, now) for zone in (draft.zone, FAR_ZONE)]
        is_plain = bool(here.moments) and _seconds(here) == _seconds(elsewhere)
        if is_plain or (await self._bot.settings_of(reply.guild_id)).has_zone:
            question = await self.time_question(reply, draft)
        else:
            question = await self.zone_question(reply, draft)
        self.keep(draft)
        await reply.update(question)

    async def _read(self, draft: Draft, zone: str, now: float) -> Readings:
        try:
            return await asyncio.to_thread(read_time, draft.starts, calendar.local(now, zone))
        except UnreadableTimeError:
            raise RefusedError(SignUpRefusal.UNREADABLE_TIME, zone=draft.zone) from None

    async def zone_question(self, reply: Reply, draft: Draft) -> Screen:
        now = self._bot.now()
        offsets = await asyncio.to_thread(zones.by_offset, now)
        return start_time.which_zone(reply.say, draft, offsets, now)

    async def time_question(self, reply: Reply, draft: Draft) -> Screen:
        read = await self._read(draft, draft.zone, now := self._bot.now())
        if likely := [each for each in _seconds(read) if is_in_range(each, now)]:
            saves = await self.saves_zone(reply, draft)
            return start_time.which_time(reply.say, draft, likely, saves_zone=saves)
        days = [
            [hour for hour in _hours_of(day, draft.zone) if is_in_range(hour, now)]
            for day in read.days
        ]
        if not any(days):
            raise RefusedError(
                SignUpRefusal.TIME_OUT_OF_RANGE, days=MOST_DAYS_AHEAD, zone=draft.zone
            )
        return start_time.which_hour(reply.say, draft, list(filter(None, days)))

    async def saves_zone(self, reply: Reply, draft: Draft) -> bool:
        """Tell whether to save the picked zone: the server has none, and a manager picked it."""
        may_save = draft.is_zone_picked and reply.interaction.permissions.manage_guild
        return may_save and not (await self._bot.settings_of(reply.guild_id)).has_zone


def is_in_range(due: float, now: float) -> bool:
    return now < due <= now + MOST_DAYS_AHEAD * calendar.A_DAY.total_seconds()


def _seconds(read: Readings) -> list[int]:
    return [round(each.timestamp()) for each in read.moments]


def _hours_of(day: date, zone: str) -> list[int]:
    """List a day's hours without the duplicate that a change to summer time would cause."""
    return sorted({round(calendar.moment(day, time(hour), zone)) for hour in range(24)})
