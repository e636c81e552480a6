"""/tournament, and what players and organisers can press on its message."""

import discord
from discord import app_commands

from bot.engine.scoring import Length
from bot.model import calendar
from bot.model.options import Options, Pace
from bot.model.tournament import Entry, Tournament
from bot.tables.refusals import Refusal, RefusedError
from bot.text.names import plain_name, safe_name
from bot.text.typed_times import read_time
from bot.tournaments import rules
from bot.ui import controls, permissions, router
from bot.ui.cog import Cog, clicked, servers_only, slash
from bot.ui.opener import Opener
from bot.ui.options import LENGTH, PACE, Option
from bot.ui.registration import choices
from bot.ui.reply import Reply
from bot.ui.screens import menus
from bot.ui.screens import tournament as screens
from bot.ui.screens.parts import notice

TIMED = Option("pace", {text: pace for text, pace in PACE.values.items() if pace != Pace.UNTIMED})
MOST_DAYS_AHEAD = 60


class TournamentDesk(Cog):
    """Answers in private. The public message is the job's, in `tournament_steps`."""

    @slash("tournament")
    @servers_only
    @app_commands.choices(pace=choices(TIMED), length=choices(LENGTH))
    async def tournament(
        self,
        reply: Reply,
        games: app_commands.Range[int, 1, 10] = 3,
        pace: str = Pace.LIVE.value,
        length: str = Length.THREE_ROUNDS.value,
        starts: app_commands.Range[str, 1, 40] | None = None,
        name: app_commands.Range[str, 1, 40] | None = None,
    ) -> None:
        _require_moderator(reply)
        if not (await Opener(self.bot).is_allowed_here(reply) and await _can_hold_one(reply)):
            return
        say, due = await self.bot.public_language(reply), await self._start_time(reply, starts)
        options = Options(Length(length), Pace(pace), language=say.code)
        title = plain_name(name or "") or say("tournament-name")
        await self.bot.tournaments.open(
            (reply.guild_id, reply.channel_id), title, games, options, due
        )
        when = (
            reply.say("tournament-starts", time=str(round(due)))
            if due
            else reply.say("tournament-waits")
        )
        await reply.private(notice(f"{reply.say('tournament-opened')} {when}"))

    @clicked(controls.ENTER)
    async def enter(self, reply: Reply, tournament_id: str) -> None:
        await self._here(reply, tournament_id)
        tournament = await self.bot.tournaments.join(tournament_id, reply.person)
        await reply.private(notice(reply.say(f"entered-{tournament.stage}")))

    @clicked(controls.WITHDRAW)
    async def withdraw(self, reply: Reply, tournament_id: str) -> None:
        await self._here(reply, tournament_id)
        tournament = await self.bot.tournaments.leave(tournament_id, reply.person.id)
        await reply.private(notice(reply.say(f"withdrawn-{tournament.stage}")))

    @clicked(controls.MY_TABLE)
    async def my_table(self, reply: Reply, tournament_id: str) -> None:
        match = (await self._here(reply, tournament_id)).match_of(reply.person.id)
        if match is None or match.scores or not match.is_open:
            await reply.private(notice(reply.say("tournament-no-table")))
        elif match.thread_id:
            await reply.private(
                notice(reply.say("tournament-your-table", place=f"<#{match.thread_id}>"))
            )
        else:
            async with self.panel(reply, match.table_id, fresh=True):
                pass

    @clicked(controls.START_TOURNAMENT)
    async def begin(self, reply: Reply, tournament_id: str) -> None:
        await self._managed(reply, tournament_id)
        await self.bot.tournaments.start(tournament_id)
        await reply.acknowledge()

    @clicked(controls.RESUME_TOURNAMENT)
    async def resume(self, reply: Reply, tournament_id: str) -> None:
        await self._managed(reply, tournament_id)
        await self.bot.tournaments.resume(tournament_id)
        await reply.private(notice(reply.say("tournament-resumed")))

    @clicked(controls.MANAGE)
    async def manage(self, reply: Reply, tournament_id: str) -> None:
        await reply.private(
            screens.management(reply.say, await self._managed(reply, tournament_id))
        )

    @clicked(controls.ASK_TO_REMOVE)
    async def ask_to_remove(self, reply: Reply, tournament_id: str) -> None:
        tournament = await self._managed(reply, tournament_id)
        user_id = next(iter(router.selected_ids(reply.interaction)), 0)
        rules.leave(tournament, user_id, Entry.REMOVED)
        name = safe_name(reply.say, tournament.entrants[tournament.number_of(user_id) or 0].name)
        yes = controls.REMOVE(tournament_id, user_id)
        await reply.update(menus.confirmation(reply.say, "remove", yes, name=name))

    @clicked(controls.REMOVE)
    async def remove(self, reply: Reply, tournament_id: str, user_id: int) -> None:
        await self._managed(reply, tournament_id)
        await self.bot.tournaments.remove(tournament_id, reply.person, user_id)
        await reply.update(notice(reply.say("done")))

    @clicked(controls.ASK_TO_CLOSE)
    async def ask_to_close(self, reply: Reply, tournament_id: str, table_id: str) -> None:
        await self._managed(reply, tournament_id)
        yes = controls.CLOSE(tournament_id, table_id)
        await reply.update(menus.confirmation(reply.say, "close", yes))

    @clicked(controls.CLOSE)
    async def close(self, reply: Reply, tournament_id: str, table_id: str) -> None:
        await self._managed(reply, tournament_id)
        await self.bot.tournaments.close_game(tournament_id, table_id, reply.person)
        await reply.update(notice(reply.say("done")))

    @clicked(controls.ASK_TO_CALL_OFF)
    async def ask_to_call_off(self, reply: Reply, tournament_id: str) -> None:
        await self._managed(reply, tournament_id)
        yes = controls.CALL_OFF(tournament_id)
        await reply.update(menus.confirmation(reply.say, "call-off", yes))

    @clicked(controls.CALL_OFF)
    async def call_off(self, reply: Reply, tournament_id: str) -> None:
        await self._managed(reply, tournament_id)
        await self.bot.tournaments.cancel(tournament_id)
        await reply.update(notice(reply.say("done")))

    async def _here(self, reply: Reply, tournament_id: str) -> Tournament:
        tournament = await self.bot.tournaments.get(tournament_id)
        if tournament.guild_id != reply.guild_id:
            raise RefusedError(Refusal.NO_TOURNAMENT)
        return tournament

    async def _managed(self, reply: Reply, tournament_id: str) -> Tournament:
        _require_moderator(reply)
        rules.require_open(tournament := await self._here(reply, tournament_id))
        return tournament

    async def _start_time(self, reply: Reply, typed: str | None) -> float | None:
        if typed is None:
            return None
        zone, now = (await self.bot.settings_of(reply.guild_id)).timezone, self.bot.now()
        if (moment := read_time(typed, calendar.local(now, zone))) is None:
            raise RefusedError(Refusal.UNREADABLE_TIME, zone=zone)
        if not now < moment.timestamp() <= now + MOST_DAYS_AHEAD * calendar.A_DAY.total_seconds():
            raise RefusedError(Refusal.TIME_OUT_OF_RANGE, days=MOST_DAYS_AHEAD, zone=zone)
        return moment.timestamp()


def _require_moderator(reply: Reply) -> None:
    if not reply.person.is_moderator:
        raise RefusedError(Refusal.MODERATOR_ONLY)


async def _can_hold_one(reply: Reply) -> bool:
    """If not, the person has been told."""
    channel = reply.interaction.channel
    if reply.is_guest or not isinstance(channel, discord.TextChannel) or channel.is_news():
        await reply.private(notice(reply.say("tournament-text-channel")))
        return False
    if lacking := permissions.missing_to_post(reply.interaction):
        names = permissions.named(reply.say, lacking)
        await reply.private(notice(reply.say("tournament-lacks", permissions=names)))
    return not lacking


setup = TournamentDesk.add_to
