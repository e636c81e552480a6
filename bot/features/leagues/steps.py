"""The job that moves a league on, and makes its posts: one as each game opens, and a reminder."""

from bot.discord_io.parts import Screen
from bot.features.leagues import posts, rules, screens
from bot.features.leagues.model import League
from bot.features.leagues.service import Leagues
from bot.features.sign_ups.exports import CompetitionSteps, Post, Stage
from bot.features.sign_ups.exports import rules as sign_up
from bot.infra.text.catalogue import Language
from bot.tables.model.table import DAY


class LeagueSteps(CompetitionSteps[League]):
    """Keeps a league's posts true."""

    service: Leagues

    def overview(self, say: Language, competition: League) -> Screen | None:
        return None if competition.is_repeat else screens.overview(say, competition)

    def wake_at(self, competition: League, now: float) -> float | None:
        if competition.stage is Stage.SIGN_UP:
            return sign_up.sign_up_ends_at(competition)
        if (reminder := rules.reminder_time(competition)) and reminder > now:
            return reminder
        return competition.due_at if competition.is_open else None

    def is_news(self, competition: League, now: float) -> bool:
        """A podium may be all that opens the next league, so it is tried for a game's length."""
        return competition.is_open or now < competition.window.ends_at + competition.days * DAY

    async def posts(self, say: Language, competition: League) -> list[Post]:
        league, reminder_at = competition, rules.reminder_time(competition)
        is_time = reminder_at and self.bot.now() >= reminder_at
        due = [Post("reminder", league.game, posts.reminder(say, league) if is_time else None)]
        if void := [each.game for each in league.matches if each.is_void]:
            due.append(Post("void", void[-1], posts.voided(say, league)))
        if league.is_playable and not (league.is_repeat and league.game == 1):
            due.append(Post("opened", league.game, posts.next_game(say, league)))
        if league.stage is Stage.CANCELLED:
            due.append(Post("end", None, posts.called_off(say, league)))
        # If the last game is void, the podium may have been posted before the restore.
        elif league.stage is Stage.FINISHED and not league.matches[-1].is_void:
            due.append(
                Post("end", None, posts.podium(say, league, await self.service.next_after(league)))
            )
        return due
