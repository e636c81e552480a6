"""/tournament, and what players and organisers can press on its message."""

import asyncio
from functools import partial

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.core.client import EasyPeasy
from bot.core.cog import Cog, clicked, servers_only, slash
from bot.core.confirming import confirmed
from bot.discord_io import permissions, router
from bot.discord_io.options import Option
from bot.discord_io.parts import Screen, notice, text
from bot.discord_io.registration import choices
from bot.discord_io.reply import Reply
from bot.engine.scoring import Length
from bot.features.settings.exports import change_settings, zones
from bot.features.tournaments import controls, rules, screens, start_time
from bot.features.tournaments.draft import Draft
from bot.features.tournaments.drafting import Drafts, is_in_range
from bot.features.tournaments.league import rules as league
from bot.features.tournaments.model import LEAGUE, ORIGIN, Match, Tournament, TournamentRefusal
from bot.features.tournaments.service import STEP, Tournaments
from bot.features.tournaments.steps import STANDINGS, TournamentSteps
from bot.infra.text.names import plain_name, safe_name
from bot.table_ui.options import LENGTH
from bot.table_ui.slots import Unplayed
from bot.tables.model.options import Options, Pace
from bot.tables.model.table import Title, new_id
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import seating

OWN_TIME = "own-time"
PACES = Option("pace", {OWN_TIME: Pace.UNTIMED, **{e.value: e for e in Pace if e.is_in_seconds}})
USUAL_DAYS = 2


class TournamentCommands(Cog):
    """Answers tournament commands in private. `TournamentSteps` draws the public message."""

    TOO_LATE = (
        *(Refusal.CLOSED, Refusal.ALREADY_STARTED, TournamentRefusal.OVER),
        *(TournamentRefusal.LAST_GAME, TournamentRefusal.NOT_STOPPED),
    )

    def __init__(self, bot: EasyPeasy) -> None:
        super().__init__(bot)
        self.tournaments = Tournaments(bot.tables, bot.store, bot.jobs, bot.uptime, bot.random)
        bot.jobs.handlers[STEP] = TournamentSteps(bot, self.tournaments).run
        bot.jobs.handlers[ORIGIN] = self.tournaments.note_table_news
        bot.jobs.handlers[LEAGUE] = self.tournaments.note_attempt_over
        bot.unplayed_games[LEAGUE] = self._unplayed
        bot.nicknames.listeners.append(self.tournaments.redraw_those_of)
        bot.uptime.listeners.append(partial(bot.background.ask_for, self.tournaments.look_again))
        self.drafts = Drafts(bot)

    async def show_present(self, reply: Reply, subject: str, why: str | None) -> None:
        # A draft's buttons name the draft, which knows the tournament that it would change.
        tournament = await self._here(reply, self.drafts.target_of(subject) or subject)
        if tournament.number_of(reply.person.id) in tournament.left_out:
            why = "\n".join(filter(None, (why, reply.say("tournament-you-sit-out"))))
        await reply.private(Screen(text(why), *screens.overview(reply.say, tournament).parts))

    @slash("tournament")
    @servers_only
    @app_commands.choices(pace=choices(PACES), length=choices(LENGTH))
    async def tournament(
        self,
        reply: Reply,
        games: app_commands.Range[int, 1, 10] = 3,
        pace: str | None = None,
        length: str | None = None,
        starts: app_commands.Range[str, 1, 40] | None = None,
        name: app_commands.Range[str, 1, 40] | None = None,
        days: app_commands.Range[int, 1, 7] | None = None,
    ) -> None:
        _require_moderator(reply)
        usual = await self.bot.settings_of(reply.guild_id)
        pace = pace or (OWN_TIME if days else usual.pace if usual.pace.is_in_seconds else Pace.LIVE)
        suits = pace != OWN_TIME or usual.length.counts_rounds
        length = length or (usual.length if suits else Length.THREE_ROUNDS)
        if days and pace != OWN_TIME:
            raise RefusedError(TournamentRefusal.LEAGUE_DAYS)
        if pace == OWN_TIME and not Length(length).counts_rounds:
            raise RefusedError(TournamentRefusal.LEAGUE_LENGTH)
        await self._require_fit_channel(reply)
        say = await self.bot.public_language(reply)
        options = Options(Length(length), Pace(str(PACES.values[pace])), language=say.code)
        days = (days or USUAL_DAYS) if pace == OWN_TIME else 0
        title = plain_name(name or "") or say("league-name" if days else "tournament-name")
        draft = Draft(reply.person.id, title, games, options, starts or "", usual.timezone, days)
        if starts is None:
            await self._open(reply, draft, None)
            await reply.private(start_time.opened(reply.say, None))
        else:
            await self.drafts.ask_about_start(reply, draft)

    @slash("tournament-edit")
    @servers_only
    async def edit(
        self,
        reply: Reply,
        name: app_commands.Range[str, 1, 40] | None = None,
        starts: app_commands.Range[str, 1, 40] | None = None,
    ) -> None:
        _require_moderator(reply)
        if not ((name := plain_name(name or "")) or starts):
            raise RefusedError(TournamentRefusal.NOTHING_TO_CHANGE)
        ids = await self.tournaments.open_ids(reply.guild_id)
        found = [await self.tournaments.get(each) for each in ids]
        if not (found := [each for each in found if each.channel_id == reply.channel_id]):
            raise RefusedError(TournamentRefusal.NONE_HERE)
        zone = (await self.bot.settings_of(reply.guild_id)).timezone
        draft = Draft(reply.person.id, "", 0, Options(), starts or "", zone, new_name=name)
        self.drafts.keep(draft)
        if len(found) > 1:
            found.sort(key=lambda each: each.opened_at)
            await reply.private(screens.which_tournament(reply.say, draft.id, found))
        else:
            await self.choose_tournament(reply, draft.id, found[0].id)

    @clicked(controls.DRAFT_TARGET)
    async def choose_tournament(self, reply: Reply, draft_id: str, tournament_id: str) -> None:
        draft = self._draft(reply, draft_id)
        draft.changes = tournament_id
        tournament = await self._managed(reply, tournament_id)
        if not draft.starts:
            await self.tournaments.act(tournament_id, partial(rules.edit, name=draft.new_name))
            await reply.update(notice(reply.say("done")))
            return
        rules.require_sign_up(tournament)
        draft.games = tournament.games
        draft.name = draft.new_name or tournament.name
        await self.drafts.ask_about_start(reply, draft)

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
                    raise RefusedError(TournamentRefusal.TIME_PASSED)
                if draft.changes:
                    await self._managed(reply, draft.changes)
                    await self.tournaments.act(
                        draft.changes, lambda t: rules.edit(t, draft.new_name, due)
                    )
                else:
                    await self._require_fit_channel(reply)
                    await self._open(reply, draft, due)
                draft.opened_for = due
                if await self.drafts.saves_zone(reply, draft):
                    await change_settings(
                        self.bot, reply.guild_id, timezone=draft.zone, is_zone_chosen=True
                    )
        await reply.update(start_time.opened(reply.say, draft.opened_for, is_new=not draft.changes))

    @clicked(controls.ENTER)
    async def enter(self, reply: Reply, tournament_id: str) -> None:
        await self._here(reply, tournament_id)
        tournament = await self.tournaments.join(tournament_id, reply.person)
        situation = "league" if tournament.is_league and tournament.matches else tournament.stage
        await reply.private(notice(reply.say(f"entered-{situation}")))

    @clicked(controls.WITHDRAW)
    async def withdraw(self, reply: Reply, tournament_id: str) -> None:
        await self._here(reply, tournament_id)
        tournament = await self.tournaments.act(
            tournament_id, lambda t: rules.leave(t, reply.person.id)
        )
        await reply.private(notice(reply.say(f"withdrawn-{tournament.stage}")))

    @clicked(controls.STANDINGS)
    async def standings(self, reply: Reply, tournament_id: str) -> None:
        await self.show_present(reply, tournament_id, None)

    @clicked(controls.ONWARD)
    async def onward(self, reply: Reply, tournament_id: str) -> None:
        await self._lead_to_table(reply, tournament_id, None)

    @clicked(controls.MY_TABLE)
    async def my_table(self, reply: Reply, tournament_id: str) -> None:
        await self._lead_to_table(reply, tournament_id, reply.say("tournament-no-table"))

    async def _lead_to_table(self, reply: Reply, tournament_id: str, if_none: str | None) -> None:
        match = (await self._here(reply, tournament_id)).match_of(reply.person.id)
        if match is None or not self.tables.is_open(match.table_id):
            await self.show_present(reply, tournament_id, if_none)
        elif match.thread_id:
            await reply.private(
                notice(reply.say("tournament-your-table", place=f"<#{match.thread_id}>"))
            )
        else:
            await self.show_panel(reply, match.table_id, fresh=True)

    @clicked(controls.PLAY_LEAGUE)
    async def play_league(self, reply: Reply, tournament_id: str, game: int) -> None:
        await self.require_member(reply, (await self.tournaments.get(tournament_id)).guild_id)
        try:
            attempt = await self.tournaments.play(tournament_id, game, reply.person)
        except RefusedError as error:
            if error.refusal is not TournamentRefusal.NO_OPEN_GAME:
                raise
            tournament = await self._here(reply, tournament_id)
            match = next((each for each in tournament.matches if each.game == game), None)
            await self._show_game(
                reply, tournament, match, reply.say("league-game-closed", game=game)
            )
        else:
            await self.show_panel(reply, attempt.table_id)

    @clicked(controls.LAST_GAME)
    async def last_game(self, reply: Reply, tournament_id: str) -> None:
        tournament = await self._here(reply, tournament_id)
        await self._show_game(reply, tournament, league.last_counted(tournament), None)

    async def _show_game(
        self, reply: Reply, tournament: Tournament, match: Match | None, why: str | None
    ) -> None:
        if match is None or not match.scores or match.is_void:
            await self.show_present(reply, tournament.id, why or reply.say("league-no-result"))
            return
        own = await self.tournaments.deals.own(league.deals_of(tournament, match), reply.person.id)
        table_id = own.table_id if own and own.total is not None else None
        result = screens.league_game(reply.say, tournament, match, table_id)
        await reply.private(Screen(text(why), *result.parts))

    @clicked(controls.START_TOURNAMENT)
    async def begin(self, reply: Reply, tournament_id: str) -> None:
        await self.begin_game(reply, tournament_id, 1)

    @clicked(controls.BEGIN_GAME)
    async def begin_game(self, reply: Reply, tournament_id: str, game: int) -> None:
        await self._managed(reply, tournament_id)
        await self.tournaments.start(tournament_id, game)
        # The public message shows the change, but a private copy of it would not.
        await (self.standings(reply, tournament_id) if reply.clicked_id else reply.acknowledge())

    @clicked(controls.RESUME_TOURNAMENT)
    async def resume(self, reply: Reply, tournament_id: str) -> None:
        await self._managed(reply, tournament_id)
        await self.tournaments.resume(tournament_id)
        await reply.private(notice(reply.say("tournament-resumed")))

    @clicked(controls.MANAGE)
    async def manage(self, reply: Reply, tournament_id: str) -> None:
        await reply.private(
            screens.management(
                reply.say, await self._managed(reply, tournament_id), reply.person.id
            )
        )

    @clicked(controls.PICK_TO_REMOVE)
    async def pick_to_remove(self, reply: Reply, tournament_id: str) -> None:
        await self.remove(
            reply, tournament_id, next(iter(router.selected_ids(reply.interaction)), 0)
        )

    @clicked(controls.REMOVE)
    async def remove(self, reply: Reply, tournament_id: str, user_id: int) -> None:
        tournament = await self._managed(reply, tournament_id)
        rules.remove(tournament, reply.person.id, user_id)
        name = safe_name(reply.say, tournament.entrants[tournament.number_of(user_id) or 0].name)
        question = "remove-from-league" if tournament.is_league else "remove"
        if await confirmed(reply, question, controls.REMOVE(tournament_id, user_id), name=name):
            await self.tournaments.remove(tournament_id, reply.person, user_id)
            await reply.update(notice(reply.say("done")))

    @clicked(controls.CLOSE)
    async def close(self, reply: Reply, tournament_id: str, table_id: str) -> None:
        await self._managed(reply, tournament_id)
        seating.require_referee((await self.tables.get(table_id)).table, reply.person)
        if await confirmed(reply, "close", controls.CLOSE(tournament_id, table_id)):
            await self.tournaments.close_game(tournament_id, table_id, reply.person)
            await reply.update(notice(reply.say("done")))

    @clicked(controls.CALL_OFF)
    async def call_off(self, reply: Reply, tournament_id: str) -> None:
        is_league = (await self._managed(reply, tournament_id)).is_league
        question = "call-off-league" if is_league else "call-off"
        if await confirmed(reply, question, controls.CALL_OFF(tournament_id)):
            await self.tournaments.act(tournament_id, rules.cancel)
            await reply.update(notice(reply.say("done")))

    async def _unplayed(self, reply: Reply) -> list[Unplayed]:
        games, user_id, deals = [], reply.person.id, self.tournaments.deals
        for each in await self.tournaments.entered_by(user_id):
            number = each.number_of(user_id)
            if number in each.left_out:
                title = Title(ORIGIN, each.name, each.game + 1)
                games.append(
                    Unplayed(title, each.due_at, controls.ENTER(each.id), state="left-out")
                )
            elif each.is_league and league.is_playable(each):
                title, play = (
                    Title(LEAGUE, each.name, each.game),
                    controls.PLAY_LEAGUE(each.id, each.game),
                )
                if number in each.window.done:
                    games.append(Unplayed(title, each.due_at, play, state="played"))
                elif number in league.awaited(each) and await deals.is_new_to(
                    league.deals_of(each), user_id
                ):
                    games.append(Unplayed(title, each.due_at, play))
        return games

    async def _open(self, reply: Reply, draft: Draft, due: int | None) -> None:
        terms = reply.guild_id, reply.channel_id, draft.name, draft.games, draft.options, due
        await self.tournaments.open(
            Tournament(
                new_id(), *terms, self.bot.now(), days=draft.days, organiser_id=draft.organiser_id
            )
        )

    async def _here(self, reply: Reply, tournament_id: str) -> Tournament:
        tournament = await self.tournaments.get(tournament_id)
        if tournament.guild_id != reply.guild_id:
            if tournament.number_of(reply.person.id) is None:
                raise RefusedError(TournamentRefusal.NO_TOURNAMENT)
            await self.require_member(reply, tournament.guild_id)
            reply.person = replace(reply.person, is_moderator=False)
        return tournament

    async def _managed(self, reply: Reply, tournament_id: str) -> Tournament:
        rules.require_open(tournament := await self._here(reply, tournament_id))
        _require_moderator(reply)
        return tournament

    async def _require_fit_channel(self, reply: Reply) -> None:
        await self.opener.require_allowed_here(reply)
        channel = reply.interaction.channel
        if reply.is_guest or not isinstance(channel, discord.TextChannel) or channel.is_news():
            raise RefusedError(TournamentRefusal.TEXT_CHANNEL)
        if lacking := permissions.missing_to_post(reply.interaction):
            names = permissions.named(reply.say, lacking)
            raise RefusedError(TournamentRefusal.CANNOT_POST, permissions=names)

    def _draft(self, reply: Reply, draft_id: str) -> Draft:
        _require_moderator(reply)
        return self.drafts.of(reply.person.id, draft_id)

    @Cog.listener()
    async def on_ready(self) -> None:
        """Redraw open tournaments, whose message or channel may have been deleted while offline."""
        await self.tournaments.redraw(*await self.tournaments.open_ids())

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._redraw_if_among({event.message_id})

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._redraw_if_among(event.message_ids)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.tournaments.redraw(*await self.tournaments.open_ids(channel.guild.id))

    async def _redraw_if_among(self, deleted: set[int]) -> None:
        for id_ in await self.bot.store.announcements.subjects(STANDINGS, deleted):
            if (await self.tournaments.get(id_)).is_open:
                await self.tournaments.redraw(id_)


def _require_moderator(reply: Reply) -> None:
    if not reply.person.is_moderator:
        raise RefusedError(Refusal.MODERATOR_ONLY)
