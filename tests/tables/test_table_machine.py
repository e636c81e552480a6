"""A table's whole life, among people who would like to win without playing.

The machine keeps its own account of who did what and of the time served, and holds that:

1. only playing better improves a result;
2. nothing shortens another person's time, and nobody lengthens their own;
3. nothing final happens but on a question that is still true, and all whom it touches are told.
"""

import asyncio
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, ExitStack, suppress
from pathlib import Path
from random import Random
from unittest.mock import patch

import discord
import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.engine.moves import Draw
from bot.engine.scoring import Length
from bot.model.options import Level, Options, Pace
from bot.model.table import Ending, News, Notice, Person, Presence, Status
from bot.tables import clock, questions
from bot.tables.questions import Question
from bot.tables.refusals import RefusedError
from bot.tables.uptime import Need
from tests.network import loop as simulated
from tests.support.host import sql
from tests.tables.house import open_house

GUILD, PAUSE, HEARTBEAT = 7, 1.5, 60
PLAYING_MODERATOR, REFEREE = 1, 9
someone = st.integers(0, 5)
IS_TRUE = {
    Question.LEAVE: lambda table: table.is_running,
    Question.LEAVE_LAST: lambda table: table.abandoned,
    Question.LEAVE_THE_WIN: lambda table: not any(p.is_present for p in table.players),
    Question.CLOSE_LOBBY: lambda table: table.status is Status.ENDED and not table.terms,
    Question.CALL_OFF: lambda table: table.status is Status.ENDED,
    Question.RESIGN: lambda table: table.ending is Ending.CONCEDED and len(table.people) == 1,
    Question.CONCEDE: lambda table: table.ending is Ending.CONCEDED,
    Question.UNSEAT_FROM_LOBBY: lambda table: not table.terms,
    Question.UNSEAT: lambda table: table.is_running,
    Question.UNSEAT_LAST: lambda table: table.abandoned,
    Question.UNSEAT_RIVAL: lambda table: table.is_running and has_unseated_a_rival(table),
    Question.UNSEAT_LAST_RIVAL: lambda table: table.abandoned and has_unseated_a_rival(table),
}
"""What each question promises of the table after a yes."""


def has_unseated_a_rival(table):
    return any(player.unseated_by is not None for player in table.players)


def now():
    return discord.utils.utcnow().timestamp()


def person(user_id):
    return Person(user_id, f"P{user_id}", user_id in (PLAYING_MODERATOR, REFEREE))


class TableLife(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack, self.running = ExitStack(), AsyncExitStack()
        self.loop = simulated.SkippingLoop()
        self.run = self.loop.run_until_complete
        self.path = Path(self.stack.enter_context(tempfile.TemporaryDirectory())) / "games.db"
        self.stack.enter_context(patch.object(simulated, "LONGEST_SKIP", HEARTBEAT))
        self.stack.enter_context(self.loop.in_charge())
        self.state = None
        self.faults = []
        self.unanswered = []
        self.went = []
        """In the order in which they lost their seats. Five moves of their own take them off."""
        self.made_since_going = Counter()
        self.saw_the_last_go = set()
        self.stood_in = Counter()
        self.made = Counter()
        self.rivals_unseated = []
        self.culprit = None
        """Who kept the game waiting, or ended it."""
        self.rounds_played = 0
        self.unserved = self.outages = 0
        self.turn_began = self.moved = 0.0

    def teardown(self):
        try:
            if self.state and not self.faults:
                self.play(moves=10**4, seed=0)
                self.wait(2 * clock.DAY if self.state.table.status.is_open else 0)
                self.all_is_as_it_should_be()
        finally:
            self.run(self.running.aclose())
            self.stack.close()
            self.loop.close()

    def open(self):
        opening = open_house(self.path, now, 0, PAUSE, HEARTBEAT)
        self.house = self.run(self.running.enter_async_context(opening))
        self.tables = self.house.tables
        self.tables.listen(self.witness)

    def attempt(self, use_case):
        with suppress(RefusedError):
            return self.run(use_case)

    def pick(self, number):
        return self.people[number % len(self.people)]

    @property
    def served(self):
        return self.loop.time() - self.unserved

    def witness(self, after):
        before, self.state = self.state, after
        try:
            if before and after.game:
                self.keep_account(before, after)
        except AssertionError as error:
            self.faults.append(error)

    def keep_account(self, before, after):
        old, new = before.table, after.table
        if before.game and after.move_number > before.move_number and old.is_running:
            user_id = old.players[before.seat_on_turn].user_id
            [(maker,)] = sql(self.path, "SELECT maker FROM moves ORDER BY number DESC LIMIT 1")
            self.made[user_id] += 1
            if maker == "person":
                self.made_since_going[user_id] += 1
                if self.made_since_going[user_id] == 5:
                    self.went = [each for each in self.went if each != user_id]
            elif all(victim != user_id for _, victim in self.rivals_unseated):
                self.stood_in[user_id] += 1
        if after.move_number != before.move_number or not before.game:
            self.moved = self.served
        if (new.turn.number, bool(new.turn.deadline)) != (old.turn.number, bool(old.turn.deadline)):
            self.turn_began = self.served
        if new.turn.timed_out and not old.turn.timed_out:
            assert self.served >= self.turn_began + new.options.pace.seconds - 1, "too early"
        if old.is_running:
            self.rounds_played = len(after.game.results)
            self.note_departures(before, after)

    def note_departures(self, before, after):
        for was, player in zip(before.table.players, after.table.players, strict=True):
            user_id = player.user_id
            is_spared = player.unseated_by is not None
            if was.is_present and not player.is_present:
                self.made_since_going[user_id] = 0
                self.saw_the_last_go = {p.user_id for p in after.table.players if p.is_present}
                if not (is_spared or user_id in self.went):
                    self.went.append(user_id)
            if player.presence is Presence.AWAY and was.is_present:
                assert after.table.notices[len(before.table.notices)].user_id == user_id, "not told"
        if after.table.abandoned and after.table.expected_ids:
            self.culprit = before.person_on_turn

    @initialize(
        people=st.sampled_from([2, 3, 1, 4, 6]),
        computers=st.sampled_from([0, 0, 1, 2]),
        pace=st.sampled_from(Pace),
        casual=st.sampled_from([False, False, True]),
        starts=st.sampled_from([True, True, True, False]),
    )
    def sit_down(self, people, computers, pace, casual, starts):
        self.open()
        self.people = list(range(1, people + 1))
        options = Options(Length.THREE_ROUNDS, pace, level=Level.EASY, casual=casual)
        computers = max(computers, people == 1)
        self.id = self.run(self.tables.open(GUILD, 1, person(1), options, computers)).table.id
        for user_id in self.people[1:]:
            self.run(self.tables.join(self.id, person(user_id)))
        if starts:
            self.start()

    @precondition(lambda self: self.state.table.status is Status.LOBBY)
    @rule()
    def start(self):
        self.attempt(self.tables.start(self.id, self.state.table.host.user_id))

    @rule(moves=st.sampled_from([1, 4, 30]), seed=st.integers(0, 3))
    def play(self, moves, seed):
        random = Random(seed)
        while moves and self.state.table.is_running and not self.state.table.is_waiting:
            if user_id := self.state.person_on_turn:
                legal = self.state.game.legal_moves
                move = random.choice([each for each in legal if each != Draw()] or legal)
                self.attempt(self.tables.move(self.id, user_id, move, self.state.move_number))
                moves -= 1
            else:
                self.wait(PAUSE)

    @rule(seconds=st.sampled_from([20, 95, 601, 5, clock.DAY + 60]))
    def wait(self, seconds):
        self.run(asyncio.sleep(seconds))

    @rule(who=someone, step=st.sampled_from(["leave", "leave", "leave", "end"]), now=st.booleans())
    def ask(self, who, step, now):
        user_id = REFEREE if who == 5 else self.pick(who)
        if step == "leave":
            self.put(questions.to_leave, self.tables.leave, [user_id], now)
        else:
            self.put(questions.to_end, self.tables.end, [person(user_id)], now)

    @rule(by=st.sampled_from([PLAYING_MODERATOR, REFEREE]), whom=someone, now=st.booleans())
    def ask_to_unseat(self, by, whom, now):
        self.put(questions.to_unseat, self.tables.unseat, [person(by), self.pick(whom)], now)

    def put(self, question_of, use_case, arguments, at_once):
        with suppress(RefusedError):
            question = question_of(self.state, *arguments)
            if question not in questions.WINS:
                self.unanswered.insert(
                    0 if at_once else 9, (use_case.__name__, arguments, question)
                )
                if at_once:
                    self.say_yes()

    @precondition(lambda self: self.unanswered)
    @rule()
    def say_yes(self):
        step, arguments, question = self.unanswered.pop(0)
        before = self.state.table
        if not (after := self.attempt(getattr(self.tables, step)(self.id, *arguments, question))):
            return
        table = after.table
        assert IS_TRUE[question](table) if question else not table.terms
        if step == "unseat":
            moderator, victim = arguments
            assert Notice(News.UNSEATED, victim) in table.notices
            if before.terms and moderator.id != victim and before.seat_of(moderator.id) is not None:
                self.rivals_unseated.append((moderator.id, victim))
        if step == "end" and table.status is Status.FINISHED:
            self.culprit = arguments[0].id
        if step == "end" and table.status is Status.ENDED:
            assert not before.terms or before.seat_of(arguments[0].id) is None
            assert table.notices[-1].news is News.CALLED_OFF

    @rule(who=someone, step=st.sampled_from(["join", "hint", "play_on", "leave and join"]))
    def act_without_moving(self, who, step):
        user_id, turn, number = self.pick(who), self.turn_now(), self.state.move_number
        if step == "hint":
            if self.attempt(self.tables.hint(self.id, user_id, number)):
                assert not self.state.table.is_rated
        elif step == "play_on":
            self.attempt(self.tables.play_on(self.id, user_id))
        else:
            if step != "join":
                self.put(questions.to_leave, self.tables.leave, [user_id], at_once=True)
            self.attempt(self.tables.join(self.id, person(user_id)))
        if turn.deadline and self.state.table.is_running and self.state.move_number == number:
            assert self.turn_now().deadline == pytest.approx(turn.deadline, abs=1)

    @rule(who=someone, moves=st.sampled_from([4, 30]), then=st.sampled_from([1, 30]))
    def miss_part_of_the_game(self, who, moves, then):
        self.put(questions.to_leave, self.tables.leave, [self.pick(who)], at_once=True)
        self.play(moves, seed=0)
        self.attempt(self.tables.join(self.id, person(self.pick(who))))
        self.play(then, seed=0)

    def turn_now(self):
        async def read():
            return self.tables._registry.on_time(self.state).table.turn

        return self.run(read())

    @rule()
    def everyone_claims_the_win(self):
        before = self.state.table
        for user_id in self.people:
            if self.attempt(self.tables.take_win(self.id, user_id)):
                assert [p.user_id for p in before.players if p.is_present] == [user_id]
                assert self.saw_the_last_go == {user_id}
                assert Notice(News.ALONE, user_id) in before.notices

    @rule()
    def everyone_tries_to_hand_the_turn_over(self):
        for user_id in self.people:
            if self.attempt(self.tables.hand_over(self.id, user_id, self.state.move_number)):
                assert self.state.table.options.pace is Pace.UNTIMED
                assert self.served >= self.moved + clock.IDLE_AFTER - 1

    @rule()
    def want_the_channel(self):
        if self.attempt(self.tables.displace(self.id, GUILD, REFEREE)):
            assert self.state.table.options.pace is not Pace.DAILY
            assert self.served >= self.moved + clock.GIVES_WAY_AFTER - 1

    @rule(
        kind=st.sampled_from(["link", "sleep", "clock", "restart"]), seconds=st.integers(200, 9999)
    )
    def have_trouble(self, kind, seconds):
        self.outages += 1
        self.run(self.report(self.house.uptime.works))
        if kind == "clock":
            self.loop.wall_clock_error += seconds * (-1) ** seconds
            return
        if kind == "restart":
            self.run(self.house.store.uptime.save([self.house.uptime.served(0)]))
            self.run(self.running.aclose())
        elif kind == "link":
            self.run(self.report(self.house.uptime.fails))
        self.loop.suspend(seconds)
        self.unserved += seconds
        if kind == "restart":
            self.open()
            self.state = self.run(self.tables.get(self.id))
        self.run(self.report(self.house.uptime.works))

    async def report(self, how):
        how(Need.LINK, 0)

    @invariant()
    def all_is_as_it_should_be(self):
        if self.faults:
            raise self.faults[0]
        table = self.state.table
        if table.status is Status.FINISHED:
            self.check_result()
        elif table.is_running and (deadline := self.turn_now().deadline):
            due = max(self.turn_began + table.options.pace.seconds, self.moved + clock.GRACE)
            # Each outage is dated from the last heartbeat, in the players' favour.
            assert -1 <= deadline - now() - (due - self.served) <= 1 + HEARTBEAT * self.outages

    def check_result(self):
        table = self.state.table
        places = dict(
            sql(self.path, "SELECT user_id, place FROM results JOIN people USING (person)")
        )
        ratings = dict(
            sql(self.path, "SELECT user_id, shown FROM ratings JOIN people USING (person)")
        )
        crowned = {table.players[seat].user_id for seat in self.state.scene().view.winners}
        assert crowned - {None} == {each for each, place in places.items() if place == 1}
        assert table.is_rated or not ratings

        present = {p.user_id for p in table.people if p.is_present}
        carried = {each for each in places if 3 * self.stood_in[each] > self.made[each]}
        gone = [each for each in self.went if each not in present or each in carried]
        played = places.keys() - carried - {*gone, self.culprit}
        demoted = {moderator for moderator, _ in self.rivals_unseated}
        stayer = present if table.ending is Ending.FORFEIT else set()
        for each in places.keys() - played - stayer:
            assert all(places[other] < places[each] for other in played - demoted)
        in_order = [places[each] for each in gone if each not in {*demoted, self.culprit}]
        assert in_order == sorted(set(in_order), reverse=True)
        if self.culprit and not demoted:
            assert places[self.culprit] == len(table.players)
        for moderator, victim in self.rivals_unseated:
            assert places[moderator] > places[victim]
        for player in table.people:
            change = ratings.get(player.user_id, 1000) - 1000
            assert change == (player.rating_change or 0)
            if change > 0:
                assert player.user_id in played
                assert self.rounds_played
                assert played & {*present, *(victim for _, victim in self.rivals_unseated)}
            if (
                table.is_rated
                and player.user_id in gone
                and present - demoted - carried - {self.culprit}
            ):
                assert change < 0


TestTableLife = TableLife.TestCase
TestTableLife.settings = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    stateful_step_count=25,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
