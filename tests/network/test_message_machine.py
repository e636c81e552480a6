"""One table's messages under any mix of crossed clicks, delays, refusals and deletions."""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from bot.infra.text.catalogue import language
from bot.table_ui.screens.panel import panel as panel_screen
from tests.loopback import Fault, Faults, User
from tests.network.loop import SkippingLoop
from tests.network.on_loopback import A_WHILE, open_on_loopback
from tests.process import checks
from tests.process.party import control

people = st.integers(0, 2)
pauses = st.sampled_from([0, 0.05, 0.15, 0.4, 1, 3])
CALLS = ["send", "edit", "delete", "token_send", "token_edit", "token_delete", "callback"]


class Messages(RuleBasedStateMachine):
    """No rule waits for its answer, so each crosses those around it."""

    def __init__(self):
        super().__init__()
        self.runner = asyncio.Runner(loop_factory=SkippingLoop)
        self.stack = AsyncExitStack()
        self.party = None

    @initialize(seed=st.integers(0, 2**16), seats=st.integers(2, 3), is_shut_out=st.booleans())
    def begin(self, seed, seats, is_shut_out):
        async def begin():
            folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
            self.on_loopback = await self.stack.enter_async_context(open_on_loopback(folder, seed))
            self.discord = self.on_loopback.discord
            self.on_loopback.channel.shuts_bot_out = is_shut_out
            await self.on_loopback.start()
            self.party = await self.on_loopback.game(seats)
            await self.party.play(moves=seed % 14)  # So that some runs cross the end of a round.

        self.runner.run(begin())

    def do(self, act, pause):
        async def step():
            act()
            await asyncio.sleep(pause)

        self.runner.run(step())

    def user(self, number):
        return self.party.users[number % len(self.party.users)]

    @rule(pauses=st.lists(pauses, min_size=1, max_size=4))
    def move(self, pauses):
        def click():
            if panel := self.party.panel_to_move():
                self.discord.use(panel.owner, panel, panel.moves[self.party.choose(panel)])

        for pause in pauses:
            self.do(click, pause)

    @rule(who=people, which=st.integers(0, 3), pause=pauses)
    def refresh(self, who, which, pause):
        def click():
            panels = self.on_loopback.panels(self.party, self.user(who))
            panel = panels[which % len(panels)]
            self.discord.click(panel.owner, panel, control(panel, "refresh"))

        self.do(click, pause)

    @rule(who=people, name=st.sampled_from(["hand", "hand", "board", "rules"]), pause=pauses)
    def command(self, who, name, pause):
        self.do(lambda: self.discord.slash(self.user(who), self.party.channel, name), pause)

    @rule(lines=st.sampled_from([3, 15]), pause=pauses)
    def chat(self, lines, pause):
        speaker = User(7, "Another", bot=True)
        self.do(
            lambda: [self.discord.say(speaker, self.party.channel) for _ in range(lines)], pause
        )

    @rule(pause=pauses)
    def delete_board(self, pause):
        self.do(lambda: (board := self.party.board()) and self.discord.delete_message(board), pause)

    @rule(kind=st.sampled_from(CALLS), seconds=st.sampled_from([1, 2]))
    def delay(self, kind, seconds):
        self.discord.rest.delays.setdefault(kind, []).append(seconds)

    @rule(
        kinds=st.sets(st.sampled_from(list(Fault)), min_size=1),
        calls=st.sets(st.sampled_from(CALLS)),
        seed=st.integers(0, 99),
    )
    def fail(self, kinds, calls, seed):
        self.discord.rest.faults = Faults(0.4, seed, kinds=sorted(kinds), requests=calls)

    @rule(denied=st.sampled_from([(), ("send_messages",), ("view_channel",), ("attach_files",)]))
    def deny(self, denied):
        self.do(lambda: self.discord.deny(self.party.channel, *denied), 0)

    @rule()
    def calm(self):
        self.runner.run(self.check())

    async def check(self):
        """Once Discord behaves, and with no further click, all is true."""
        discord, party, on_loopback = self.discord, self.party, self.on_loopback
        discord.rest.faults = None
        discord.rest.delays.clear()
        discord.deny(party.channel)
        await asyncio.sleep(3 * A_WHILE)
        # A known limit: only a click can tell the bot of a follow-up whose reply was lost.
        found = {
            message_id for (message_id,) in on_loopback.truth.rows("SELECT message_id FROM panels")
        }
        for message_id in discord.counters.unheard - found:
            party.channel.messages.pop(message_id, None)
        if party.channel.shuts_bot_out and not party.board():
            await party.command(party.users[0], "board")  # No event tells a bot that is shut out.
        assert (
            await checks.left_behind(party, on_loopback.truth, board_may_be_gone=party.standings())
            == []
        )
        state = await on_loopback.truth.state(party.channel)
        for user in party.users:
            [panel] = on_loopback.panels(party, user)
            assert checks.shows(panel, panel_screen(language(), state.scene(user.id)))

    def teardown(self):
        try:
            if self.party:
                self.calm()
        finally:
            self.runner.run(self.stack.aclose())
            self.runner.close()


TestMessages = Messages.TestCase
TestMessages.settings = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=12,
    stateful_step_count=30,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
