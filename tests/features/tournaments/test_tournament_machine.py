"""A tournament's whole life, with outages, removals, restores and people who go silent.

The machine holds that a game begins only for people who could know of it, that nothing is settled
while nobody can act, and that points and ratings come only from games that somebody played.
"""

from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule
from msgspec.structs import replace

from bot.engine.moves import Draw
from bot.features.tournaments import points, rules
from bot.features.tournaments.model import Stage
from bot.features.tournaments.service import Tournaments
from bot.infra.background import Background
from bot.infra.jobs import Jobs
from bot.tables.model.options import Options, Pace
from bot.tables.model.table import Person
from bot.tables.rules import questions
from bot.tables.model.table import DAY
from tests.support.host import sql
from tests.tables.machine import GUILD, PAUSE, TroubledMachine, now, seeded

someone = st.integers(0, 6)


class TournamentLife(TroubledMachine):
    HEARTBEAT = 3600

    def __init__(self):
        super().__init__()
        self.tournament = None
        self.could_know = set()
        """Who has been there since the last long trouble."""
        self.showed_up = set()
        """Each table and person that has moved, or pressed Resume or Leave."""

    def teardown(self):
        try:
            if self.tournament:
                self.wait(45 * DAY)
                assert not self.tournament.is_open, "it never ends"
                self.only_play_scores()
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
        before, self.tournament = self.tournament, self.run(self.tournaments.catch_up(self.id))
        if self.obstacle:
            return
        if self.tournament.is_checking_in:
            self.run(self.tournaments.note_call(self.id))
        for match in self.tournament.under_way if self.tournament.is_open else ():
            if not (match.is_open or self.tournament.hold):
                self.run(self.tournaments.open_table(self.id, match))
                self.run(self.tournaments.note_match(self.id, replace(match, is_open=True)))
            self.attempt(self.tables.note_call_delivered(match.table_id))
        self.tournament = self.run(self.tournaments.get(self.id))
        if before and self.tournament.game > before.game:
            seated = {self.tournament.entrants[n].user_id for n in self.tournament.field}
            assert seated <= self.could_know

    def all_that_is_final(self):
        moves = sql(self.path, "SELECT count(*) FROM moves")
        return self.tournament.stage, self.tournament.matches, self.tournament.entrants, moves

    def after_trouble(self, is_long):
        is_waiting = self.tournament.stage is Stage.RUNNING or self.tournament.due_at
        if is_long and self.tournament.is_open and is_waiting:
            is_ahead = self.tournament.stage is Stage.SIGN_UP and self.tournament.due_at > now()
            assert is_ahead or self.tournament.can_resume
            self.could_know = self.could_know if is_ahead else set()

    def states(self):
        matches = [each for each in self.tournament.under_way if each.is_open]
        return [self.run(self.tables.get(each.table_id)) for each in matches]

    def pick(self, who):
        return self.people[who % len(self.people)]

    @initialize(
        people=st.sampled_from([2, 3, 7]),
        pace=st.sampled_from([Pace.LIVE, Pace.LIVE, Pace.TURN_A_DAY]),
        starts_in=st.sampled_from([1, 1, 300]),
    )
    def sign_up(self, people, pace, starts_in):
        self.open()
        starts = self.call(now) + starts_in
        opening = self.tournaments.open((GUILD, 1), "Cup", 2, Options(pace=pace), starts)
        self.tournament = self.run(opening)
        self.id, self.people = self.tournament.id, list(range(1, people + 1))
        for who in range(people):
            self.join(who)
        self.wait(2)

    @rule(who=someone)
    def join(self, who):
        if self.attempt(self.tournaments.join(self.id, Person(self.pick(who), "P"))):
            self.could_know.add(self.pick(who))
        self.look()

    @rule(seconds=st.sampled_from([20, 50, 200, 700, DAY + 60]))
    def wait(self, seconds):
        until = self.loop.time() + seconds
        while (left := until - self.loop.time()) > 0 and self.tournament.is_open:
            due = rules.wake_at(self.tournament)
            self.sleep(min(left, max(due - self.call(now), 1) if due else max(seconds / 8, 1)))
            self.look()

    @precondition(lambda self: self.tournament.can_resume)
    @rule(come=st.sampled_from([7, 7, 2, 1, 0]))
    def resume(self, come):
        self.run(self.tournaments.resume(self.id))
        self.look()
        for user_id in self.people[:come]:
            if self.tournament.is_checking_in:
                self.join(user_id - 1)
            self.come_back(user_id - 1)

    @rule(who=someone)
    def come_back(self, who):
        for table in (state.table for state in self.states() if state.table.hold):
            if self.attempt(self.tables.resume(table.id, self.pick(who))):
                self.could_know.add(self.pick(who))
                self.showed_up.add((table.id, self.pick(who)))
        self.look()

    @rule(moves=st.sampled_from([3, 1000]), tables=st.sampled_from([1, 2]))
    def play(self, moves, tables):
        for state in self.states()[:tables]:
            for _ in range(moves):
                if not state.table.is_running or state.table.hold:
                    break
                if user_id := state.person_on_turn:
                    move = next((m for m in state.game.legal_moves if m != Draw()), Draw())
                    self.attempt(self.tables.move(state.table.id, user_id, move, None))
                    self.showed_up.add((state.table.id, user_id))
                else:
                    self.sleep(PAUSE)
                state = self.run(self.tables.get(state.table.id))
        self.look()

    @rule()
    def be_cut_off_while_one_table_still_plays(self):
        self.play(moves=1000, tables=1)
        self.have_trouble("restart", 8 * 3600)
        for player in (each for state in self.states() for each in state.table.present):
            self.come_back(player.user_id - 1)
        self.play(moves=1000, tables=2)
        self.wait(50)

    @rule(who=someone)
    def quit_the_game(self, who):
        for state in self.states():
            if self.pick(who) in state.table.expected_ids and state.table.is_running:
                question = questions.to_leave(state, self.pick(who))
                self.run(self.tables.leave(state.table.id, self.pick(who), question))
                self.showed_up.add((state.table.id, self.pick(who)))
        self.look()

    @invariant()
    def only_play_scores(self):
        attended = {table_id for table_id, _ in self.showed_up}
        rated = sql(self.path, "SELECT DISTINCT table_id FROM seats WHERE rating_change != 0")
        assert {table_id for (table_id,) in rated} <= attended
        for match in (each for each in self.tournament.matches if each.scores):
            table = self.run(self.tables.get(match.table_id)).table
            if match.table_id not in attended:
                assert not any(score.points for score in match.scores)
            if table.ending == "forfeit":
                won = [
                    score.points
                    for score, p in zip(match.scores, table.players, strict=True)
                    if p.is_present
                ]
                assert won == [points.FOR_A_WIN]


TestTournamentLife = TournamentLife.TestCase
TestTournamentLife.settings = seeded(examples=30, steps=14)
