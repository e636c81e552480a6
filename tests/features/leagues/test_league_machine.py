"""A league with outages and restores. Its dates never move, and only play scores or repeats it."""

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from bot.features.leagues.model import League
from bot.features.leagues.service import Leagues
from bot.infra.background import Background
from bot.infra.jobs import Jobs
from bot.tables.model.options import Options
from bot.tables.model.table import DAY, Person, new_id
from tests.support.host import sql
from tests.tables.machine import GUILD, TroubledMachine, now, seeded


class LeagueLife(TroubledMachine):
    HEARTBEAT = 3600

    def open(self):
        super().open()
        store, uptime = self.services.store, self.services.uptime
        self.leagues = Leagues(self.tables, store, Jobs(store.jobs, Background(), now), uptime)

    def all_that_is_final(self):
        return sql(self.path, "SELECT count(*) FROM moves")

    def after_trouble(self, is_long):
        self.wait(1)

    @initialize(people=st.sampled_from([2, 7]))
    def sign_up(self, people):
        self.open()
        self.id, self.starts = new_id(), self.call(now) + 1
        terms = GUILD, 1, "Cup", 3, Options(), self.starts, self.starts - 1
        self.run(self.leagues.open(League(self.id, *terms, days=1, repeats=True)))
        for user_id in range(1, people + 1):
            self.run(self.leagues.join(self.id, Person(user_id, "P")))
        self.wait(2)

    @rule(seconds=st.sampled_from([700, DAY + 60]))
    def wait(self, seconds):
        self.sleep(seconds)
        self.league = league = self.run(self.leagues.advance(self.id))
        assert league.is_open == (self.call(now) < self.starts + league.games * DAY) or any(
            each.is_void for each in league.matches
        )
        if league.is_open:
            assert abs(league.due_at - self.starts - league.game * DAY) < 0.01
        assert not any(each.points for each in league.standings())
        assert not league.next_id or all(e.is_void or e.was_missed for e in league.matches)

    @rule(user_id=st.sampled_from([1, 2]))
    def look_at_the_cards_and_go(self, user_id):
        self.attempt(self.leagues.play(self.id, self.league.game, Person(user_id, "P")))


TestLeagueLife = LeagueLife.TestCase
TestLeagueLife.settings = seeded(examples=6, steps=10)
