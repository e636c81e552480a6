"""A table's whole life, among people who would like to win without playing.

The machine keeps its own account of who did what and of the time served, and holds that:

1. only playing better improves a result;
2. nothing shortens another person's time, and nobody lengthens their own;
3. nothing final happens but on a question that is still true, or by a clock that its player was
   told of and could answer, and all whom it touches are told;
4. on hold nothing moves, and silence costs nothing unless somebody else plays on.
"""

from collections import Counter
from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from bot.ai.levels import Level
from bot.engine.moves import Draw
from bot.engine.scoring import Length
from bot.table_ui.options import TableRequest
from bot.tables.model.hold import HOLD_LIFE
from bot.tables.model.location import Location, Surface
from bot.tables.model.options import Options, Pace
from bot.tables.model.table import (
    RESERVE,
    Ending,
    Notice,
    NoticeKind,
    Offer,
    Person,
    Presence,
    Status,
)
from bot.tables.refusals import RefusedError
from bot.tables.rules import clock, endings, questions
from bot.tables.rules.questions import Question
from tests.support.host import sql
from tests.tables.machine import GUILD, PAUSE, TroubledMachine, now, seeded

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


def person(user_id):
    return Person(user_id, f"P{user_id}", user_id in (PLAYING_MODERATOR, REFEREE))


class TableLife(TroubledMachine):
    def __init__(self):
        super().__init__()
        self.state = None
        self.is_acting = False
        self.last_seen = {}
        """When each person last moved, came back or hurried another."""
        self.called_at = None
        self.resumed = {}
        """When those who have pressed Resume were last seen, by the wall clock."""
        self.allowed = None
        self.reserves = {}
        """What is left to those who have spent some of their reserve."""
        self.unanswered = []
        self.went = []
        """In the order in which they lost their seats. Five moves of their own take them off."""
        self.made_since_going = Counter()
        self.saw_the_last_go = set()
        self.stood_in = Counter()
        self.missed = Counter()
        """Moves made on timeouts, which count only once somebody plays on."""
        self.made = Counter()
        self.rivals_unseated = []
        self.culprit = None
        """Who ended the game."""
        self.rounds_played = 0
        self.turn_began = self.moved = 0.0

    def teardown(self):
        try:
            if self.state and not self.faults:
                self.everyone_resumes()
                self.play(moves=10**4, seed=0)
                self.wait(9 * clock.DAY if self.state.table.status.is_open else 0)
                assert not self.state.table.status.is_open, "it never ends"
                self.all_is_as_it_should_be()
        finally:
            super().teardown()

    def open(self):
        super().open()
        self.tables.listen(self.witness)

    def attempt(self, use_case):
        self.is_acting = True
        try:
            return super().attempt(use_case)
        finally:
            self.is_acting = False

    def all_that_is_final(self):
        table = self.state.table
        is_shared = table.is_running and table.has_company
        return is_shared and (self.state.move_number, table.players)

    def after_trouble(self, is_long):
        self.state = self.run(self.tables.up_to_date(self.id))
        if is_long and self.state.table.is_running:
            assert self.state.table.hold.needs_resume

    def pick(self, number):
        return self.people[number % len(self.people)]

    def witness(self, after):
        before, self.state = self.state, after
        try:
            if before and after.game:
                self.keep_account(before, after)
        except AssertionError as error:
            self.faults.append(error)

    def keep_account(self, before, after):
        old, new = before.table, after.table
        query = "SELECT seat, source FROM moves WHERE number >= ? ORDER BY number"
        for seat, source in (
            sql(self.path, query, before.move_number) if new.is_running or old.is_running else ()
        ):
            user_id = new.players[seat].user_id
            if new.abandoned and source == "computer":
                continue
            if source == "timeout" and not old.turn.timed_out:
                seconds = self.allowed or clock.IDLER_CLOCK
                assert self.served >= self.turn_began + seconds - 1, "too early"
                assert not old.hold
            self.made[user_id] += 1
            assert not (old.is_stopped and new.is_stopped), "a computer moved on hold"
            if seat == before.seat_on_turn and old.turn.deadline and self.allowed:
                left = max(self.turn_began + self.allowed - self.served, 0)
                self.reserves[user_id] = min(self.reserves.get(user_id, RESERVE), left)
            if source == "person":
                self.last_seen[user_id] = self.served
                if user_id in self.resumed:
                    self.resumed[user_id] = now()
                self.stood_in += self.missed
                self.missed = Counter()
                self.made_since_going[user_id] += 1
                if self.made_since_going[user_id] == 5:
                    self.went = [each for each in self.went if each != user_id]
            elif source == "timeout":
                self.missed[user_id] += 1
            elif all(victim != user_id for _, victim in self.rivals_unseated):
                self.stood_in[user_id] += 1
        if after.move_number != before.move_number or not before.game:
            self.moved = self.served
        if (new.turn.number, bool(new.turn.deadline)) != (old.turn.number, bool(old.turn.deadline)):
            self.turn_began = self.served
        if new.turn.clock_revision != old.turn.clock_revision and after.person_on_turn:
            seen_at = self.resumed.get(after.person_on_turn)
            is_stale = seen_at is not None and now() - seen_at >= 1800
            self.allowed = new.options.pace.seconds and (
                clock.DAY if is_stale else new.options.pace.seconds
            )
            if new.options.pace is Pace.TURN_A_DAY:
                self.allowed += self.reserves.get(after.person_on_turn, RESERVE)
            if self.allowed and new.players[after.seat_on_turn].rounds_read < len(
                after.game.results
            ):
                self.allowed += clock.TIME_TO_READ
        if new.hold and new.hold.reason == "quiet" and not old.hold:
            self.reserves |= dict.fromkeys(self.missed, RESERVE)
            self.missed = Counter()
        if old.hold and not new.hold and old.hold.needs_resume:
            self.moved = self.served
        if old.is_running and not new.is_running and not self.is_acting:
            self.check_unprompted_end(old, new)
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
            if was.presence is Presence.AWAY and player.is_present and player.gone_at is None:
                self.went.remove(user_id)  # They went silent only together with everyone else.
            if player.presence is Presence.AWAY and was.is_present:
                self.check_silence(before.table, user_id)
                told = after.table.notices[len(before.table.notices) :]
                assert Notice(NoticeKind.TIMED_OUT, user_id) in told, "not told"

    def check_silence(self, table, user_id):
        """A seat is lost only to a rival who was there later, or who has left for good."""
        others = [each.user_id for each in table.present if each.user_id != user_id]
        if others:
            assert max(self.last_seen.get(each, 0) for each in others) >= self.last_seen.get(
                user_id, 0
            )
        if table.hold and others:
            assert self.served >= self.called_at + clock.DAY - 1 - self.HEARTBEAT
        assert not self.obstacle

    def check_unprompted_end(self, old, new):
        assert not self.obstacle or not new.has_company
        if new.ending is Ending.LAPSED:
            assert now() >= old.hold.since + HOLD_LIFE or old.hold.return_by
            assert new.notices[-1].kind is NoticeKind.LAPSED
        elif new.ending is Ending.FORFEIT:
            [winner] = new.present
            assert Notice(NoticeKind.ALONE, winner.user_id) in old.notices
        else:
            assert new.ending is Ending.PLAYED_OUT or len(old.present) == 1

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
        self.id = self.run(
            self.tables.open(
                TableRequest(options, computers).lobby_at(
                    Location(Surface.SERVER, GUILD, 1), person(1)
                )
            )
        ).table.id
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
        while moves and self.state.table.is_running and self.can_go_on():
            if user_id := self.state.person_on_turn:
                legal = self.state.game.legal_moves
                move = random.choice([each for each in legal if each != Draw()] or legal)
                self.attempt(self.tables.move(self.id, user_id, move, self.state.move_number))
                moves -= 1
            else:
                self.wait(PAUSE)

    def can_go_on(self):
        table = self.state.table
        return not table.is_stopped or (self.state.person_on_turn and table.accepts_moves)

    @rule(seconds=st.sampled_from([20, 95, 601, 5, clock.DAY + 60, clock.DAY + RESERVE]))
    def wait(self, seconds):
        self.sleep(seconds)

    @precondition(lambda self: self.state.table.hold)
    @rule(who=someone, is_delivered=st.sampled_from([True, True, False]))
    def resume(self, who, is_delivered):
        if (hold := self.state.table.hold) and hold.needs_resume:
            self.resumed[self.pick(who)] = self.call(now)
        if self.attempt(self.tables.resume(self.id, self.pick(who))):
            self.last_seen[self.pick(who)] = self.served
        hold = self.state.table.hold
        if is_delivered and hold and hold.patience and not hold.return_by:
            self.called_at = self.served
            self.run(self.tables.note_call_delivered(self.id))

    @precondition(lambda self: self.state.table.hold)
    @rule()
    def everyone_resumes(self):
        for player in self.state.table.present:
            self.resume(self.people.index(player.user_id), is_delivered=True)
        assert not self.state.table.hold

    @rule(offer=st.sampled_from(Offer), all_but=st.sampled_from([0, 1, 1]))
    def make_an_offer(self, offer, all_but):
        before, deadline = self.state.table, self.turn_now().deadline
        for player in before.present[all_but:]:
            self.attempt(self.tables.agree(self.id, player.user_id, offer))
        after = self.state.table
        if after.status is not before.status or after.hold != before.hold:
            assert all(each.agrees for each in before.present[:all_but])
            assert len(before.present) > 1
            assert after.status is Status.ENDED or after.hold.reason == "paused"
        else:
            assert self.turn_now().deadline == pytest.approx(deadline, abs=1)

    @precondition(lambda self: self.state.table.turn.deadline and not self.state.table.hold)
    @rule(seconds=st.sampled_from([100, 3600]))
    def fail_to_tell_the_player(self, seconds):
        turn = self.state.table.turn
        if self.served - max(self.turn_began, self.moved) > 1 or self.moved > self.turn_began + 1:
            return  # Whoever has had time or has moved in this turn knows of it.
        self.run(self.tables.note_unreached(self.id, turn.clock_revision))
        if self.state.table.hold:
            before = self.all_that_is_final()
            self.unserved += seconds
            self.sleep(seconds)
            assert self.all_that_is_final() == before
            self.run(self.tables.note_reached(self.id))

    @precondition(lambda self: self.state.table.is_turn_a_day and self.state.person_on_turn)
    @rule(seconds=st.sampled_from([900, 12 * 3600]))
    def put_off_the_ping(self, seconds):
        turn = self.turn_now()
        if abs(self.served - self.turn_began) < 1 and not turn.is_postponed:
            until = self.call(now) + seconds
            state = self.run(self.tables.postpone_ping(self.id, turn.clock_revision, until))
            self.turn_began += seconds * state.table.turn.is_postponed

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
            assert Notice(NoticeKind.UNSEATED, victim) in table.notices
            if before.terms and moderator.id != victim and before.seat_of(moderator.id) is not None:
                self.rivals_unseated.append((moderator.id, victim))
        if step == "end" and table.status is Status.FINISHED:
            self.culprit = arguments[0].id
        if step == "end" and table.status is Status.ENDED:
            assert not before.terms or before.seat_of(arguments[0].id) is None
            assert table.notices[-1].kind is NoticeKind.CALLED_OFF

    @rule(who=someone, step=st.sampled_from(["join", "hint", "play_on", "leave and join"]))
    def act_without_moving(self, who, step):
        user_id, turn, number = self.pick(who), self.turn_now(), self.state.move_number
        if step == "hint":
            if self.attempt(self.tables.hint(self.id, user_id, number)):
                assert not self.state.table.is_rated
        elif step == "play_on":
            self.attempt(self.tables.edit(self.id, endings.play_on, user_id))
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
        return self.run(self.tables.up_to_date(self.id)).table.turn

    @rule()
    def everyone_claims_the_win(self):
        before = self.state.table
        for user_id in self.people:
            if self.attempt(self.tables.apply(self.id, endings.take_win, user_id)):
                assert [p.user_id for p in before.players if p.is_present] == [user_id]
                assert self.saw_the_last_go == {user_id}
                assert Notice(NoticeKind.ALONE, user_id) in before.notices

    @rule()
    def everyone_tries_to_start_a_clock(self):
        for user_id in self.people:
            if self.attempt(self.tables.start_clock(self.id, user_id, self.state.move_number)):
                self.last_seen[user_id] = self.served
                assert self.state.table.options.pace is Pace.UNTIMED
                assert self.served >= self.moved + clock.IDLE_AFTER - 1

    @rule(is_deleted=st.booleans())
    def lose_the_channel(self, is_deleted):
        before = self.state
        if before.person_on_turn and not before.table.turn.timed_out and before.table.channel_id:
            self.attempt(
                self.tables.note_deleted(1) if is_deleted else self.tables.make_way(self.id)
            )
            assert (self.state.game, self.state.table.players) == (
                before.game,
                before.table.players,
            )
            if not self.state.table.location.has_board:
                self.turn_began = self.served

    @invariant()
    def all_is_as_it_should_be(self):
        if self.faults:
            raise self.faults[0]
        table = self.state.table
        if table.status is Status.FINISHED:
            self.check_result()
        elif not table.status.is_open:
            assert sql(self.path, "SELECT * FROM results") == []
        elif table.is_running and (deadline := self.turn_now().deadline) and not table.hold:
            seconds = self.allowed or clock.IDLER_CLOCK
            due = max(self.turn_began + seconds, self.moved + clock.GRACE)
            # Each outage is dated from the last heartbeat, in the players' favour.
            assert -1 <= deadline - now() - (due - self.served) <= 1 + self.HEARTBEAT * self.outages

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
        # Those who failed to come back from one hold went together, and rank by their scores.
        when = {each.user_id: each.gone_at for each in table.people}
        in_order = [each for each in gone if each not in {*demoted, *stayer, self.culprit}]
        for earlier, later in pairwise(in_order):
            assert places[earlier] > places[later] or when[earlier] == when[later]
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
TestTableLife.settings = seeded(examples=80, steps=25)
