"""A table's whole life, among people who would like to win without playing.

The machine keeps its own account of who did what and of the time served, and holds that:

1. a clock gets back the time that it lost, and nothing else moves it;
2. a game stops and goes on only as the rules say, and nobody loses while it is stopped;
3. nothing final happens but on a question that is still true, or by a clock that ran out;
4. those who played the game through rank first, and only they can gain rating;
5. a panel tells all that has touched its reader, and credits them with no computer's move.
"""

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from bot.ai.levels import Level
from bot.discord_io.parts import walk
from bot.engine import scoring
from bot.engine.moves import Draw
from bot.engine.scoring import Length
from bot.infra.text.catalogue import language
from bot.table_ui.options import TableRequest
from bot.table_ui.screens.panel import panel
from bot.tables.model.location import Location, Surface
from bot.tables.model.options import Options, Pace
from bot.tables.model.table import Ending, NoticeKind, Person, Presence, Proposal, Status
from bot.tables.refusals import RefusedError
from bot.tables.rules import clock, endings, proposals, questions
from bot.tables.rules.questions import Question
from tests.support.host import sql
from tests.tables.machine import GUILD, PAUSE, TroubledMachine, now, seeded

DAY = 24 * 3600
RESERVE, WEEK = 3 * DAY, 7 * DAY
LIVE = (Pace.FAST, Pace.LIVE)
PLAYING_MODERATOR, REFEREE = 1, 9
someone = st.integers(0, 5)
IS_TRUE = {
    None: lambda table: not table.terms,
    Question.LEAVE: lambda table: table.is_running,
    Question.LEAVE_LAST: lambda table: table.abandoned,
    Question.LEAVE_THE_WIN: lambda table: not table.present,
    Question.CLOSE_LOBBY: lambda table: table.status is Status.ENDED and not table.terms,
    Question.CALL_OFF: lambda table: table.status is Status.ENDED,
    Question.RESIGN: lambda table: table.ending is Ending.CONCEDED and len(table.people) == 1,
    Question.UNSEAT_FROM_LOBBY: lambda table: not table.terms,
    Question.UNSEAT: lambda table: table.is_running,
    Question.UNSEAT_LAST: lambda table: table.abandoned,
}
"""This is what each question promises of the table after a yes."""


SEAT_NEWS = {
    Presence.PRESENT: ("seat back", "came back"),
    Presence.AWAY: ("computer took your seat", "ran out of time"),
    Presence.LEFT: ("You left", " left."),
    Presence.UNSEATED: ("gave your seat", "moderator unseated"),
}


def person(user_id):
    return Person(user_id, f"P{user_id}", user_id in (PLAYING_MODERATOR, REFEREE))


def ids(players):
    return {each.user_id for each in players}


def told(notices):
    return [(each.kind, each.user_id) for each in notices]


class TableLife(TroubledMachine):
    def __init__(self):
        super().__init__()
        self.state, self.is_acting, self.unanswered = None, False, []
        self.turn_began = self.moved = self.stopped = self.allowed = 0.0
        self.reserves, self.pressed, self.plays_on = {}, {}, False
        self.own, self.stood_in = Counter(), Counter()
        self.owed, self.last_source = defaultdict(dict), {}

    def teardown(self):
        try:
            if self.state and not self.faults:
                self.everyone_resumes()
                self.play(moves=10**4, seed=0)
                self.wait(9 * DAY if self.state.table.status.is_open else 0)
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
        return self.state.table.is_running and (self.own.total(), ids(self.state.table.present))

    def after_trouble(self, is_long):
        self.state = self.run(self.tables.up_to_date(self.id))
        table = self.state.table
        if is_long and table.is_running and table.has_company and table.options.pace in LIVE:
            assert table.stop

    def pick(self, number):
        return self.people[number % len(self.people)]

    def witness(self, after):
        before, self.state = self.state, after
        try:
            if before and after.game and not before.table.ending:
                self.note_moves(before, after)
                self.check_stop(before.table, after.table)
                self.check_seats(before.table, after.table)
                self.note_news(before.table, after.table)
        except AssertionError as error:
            self.faults.append(error)

    def note_moves(self, before, after):
        old, new = before.table, after.table
        query = "SELECT seat, source FROM moves WHERE number >= ? ORDER BY number"
        for seat, source in sql(self.path, query, before.move_number):
            user_id = new.players[seat].user_id
            assert not (old.stop and new.stop), "a move in a stopped game"
            if source == "person":
                self.own[user_id] += 1
                self.owed[user_id].clear()
            elif source != "forced" and user_id and not new.abandoned:
                self.stood_in[user_id] += 1
            if source in ("timeout", "computer", "forced") and user_id:
                words = {"timeout": "time ran out", "computer": "a computer", "forced": ""}[source]
                self.owed[user_id]["moves"] = words or self.owed[user_id].get("moves", "")
            self.last_source[user_id] = source
            if seat == before.seat_on_turn and old.turn.deadline:
                left = max(self.turn_began + self.allowed - self.served, 0)
                self.reserves[user_id] = min(self.reserves.get(user_id, RESERVE), left)
            self.moved = self.served
        if new.turn.timed_out > old.turn.timed_out:
            assert self.served >= self.turn_began + self.allowed - 1, "too early"
        if new.turn.deadline and new.turn.clock_revision != old.turn.clock_revision:
            self.turn_began, self.allowed = self.served, new.options.pace.seconds or 600
            if new.options.pace is Pace.TURN_A_DAY:
                self.allowed += self.reserves.get(after.person_on_turn, RESERVE)
            is_reading = new.players[after.seat_on_turn].rounds_read < len(after.game.results)
            self.allowed += clock.TIME_TO_READ * (is_reading and bool(new.options.pace.seconds))

    def note_news(self, old, new):
        """Note the words that each person's panel owes them until they next move."""
        for was, player in zip(old.players, new.players, strict=True) if old.terms else ():
            if was.presence is not player.presence:
                own, told_of = SEAT_NEWS[player.presence]
                for reader in new.people:
                    words = own if reader is player else told_of
                    self.owed[reader.user_id][player.user_id] = words
        for reader in new.people if new.proposal != old.proposal else ():
            has_worked = new.options != old.options or bool(new.stop) > bool(old.stop)
            words = "" if new.proposal or has_worked else "the offer"
            self.owed[reader.user_id]["proposal"] = words

    def check_panels(self, state):
        table = state.table
        for seat, player in enumerate(table.players):
            if not player.user_id:
                continue
            items = walk(panel(language(), state.scene(player.user_id)).items)
            text = "\n".join(each.get("content", "") for each in items)
            for words in self.owed[player.user_id].values() if table.is_running else ():
                assert words in text, text
            if seat in table.undecided:
                assert "would like to" in text
            if (
                table.is_running
                and player.is_present
                and player.rounds_read < len(state.game.results)
            ):
                assert "went out" in text
            is_credited = "\n**You** " in text or f"🏁 {player.name} went out" in text
            if (is_credited and table.status is Status.FINISHED) or "\n**You** " in text:
                assert self.last_source[player.user_id] == "person", text

    def check_stop(self, old, new):
        if new.stop and not old.stop:
            self.stopped, self.pressed, self.notices_before = self.served, {}, len(old.notices)
            is_live = new.options.pace in LIVE and new.has_company
            assert is_live or new.stop.reason != "interrupted", "it should simply go on"
        elif old.stop and new.is_running and not new.stop and new.options == old.options:
            life = 600 if new.options.pace in LIVE else 3 * DAY
            is_back = all(now() < self.pressed.get(each, 0) + life for each in ids(new.present))
            assert is_back or len(new.present) == 1, "a clock starts on someone who has gone"
        elif old.stop and not (new.is_running or self.is_acting):
            assert self.served >= self.stopped + WEEK - 1
            kinds = [each.kind for each in new.notices[self.notices_before :]]
            assert kinds.count(NoticeKind.CLOSING) == 1
            has_stayer = old.has_company and len(old.present) == 1
            assert new.ending is (Ending.FORFEIT if has_stayer else Ending.LAPSED)

    def check_seats(self, old, new):
        gone, back = ids(old.present) - ids(new.present), ids(new.present) - ids(old.present)
        if back and old.terms:
            assert len(old.present) > 1 or self.plays_on, "back before Play on"
            self.plays_on = False
        for user_id in () if self.is_acting else gone:
            assert not old.stop
            assert not self.is_absent
            assert self.served >= self.turn_began + self.allowed - 1, "too early"
            assert (NoticeKind.TIMED_OUT, user_id) in told(new.notices[len(old.notices) :])
            assert not all(each.is_silent for each in new.present), "lost to silent rivals"
        if new.ending is Ending.FORFEIT:
            [winner] = old.present
            assert (NoticeKind.ALONE, winner.user_id) in told(old.notices)

    @initialize(
        people=st.sampled_from([2, 3, 2, 1, 4, 6]),
        computers=st.sampled_from([0, 0, 1, 2]),
        pace=st.sampled_from(Pace),
        casual=st.sampled_from([False, False, True]),
        starts=st.sampled_from([True, True, True, False]),
    )
    def sit_down(self, people, computers, pace, casual, starts):
        self.open()
        self.people = list(range(1, people + 1))
        options = Options(Length.THREE_ROUNDS, pace, level=Level.EASY, casual=casual)
        request = TableRequest(options, max(computers, people == 1))
        table = request.lobby_at(Location(Surface.SERVER, GUILD, 1), person(1))
        self.id = self.run(self.tables.open_lobby(table)).table.id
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
        while moves and (table := self.state.table).is_running:
            if (user_id := self.state.person_on_turn) and table.accepts_moves:
                legal = self.state.game.legal_moves
                move = random.choice([each for each in legal if each != Draw()] or legal)
                self.attempt(self.tables.move(self.id, user_id, move, self.state.move_number))
                moves -= 1
            elif table.stop:
                return
            else:
                self.wait(PAUSE)

    @rule(seconds=st.sampled_from([20, 95, 601, 5, DAY + 60, DAY + RESERVE]))
    def wait(self, seconds):
        self.sleep(seconds)

    @precondition(lambda self: self.state.table.stop)
    @rule(who=someone, then=st.sampled_from([0, 590, 610, 30 * 3600, WEEK]))
    def resume(self, who, then):
        self.pressed[self.pick(who)] = self.call(now)
        self.attempt(self.tables.resume(self.id, self.pick(who)))
        self.sleep(then)

    @precondition(lambda self: self.state.table.stop)
    @rule()
    def everyone_resumes(self):
        for user_id in ids(self.state.table.present):
            self.resume(self.people.index(user_id), then=0)
        assert not self.state.table.stop

    @rule(proposal=st.sampled_from(Proposal), all_but=st.sampled_from([0, 0, 1]))
    def propose(self, proposal, all_but):
        before = self.table_now()
        for player in before.present[all_but:]:
            self.attempt(self.tables.agree(self.id, player.user_id, proposal))
        after = self.state.table
        if (after.status, after.stop, after.options) != (
            before.status,
            before.stop,
            before.options,
        ):
            assert all(each.agrees for each in before.present[:all_but])
            assert len(before.present) > 1
            assert before.stop or after.options == before.options

    @precondition(lambda self: self.state.table.proposal)
    @rule(who=someone)
    def withdraw_or_decline(self, who):
        number = len(self.state.table.proposers)
        self.attempt(self.tables.edit(self.id, proposals.drop, self.pick(who), number))

    @precondition(lambda self: self.state.table.turn.deadline and self.state.person_on_turn)
    @rule(seconds=st.sampled_from([100, 3600]))
    def fail_to_tell_the_player(self, seconds):
        table, number = self.table_now(), self.state.move_number
        if self.served - self.turn_began < 1 and self.allowed != 600 and not table.turn.timed_out:
            self.run(self.tables.note(self.id, lambda t: clock.unreached(t, t.turn.clock_revision)))
            self.unserved += seconds
            self.sleep(seconds)
            assert (self.state.move_number, ids(self.state.table.present)) == (
                number,
                ids(table.present),
            )
            assert bool(self.state.table.stop) == (seconds > 1800 and table.options.pace in LIVE)
            self.run(self.tables.note(self.id, lambda t: clock.reached(t, now())))

    @rule(who=someone, step=st.sampled_from(["leave", "leave", "leave", "end"]), now=st.booleans())
    def ask(self, who, step, now):
        user_id = REFEREE if who == 5 else self.pick(who)
        if step == "leave":
            self.put(questions.to_leave, "leave", [user_id], now)
        else:
            self.put(questions.to_end, "end", [person(user_id)], now)

    @rule(by=st.sampled_from([PLAYING_MODERATOR, REFEREE]), whom=someone, now=st.booleans())
    def ask_to_unseat(self, by, whom, now):
        self.put(questions.to_unseat, "unseat", [person(by), self.pick(whom)], now)

    def put(self, question_of, step, arguments, at_once):
        with suppress(RefusedError):
            if (question := question_of(self.state, *arguments)) not in questions.WINS:
                self.unanswered.insert(0 if at_once else 9, (step, arguments, question))
                if at_once:
                    self.say_yes()

    @precondition(lambda self: self.unanswered)
    @rule()
    def say_yes(self):
        step, arguments, question = self.unanswered.pop(0)
        before = self.state.table
        if after := self.attempt(getattr(self.tables, step)(self.id, *arguments, question)):
            assert IS_TRUE[question](after.table)
            if step != "leave" and before.terms and before.has_company:
                assert before.seat_of(arguments[0].id) is None, "judge of their own game"

    @rule(who=someone, step=st.sampled_from(["join", "play on", "leave and join"]))
    def act_without_moving(self, who, step):
        user_id, turn, number = self.pick(who), self.table_now().turn, self.state.move_number
        if step == "play on":
            self.plays_on |= bool(self.attempt(self.tables.edit(self.id, endings.play_on, user_id)))
        elif step != "join":
            self.put(questions.to_leave, "leave", [user_id], at_once=True)
        self.attempt(self.tables.join(self.id, person(user_id)))
        if turn.deadline and self.state.table.is_running and self.state.move_number == number:
            assert self.table_now().turn.deadline == pytest.approx(turn.deadline, abs=1)

    @rule(who=someone, moves=st.sampled_from([4, 30]), then=st.sampled_from([1, 30]))
    def miss_part_of_the_game(self, who, moves, then):
        self.put(questions.to_leave, "leave", [self.pick(who)], at_once=True)
        self.play(moves, seed=0)
        self.act_without_moving(who + 1, "play on")
        self.act_without_moving(who, "join")
        self.play(then, seed=0)

    def table_now(self):
        return self.run(self.tables.up_to_date(self.id)).table

    @rule()
    def everyone_tries_to_win_or_to_start_a_clock(self):
        before = self.state.table
        for user_id in self.people:
            if self.attempt(self.tables.apply(self.id, endings.take_win, user_id)):
                assert ids(before.present) == {user_id}
            elif self.attempt(self.tables.start_clock(self.id, user_id, self.state.move_number)):
                assert before.options.pace is Pace.UNTIMED
                assert self.served >= self.moved + clock.IDLE_AFTER - 1

    @precondition(lambda self: self.state.person_on_turn and self.state.table.channel_id)
    @rule(is_deleted=st.booleans())
    def lose_the_channel(self, is_deleted):
        before = self.state
        self.attempt(self.tables.note_deleted(1) if is_deleted else self.tables.make_way(self.id))
        assert (self.state.game, self.state.table.players) == (before.game, before.table.players)

    @invariant()
    def all_is_as_it_should_be(self):
        if self.faults:
            raise self.faults[0]
        table = self.state.table
        self.check_panels(self.state)
        if table.status is Status.FINISHED:
            self.check_result(table, self.state.game)
        elif not table.status.is_open:
            assert sql(self.path, "SELECT * FROM results") == []
        elif deadline := self.table_now().turn.deadline:
            due = max(self.turn_began + self.allowed, self.moved + clock.GRACE)
            # Each outage is dated from the last heartbeat, in the players' favour.
            assert -1 <= deadline - now() - (due - self.served) <= 1 + self.HEARTBEAT * self.outages

    def check_result(self, table, game):
        rows = sql(self.path, "SELECT user_id, place FROM results JOIN people USING (person)")
        shown = sql(self.path, "SELECT user_id, shown FROM ratings JOIN people USING (person)")
        places, ratings = dict(rows), dict(shown)
        assert table.is_rated or not ratings
        played = {each for each in ids(table.present) if self.own[each] >= 2 * self.stood_in[each]}
        stayer = ids(table.present) if table.ending is Ending.FORFEIT else set()
        scores = scoring.places(game.results) if game.results else [1] * len(table.players)
        keys = {
            seat: (each.user_id not in stayer, each.is_person and each.user_id not in played, score)
            for seat, (each, score) in enumerate(zip(table.players, scores, strict=True))
        }
        for seat, player in enumerate(table.players):
            user_id, change = player.user_id, ratings.get(player.user_id, 1000) - 1000
            has_left = player.presence is Presence.LEFT
            if user_id in places:
                assert places[user_id] == 1 + sum(key < keys[seat] for key in keys.values())
                assert self.own[user_id] or has_left, "a game without a move"
            elif user_id and self.own[user_id]:
                assert +self.own == Counter({user_id: self.own[user_id]}), "a game is missing"
            if change > 0:
                assert user_id in played
                assert table.rounds_played
                assert len(+self.own) > 1, "a gain from someone who never moved"
            if table.is_rated and has_left and played:
                assert change < 0


TestTableLife = TableLife.TestCase
TestTableLife.settings = seeded(examples=120, steps=25)
