"""/tournament-edit, and the buttons that tournaments and leagues share."""

import asyncio
from functools import partial
from typing import Any

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.core.client import EasyPeasy
from bot.core.cog import Cog, clicked, servers_only, slash
from bot.core.confirming import confirmed
from bot.discord_io import router
from bot.discord_io.parts import notice
from bot.discord_io.reply import Reply
from bot.features.settings.exports import change_settings, zones
from bot.features.sign_ups import controls, rules, screens, start_time
from bot.features.sign_ups.cog import CompetitionCog, require_moderator
from bot.features.sign_ups.draft import Draft
from bot.features.sign_ups.drafting import Drafts, is_in_range
from bot.features.sign_ups.model import AnyCompetition, SignUpRefusal
from bot.features.sign_ups.steps import OVERVIEW
from bot.features.sign_ups.store import CompetitionStore
from bot.infra.text.names import plain_name, safe_name
from bot.tables.refusals import RefusedError

Kind = CompetitionCog[Any]


class SignUps(Cog):
    """Finds the cog of a competition's kind, and leaves to it whatever differs."""

    TOO_LATE = CompetitionCog.TOO_LATE

    def __init__(self, bot: EasyPeasy) -> None:
        super().__init__(bot)
        self.store = CompetitionStore(bot.store)
        self.drafts = bot.shared(Drafts)

    @property
    def _kinds(self) -> dict[str | None, Kind]:
        cogs = (each for each in self.bot.cogs.values() if isinstance(each, CompetitionCog))
        return {each.service.kind.KIND: each for each in cogs}

    async def _kind_of(self, competition_id: str) -> Kind:
        if (kind := self._kinds.get(await self.store.kind_of(competition_id))) is None:
            raise RefusedError(SignUpRefusal.NOT_FOUND)
        return kind

    async def _open_in(self, guild_id: int) -> list[AnyCompetition]:
        ids = await self.store.open_in(guild_id)
        return [await (await self._kind_of(each)).service.get(each) for each in ids]

    async def show_present(self, reply: Reply, subject: str, why: str | None) -> None:
        # A draft's buttons name the draft, which knows the competition that it would change.
        subject = self.drafts.target_of(subject) or subject
        await (await self._kind_of(subject)).show_present(reply, subject, why)

    @clicked(controls.STANDINGS)
    async def standings(self, reply: Reply, competition_id: str) -> None:
        await self.show_present(reply, competition_id, None)

    @clicked(controls.ENTER)
    async def enter(self, reply: Reply, competition_id: str) -> None:
        await (kind := await self._kind_of(competition_id)).here(reply, competition_id)
        await reply.private(
            kind.joined(reply, await kind.service.join(competition_id, reply.person))
        )

    @clicked(controls.WITHDRAW)
    async def withdraw(self, reply: Reply, competition_id: str) -> None:
        await (kind := await self._kind_of(competition_id)).here(reply, competition_id)
        after = await kind.service.act(
            competition_id, partial(rules.leave, user_id=reply.person.id)
        )
        await reply.private(notice(reply.say(f"withdrawn-{after.stage}")))

    @clicked(controls.START)
    async def begin(self, reply: Reply, competition_id: str) -> None:
        await self.begin_game(reply, competition_id, 1)

    @clicked(controls.BEGIN_GAME)
    async def begin_game(self, reply: Reply, competition_id: str, game: int) -> None:
        await (kind := await self._kind_of(competition_id)).managed(reply, competition_id)
        await kind.service.start(competition_id, game)
        # The public message shows the change, but a private copy of it would not.
        await (self.standings(reply, competition_id) if reply.clicked_id else reply.acknowledge())

    @clicked(controls.MANAGE)
    async def manage(self, reply: Reply, competition_id: str) -> None:
        competition = await (kind := await self._kind_of(competition_id)).managed(
            reply, competition_id
        )
        more = kind.further_management(reply, competition)
        await reply.private(screens.management(reply.say, competition, *more))

    @clicked(controls.PICK_TO_REMOVE)
    async def pick_to_remove(self, reply: Reply, competition_id: str) -> None:
        user_id = next(iter(router.selected_ids(reply.interaction)), 0)
        await self.remove(reply, competition_id, user_id)

    @clicked(controls.REMOVE)
    async def remove(self, reply: Reply, competition_id: str, user_id: int) -> None:
        competition = await (kind := await self._kind_of(competition_id)).managed(
            reply, competition_id
        )
        rules.remove(competition, reply.person.id, user_id)
        name = safe_name(reply.say, competition.entrants[competition.number_of(user_id) or 0].name)
        again = controls.REMOVE(competition_id, user_id)
        if await confirmed(reply, f"remove-from-{competition.KIND}", again, name=name):
            await kind.service.remove(competition_id, reply.person, user_id)
            await reply.update(notice(reply.say("done")))

    @clicked(controls.CALL_OFF)
    async def call_off(self, reply: Reply, competition_id: str) -> None:
        competition = await (kind := await self._kind_of(competition_id)).managed(
            reply, competition_id
        )
        if await confirmed(
            reply, f"call-off-{competition.KIND}", controls.CALL_OFF(competition_id)
        ):
            await kind.service.act(competition_id, rules.cancel)
            await reply.update(notice(reply.say("done")))

    @slash("tournament-edit")
    @servers_only
    async def edit(
        self,
        reply: Reply,
        name: app_commands.Range[str, 1, 40] | None = None,
        starts: app_commands.Range[str, 1, 40] | None = None,
    ) -> None:
        require_moderator(reply)
        if not ((name := plain_name(name or "")) or starts):
            raise RefusedError(SignUpRefusal.NOTHING_TO_CHANGE)
        found = [e for e in await self._open_in(reply.guild_id) if e.channel_id == reply.channel_id]
        if not found:
            raise RefusedError(SignUpRefusal.NONE_HERE)
        zone = (await self.bot.settings_of(reply.guild_id)).timezone
        draft = Draft(reply.person.id, found[0], starts or "", zone, is_change=True, new_name=name)
        self.drafts.keep(draft)
        if len(found) > 1:
            found.sort(key=lambda each: each.opened_at)
            await reply.private(screens.which_one(reply.say, draft.id, found))
        else:
            await self.choose_target(reply, draft.id, found[0].id)

    @clicked(controls.DRAFT_TARGET)
    async def choose_target(self, reply: Reply, draft_id: str, competition_id: str) -> None:
        draft, kind = self._draft(reply, draft_id), await self._kind_of(competition_id)
        draft.competition = await kind.here(reply, competition_id)
        await kind.managed(reply, competition_id)
        if draft.starts:
            rules.require_sign_up(draft.competition)
            await self.drafts.ask_about_start(reply, draft)
        else:
            await kind.service.act(competition_id, partial(rules.edit, name=draft.new_name))
            await reply.update(notice(reply.say("done")))

    @clicked(controls.DRAFT_ZONES)
    async def ask_for_zone(self, reply: Reply, draft_id: str) -> None:
        await reply.update(await self.drafts.zone_question(reply, self._draft(reply, draft_id)))

    @clicked(controls.DRAFT_OFFSET)
    async def choose_offset(self, reply: Reply, draft_id: str, minutes: int) -> None:
        draft, now = self._draft(reply, draft_id), self.bot.now()
        if found := (await asyncio.to_thread(zones.by_offset, now)).get(minutes):
            await reply.update(start_time.which_city(reply.say, draft, found, now))
        else:  # Summer time has begun or ended since the menu was shown.
            await self.ask_for_zone(reply, draft_id)

    @clicked(controls.DRAFT_ZONE)
    async def choose_zone(self, reply: Reply, draft_id: str, zone: str) -> None:
        draft = self._draft(reply, draft_id)
        draft.zone, draft.is_zone_picked = zone, True
        await reply.update(await self.drafts.time_question(reply, draft))

    @clicked(controls.DRAFT_HOUR)
    async def choose_hour(self, reply: Reply, draft_id: str, due: int) -> None:
        draft = self._draft(reply, draft_id)
        saves = await self.drafts.saves_zone(reply, draft)
        await reply.update(start_time.which_time(reply.say, draft, [due], saves_zone=saves))

    @clicked(controls.OPEN_DRAFT)
    async def open_draft(self, reply: Reply, draft_id: str, due: int) -> None:
        draft = self._draft(reply, draft_id)
        async with draft.opening:
            if draft.opened_for is None:
                if not is_in_range(due, self.bot.now()):
                    raise RefusedError(SignUpRefusal.TIME_PASSED)
                await self._carry_out(reply, draft, due)
                draft.opened_for = due
                if await self.drafts.saves_zone(reply, draft):
                    await change_settings(
                        self.bot, reply.guild_id, timezone=draft.zone, is_zone_chosen=True
                    )
        await reply.update(
            start_time.opened(reply.say, draft.opened_for, is_new=not draft.is_change)
        )

    async def _carry_out(self, reply: Reply, draft: Draft, due: int) -> None:
        competition, kind = draft.competition, self._kinds[draft.competition.KIND]
        if draft.is_change:
            await kind.managed(reply, competition.id)
            await kind.service.act(
                competition.id, partial(rules.edit, name=draft.new_name, starts=due)
            )
        else:
            await kind.require_fit_channel(reply)
            await kind.service.open(replace(competition, due_at=due, opened_at=self.bot.now()))

    def _draft(self, reply: Reply, draft_id: str) -> Draft:
        require_moderator(reply)
        return self.drafts.of(reply.person.id, draft_id)

    @Cog.listener()
    async def on_ready(self) -> None:
        """Redraw what is open, as its message or channel may have been deleted while offline."""
        for kind in self._kinds.values():
            await kind.service.redraw(*await kind.service.open_ids())

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._redraw_if_among({event.message_id})

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._redraw_if_among(event.message_ids)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        for each in await self._open_in(channel.guild.id):
            await self._kinds[each.KIND].service.redraw(each.id)

    async def _redraw_if_among(self, deleted: set[int]) -> None:
        for id_ in await self.bot.store.announcements.subjects(OVERVIEW, deleted):
            service = (await self._kind_of(id_)).service
            if (await service.get(id_)).is_open:
                await service.redraw(id_)
