"""/tournament, and the buttons that only a tournament has."""

from functools import partial

from discord import app_commands

from bot.core.client import EasyPeasy
from bot.core.cog import clicked, servers_only, slash
from bot.core.confirming import confirmed
from bot.discord_io.options import Option
from bot.discord_io.parts import Item, Screen, notice, text
from bot.discord_io.registration import choices
from bot.discord_io.reply import Reply
from bot.engine.scoring import Length
from bot.features.sign_ups.cog import CompetitionCog, require_moderator
from bot.features.sign_ups.controls import ENTER
from bot.features.tournaments import controls, screens
from bot.features.tournaments.model import ORIGIN, Tournament, TournamentRefusal
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.steps import TournamentSteps
from bot.infra.text.names import plain_name
from bot.table_ui.options import LENGTH
from bot.table_ui.slots import Unplayed
from bot.tables.model.options import Options, Pace
from bot.tables.model.table import Title, new_id
from bot.tables.rules import seating

PACES = Option("pace", {each.value: each for each in Pace if each.is_in_seconds})


class TournamentCommands(CompetitionCog[Tournament]):
    """Opens tournaments, and leads their players to their tables."""

    TOO_LATE = (*CompetitionCog.TOO_LATE, TournamentRefusal.NOT_STOPPED)

    def __init__(self, bot: EasyPeasy) -> None:
        self.tournaments = Tournaments(bot.tables, bot.store, bot.jobs, bot.uptime, bot.random)
        super().__init__(bot, TournamentSteps(bot, self.tournaments))
        bot.jobs.handlers[ORIGIN] = self.tournaments.note_table_news
        bot.unplayed_games[ORIGIN] = self._unplayed
        bot.uptime.listeners.append(partial(bot.background.ask_for, self.tournaments.look_again))

    def present(self, reply: Reply, competition: Tournament) -> Screen:
        sits_out = competition.number_of(reply.person.id) in competition.left_out
        why = text(reply.say("tournament-you-sit-out") if sits_out else None)
        return Screen(why, *screens.overview(reply.say, competition).parts)

    def joined(self, reply: Reply, competition: Tournament) -> Screen:
        is_last = not competition.takes_entries
        return notice(reply.say("entered-game")) if is_last else super().joined(reply, competition)

    def further_management(self, reply: Reply, competition: Tournament) -> list[Item]:
        return screens.games_to_close(reply.say, competition, reply.person.id)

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
    ) -> None:
        require_moderator(reply)
        usual, say = (
            await self.bot.settings_of(reply.guild_id),
            await self.bot.public_language(reply),
        )
        pace = pace or (usual.pace if usual.pace.is_in_seconds else Pace.LIVE)
        options = Options(Length(length or usual.length), Pace(pace), language=say.code)
        title = plain_name(name or "") or say("tournament-name")
        terms = reply.guild_id, reply.channel_id, title, games, options, None, self.bot.now()
        await self.propose(
            reply, Tournament(new_id(), *terms, organiser_id=reply.person.id), starts
        )

    @clicked(controls.ONWARD)
    async def onward(self, reply: Reply, tournament_id: str) -> None:
        await self._lead_to_table(reply, tournament_id, None)

    @clicked(controls.MY_TABLE)
    async def my_table(self, reply: Reply, tournament_id: str) -> None:
        await self._lead_to_table(reply, tournament_id, reply.say("tournament-no-table"))

    async def _lead_to_table(self, reply: Reply, tournament_id: str, if_none: str | None) -> None:
        match = (await self.here(reply, tournament_id)).match_of(reply.person.id)
        if match is None or not self.tables.is_open(match.table_id):
            await self.show_present(reply, tournament_id, if_none)
        elif match.thread_id:
            await reply.private(
                notice(reply.say("tournament-your-table", place=f"<#{match.thread_id}>"))
            )
        else:
            await self.show_panel(reply, match.table_id, fresh=True)

    @clicked(controls.RESUME_TOURNAMENT)
    async def resume(self, reply: Reply, tournament_id: str) -> None:
        await self.managed(reply, tournament_id)
        await self.tournaments.resume(tournament_id)
        await reply.private(notice(reply.say("tournament-resumed")))

    @clicked(controls.CLOSE)
    async def close(self, reply: Reply, tournament_id: str, table_id: str) -> None:
        await self.managed(reply, tournament_id)
        seating.require_referee((await self.tables.get(table_id)).table, reply.person)
        if await confirmed(reply, "close", controls.CLOSE(tournament_id, table_id)):
            await self.tournaments.close_game(tournament_id, table_id, reply.person)
            await reply.update(notice(reply.say("done")))

    async def _unplayed(self, reply: Reply) -> list[Unplayed]:
        return [
            Unplayed(
                Title(ORIGIN, each.name, each.game + 1),
                each.due_at,
                ENTER(each.id),
                state="left-out",
            )
            for each in await self.tournaments.entered_by(reply.person.id)
            if each.number_of(reply.person.id) in each.left_out
        ]
