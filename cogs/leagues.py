"""/league, and the buttons that only a league has."""

from discord import app_commands
from msgspec.structs import replace

from bot.core.client import EasyPeasy
from bot.core.cog import clicked, servers_only, slash
from bot.discord_io.options import Option
from bot.discord_io.parts import Item, Screen, notice, text
from bot.discord_io.registration import choices
from bot.discord_io.reply import Reply
from bot.engine.scoring import Length
from bot.features.leagues import controls, screens
from bot.features.leagues.model import ORIGIN, League, LeagueRefusal
from bot.features.leagues.service import Leagues
from bot.features.leagues.steps import LeagueSteps
from bot.features.sign_ups.cog import CompetitionCog, require_moderator
from bot.features.sign_ups.controls import STANDINGS
from bot.features.sign_ups.model import Stage
from bot.infra.text.names import plain_name
from bot.table_ui.slots import Unplayed
from bot.tables.model.options import Options, Pace
from bot.tables.model.table import Title, new_id
from bot.tables.refusals import RefusedError

LENGTHS = Option("length", {each.value: each for each in Length if each.counts_rounds})
"""Everyone in a league must play the same rounds, so no game runs to a number of points."""


class LeagueCommands(CompetitionCog[League]):
    """Opens leagues, begins their games, and shows their results."""

    def __init__(self, bot: EasyPeasy) -> None:
        self.leagues = Leagues(bot.tables, bot.store, bot.jobs, bot.uptime)
        super().__init__(bot, LeagueSteps(bot, self.leagues))
        bot.jobs.handlers[ORIGIN] = self.leagues.note_attempt_over
        bot.unplayed_games[ORIGIN] = self._unplayed

    def present(self, reply: Reply, competition: League) -> Screen:
        return screens.overview(reply.say, competition, reader_id=reply.person.id)

    def joined(self, reply: Reply, competition: League) -> Screen:
        if competition.stage is Stage.SIGN_UP:
            return super().joined(reply, competition)
        return screens.when_you_play(reply.say, competition, reply.person.id)

    def further_management(self, reply: Reply, competition: League) -> list[Item]:
        return screens.repeat_switch(reply.say, competition)

    @slash("league")
    @servers_only
    @app_commands.choices(length=choices(LENGTHS))
    async def league(
        self,
        reply: Reply,
        games: app_commands.Range[int, 1, 10] = 5,
        days: app_commands.Range[int, 1, 7] = 2,
        length: str | None = None,
        starts: app_commands.Range[str, 1, 40] | None = None,
        name: app_commands.Range[str, 1, 40] | None = None,
        repeat: bool = False,
    ) -> None:
        require_moderator(reply)
        usual, say = (
            await self.bot.settings_of(reply.guild_id),
            await self.bot.public_language(reply),
        )
        length = length or (usual.length if usual.length.counts_rounds else Length.THREE_ROUNDS)
        options = Options(Length(length), Pace.UNTIMED, language=say.code)
        title = plain_name(name or "") or say("league-name")
        terms = reply.guild_id, reply.channel_id, title, games, options, None, self.bot.now()
        league = League(new_id(), *terms, organiser_id=reply.person.id, days=days, repeats=repeat)
        await self.propose(reply, league, starts)

    @clicked(controls.PLAY)
    async def play(self, reply: Reply, league_id: str, game: int) -> None:
        await self.here(reply, league_id)
        try:
            attempt = await self.leagues.play(league_id, game, reply.person)
        except RefusedError as error:
            league = await self.leagues.get(league_id)
            if error.refusal is LeagueRefusal.NOT_IN_THIS_GAME:
                await reply.private(screens.when_you_play(reply.say, league, reply.person.id))
            elif error.refusal is LeagueRefusal.NO_OPEN_GAME:
                await self._show_game(
                    reply, league, game, reply.say("league-game-closed", game=game)
                )
            else:
                raise
        else:
            await self.show_panel(reply, attempt.table_id)

    @clicked(controls.PAGE)
    async def page(self, reply: Reply, league_id: str, page: int) -> None:
        league = await self.here(reply, league_id)
        await reply.update(screens.overview(reply.say, league, page, reply.person.id))

    @clicked(controls.RESULT)
    async def result(self, reply: Reply, league_id: str, game: int) -> None:
        await self._show_game(reply, await self.here(reply, league_id), game, None)

    @clicked(controls.LAST_GAME)
    async def last_game(self, reply: Reply, league_id: str) -> None:
        league = await self.here(reply, league_id)
        await self._show_game(
            reply, league, max((e.game for e in league.closed_games), default=0), None
        )

    async def _show_game(self, reply: Reply, league: League, number: int, why: str | None) -> None:
        if (game := next((e for e in league.closed_games if e.game == number), None)) is None:
            await self.show_present(reply, league.id, why or reply.say("league-no-result"))
            return
        attempts = await self.leagues.deals.entered(league.deals_of(game), league.guild_id)
        result = screens.result(reply.say, league, game, attempts, reply.person.id)
        await reply.private(Screen(text(why), *result.parts))

    @clicked(controls.NEXT_LEAGUE)
    async def next_league(self, reply: Reply, league_id: str) -> None:
        """Show the league that has followed this one. A moderator's press opens one if none has."""
        league, why = await self.here(reply, league_id), None
        if (after := await self.leagues.next_after(league)) is None:
            if league.stage is not Stage.FINISHED or not reply.person.is_moderator:
                raise RefusedError(LeagueRefusal.NO_NEXT_LEAGUE)
            await self.require_fit_channel(reply)
            after, why = await self.leagues.open_next(league_id), reply.say("league-next-opened")
        await self.show_present(reply, after.id, why)

    @clicked(controls.REPEAT)
    async def set_repeat(self, reply: Reply, league_id: str, repeats: bool) -> None:
        await self.managed(reply, league_id)
        await self.leagues.act(league_id, lambda each: replace(each, repeats=repeats))
        await reply.update(
            notice(reply.say("league-will-repeat" if repeats else "league-will-end"))
        )

    async def _unplayed(self, reply: Reply) -> list[Unplayed]:
        games, user_id = [], reply.person.id
        for league in await self.leagues.entered_by(user_id):
            number, standings = league.number_of(user_id), STANDINGS(league.id)
            is_in_game = league.is_playable and number in league.players
            title = Title(ORIGIN, league.name, league.game + (not is_in_game))
            if not is_in_game:
                if number in league.field and league.game < league.games:
                    games.append(Unplayed(title, league.due_at, standings, state="joined"))
            elif number in league.window.done:
                play = controls.PLAY(league.id, league.game)
                games.append(Unplayed(title, league.due_at, play, standings, "played"))
            elif await self.leagues.deals.is_new_to(league.deals_of(), user_id):
                games.append(
                    Unplayed(title, league.due_at, controls.PLAY(league.id, league.game), standings)
                )
        return games
