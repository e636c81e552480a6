"""The whole life of a tournament, with outages, restores and people who go silent.

The machine holds that only a moderator ends a stop for an outage, that the tables then have ten
minutes, and that only a move earns anything.
"""

from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule
from msgspec.structs import replace

from bot.engine.moves import Draw
from bot.features.tournaments import rules
from bot.features.tournaments.model import Tournament
from bot.features.tournaments.service import Tournaments
from bot.infra.background import Background
from bot.infra.jobs import Jobs
from bot.tables.model.options import Options
from bot.tables.model.table import DAY, Person, new_id
from bot.tables.rules import questions
from tests.support.host import sql
from tests.tables.machine import GUILD, PAUSE, TroubledMachine, now, seeded


class TournamentLife(TroubledMachine):
    HEARTBEAT = 3600
    tournament, stopped_in_game = None, None

    def teardown(self):
        try:
            if self.tournament:
                self.wait(45 * DAY)
                assert not self.tournament.is_open, "it never ends"
                self.only_a_move_earns_anything()
        finally:
            super().teardown()

    def open(self):
        super().open()
        store, uptime = self.services.store, self.services.uptime
        jobs = Jobs(store.jobs, Background(), now)
        self.tournaments = Tournaments(self.tables, store, jobs, uptime, Random(0))

    def look(self):
        """Do what the tournament's job does, with every post arriving."""
        self.sleep(0.01)
        tournament = self.run(self.tournaments.advance(self.id))
        is_live = tournament.is_open and not tournament.stop
        for match in tournament.under_way if is_live and not self.is_absent else ():
            self.run(self.tournaments.open_table(self.id, match))
            self.run(self.tournaments.note_match(self.id, replace(match, is_open=True)))
        self.tournament = tournament = self.run(self.tournaments.get(self.id))
        if self.stopped_in_game and tournament.is_open:
            assert (tournament.stop.reason, tournament.game) == (
                "interrupted",
                self.stopped_in_game,
            )

    def all_that_is_final(self):
        moves = sql(self.path, "SELECT count(*) FROM moves")
        return self.tournament.stage, self.tournament.matches, moves

    def after_trouble(self, is_long):
        if is_long:
            self.stopped_in_game = self.tournament.game
            self.look()

    def states(self):
        matches = self.tournament.under_way
        return [self.run(self.tables.get(each.table_id)) for each in matches if each.is_open]

    @initialize(people=st.sampled_from([2, 3, 7, 7]))
    def sign_up(self, people):
        self.open()
        self.starts, self.people = self.call(now) + 1, range(1, people + 1)
        self.movers = set()
        terms = GUILD, 1, "Cup", 2, Options(), self.starts, self.starts - 1
        self.tournament = Tournament(new_id(), *terms)
        self.run(self.tournaments.open(self.tournament))
        self.id = self.tournament.id
        self.join()
        self.wait(2)

    @rule()
    def join(self):
        for user_id in self.people:
            self.attempt(self.tournaments.join(self.id, Person(user_id, "P")))
        self.look()

    @rule(seconds=st.sampled_from([20, 50, 200, 700, DAY + 60]))
    def wait(self, seconds):
        until = self.loop.time() + seconds
        while (left := until - self.loop.time()) > 0 and self.tournament.is_open:
            due = rules.wake_at(self.tournament)
            self.sleep(min(left, max(due - self.call(now), 1) if due else max(seconds / 8, 1)))
            self.look()

    @precondition(lambda self: self.tournament.is_open and self.tournament.stop)
    @rule(come=st.sampled_from([7, 7, 2, 1, 0]))
    def resume(self, come):
        self.run(self.tournaments.resume(self.id))
        self.stopped_in_game = None
        for table in (state.table for state in self.states()):
            for user_id in self.people[:come]:
                self.attempt(self.tables.resume(table.id, user_id))
        left = [state.table for state in self.states() if state.table.stop]
        self.wait(590)
        assert all(self.tables.is_open(table.id) for table in left)
        self.wait(20)
        for table in left:
            ending = self.run(self.tables.get(table.id)).table.ending
            assert ending == ("lapsed" if table.last_stayer is None else "forfeit")

    @rule(moves=st.sampled_from([3, 1000]), tables=st.sampled_from([1, 2]))
    def play(self, moves, tables):
        for state in self.states()[:tables]:
            for _ in range(moves):
                if not state.table.is_running or state.table.stop:
                    break
                if user_id := state.person_on_turn:
                    move = next((m for m in state.game.legal_moves if m != Draw()), Draw())
                    self.run(self.tables.move(state.table.id, user_id, move, None))
                    self.movers.add((state.table.id, user_id))
                else:
                    self.sleep(PAUSE)
                state = self.run(self.tables.get(state.table.id))
        self.look()

    @rule(user_id=st.integers(1, 7))
    def quit_the_game(self, user_id):
        for state in self.states():
            if user_id in state.table.expected_ids and state.table.is_running:
                question = questions.to_leave(state, user_id)
                self.run(self.tables.leave(state.table.id, user_id, question))
        self.look()

    @rule(user_id=st.sampled_from([1, 99]))
    def close_a_game(self, user_id):
        for state in [each for each in self.states() if each.table.is_running][:1]:
            table, moderator = state.table, Person(user_id, "Mod", is_moderator=True)
            self.attempt(self.tournaments.close_game(self.id, table.id, moderator))
            after, is_own = self.run(self.tables.get(table.id)), table.seat_of(user_id) is not None
            closed = "finished" if state.game.results else "ended"
            assert after.table.status == ("playing" if is_own else closed)
        self.look()

    @invariant()
    def only_a_move_earns_anything(self):
        for match in (e for e in self.tournament.matches if e.scores):
            table = self.run(self.tables.get(match.table_id)).table
            for score, player in zip(match.scores, table.players, strict=True):
                if (table.id, player.user_id) not in self.movers or table.status != "finished":
                    assert (score.points, score.is_win) == (0, False)
                    assert not player.rating_change or player.presence == "left"


TestTournamentLife = TournamentLife.TestCase
TestTournamentLife.settings = seeded(examples=24, steps=14)
