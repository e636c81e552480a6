"""One person's daily deals, with outages, removals, restores, silence and erasure.

The machine holds that a deal is played once and never by a computer, that only a day which the bot
mostly served can break a streak, and that a restore voids the deal and keeps the streak.
"""

from datetime import timedelta
from math import inf

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from bot.engine.moves import Draw
from bot.features.daily.model import closing_time
from bot.features.daily.service import DailyDeals
from bot.infra import calendar
from bot.tables.model.table import DAY, Person
from tests.support.host import sql
from tests.tables.machine import GUILD, PAUSE, TroubledMachine, now, seeded

ANN = Person(1, "Ann")


class DailyLife(TroubledMachine):
    HEARTBEAT = 1800

    def open(self):
        super().open()
        self.deals = DailyDeals(self.tables, self.services.store, self.services.uptime)

    def all_that_is_final(self):
        return sql(self.path, "SELECT * FROM attempts LEFT JOIN daily_streaks USING (person)")

    def after_trouble(self, is_long):
        self.deals_wait_for_their_person()

    @initialize()
    def begin(self):
        self.open()
        self.tables_by_day, self.scored = {}, set()

    @rule(moves=st.sampled_from([0, 3, 1000, 1000]))
    def play(self, moves):
        if (attempt := self.attempt(self.deals.attempt(GUILD, ANN))) is None:
            assert self.today() in self.tables_by_day or self.services.uptime.voids(0, inf)
            return
        assert self.tables_by_day.setdefault(attempt.day, attempt.table_id) == attempt.table_id
        while moves and (state := self.run(self.tables.get(attempt.table_id))).table.is_running:
            if state.person_on_turn:
                move = next((m for m in state.game.legal_moves if m != Draw()), Draw())
                self.run(self.tables.move(attempt.table_id, ANN.id, move, None))
                moves -= 1
            else:
                self.sleep(PAUSE)
        if result := self.attempt(self.deals.result(attempt.table_id, ANN.id)):
            self.scored.add(attempt.day)
            days = (attempt.day - timedelta(days=back) for back in range(len(self.scored) + 1))
            in_a_row = next(n for n, day in enumerate(days) if day not in self.scored)
            assert in_a_row <= result.streak <= len(self.scored)

    @rule(hours=st.sampled_from([5, 24, 25]))
    def wait(self, hours):
        self.sleep(hours * 3600)

    @rule(kind=st.sampled_from(["restart", "restore"]), hours=st.sampled_from([11, 11, 13, 48]))
    def miss_the_days_of_an_outage(self, kind, hours):
        self.play(1000)
        streak, today = self.streak(), self.today()
        self.sleep(max(calendar.day_span(today, "UTC")[1] - self.call(now) - 60, 0))
        self._stop(kind, hours * 3600)
        assert kind == "restart" or self.attempt(self.deals.attempt(GUILD, ANN)) is None
        self.sleep(-hours * 3600 % DAY + 120)
        is_kept = kind == "restore" or hours > 12
        assert self.streak() == streak * is_kept or today not in self.scored

    @rule()
    def ask_to_be_forgotten(self):
        self.run(self.services.retention.give_up_seats(ANN.id))
        self.run(self.services.retention.erase(ANN.id))
        self.scored.clear()

    def today(self):
        return self.run(self.deals.today(GUILD))

    def streak(self):
        return self.run(self.deals.streak(GUILD, ANN.id))

    @invariant()
    def deals_wait_for_their_person(self):
        for day, table_id in self.tables_by_day.items():
            table = self.run(self.tables.get(table_id)).table
            if table.players[0].user_id:
                assert table.ending in (None, "played-out", "lapsed", "void")
                assert table.players[0].stand_in_moves == 0
                [(at,)] = sql(self.path, "SELECT closed_at FROM tables WHERE id = ?", table_id)
                assert table.ending != "lapsed" or at >= closing_time(day, "UTC")


TestDailyLife = DailyLife.TestCase
TestDailyLife.settings = seeded(examples=12, steps=10)
