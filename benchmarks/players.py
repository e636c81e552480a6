"""Simulated people, who know only what their messages show."""

import asyncio
from collections.abc import Coroutine
from random import Random
from typing import NamedTuple

from benchmarks.samples import NEVER, Samples
from bot.table_ui.screens.board import PICTURE
from tests.loopback import Answer, Change, Channel, Control, Interaction, Loopback, Message, User

PATIENCE = 20.0
"""Seconds without a move on any panel, after which everyone asks for a new one."""
LAST_MESSAGES = 2
"""The final board and the standings. Only they offer the game's record."""


class Crowd:
    """What all tables share."""

    def __init__(self, discord: Loopback) -> None:
        self.discord = discord
        self.random = Random(0)
        self.samples = Samples()
        self.parties: dict[int, Party] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        discord.watch(self._saw)

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def _saw(self, change: Change, message: Message) -> None:
        if change is not Change.DELETE and (party := self.parties.get(message.channel.id)):
            party.saw(message)


class Turn(NamedTuple):
    panel: Message
    move_number: int
    at: float


class Party:
    """The people in one channel. When their game is over they start another."""

    def __init__(
        self, crowd: Crowd, channel: Channel, people: list[User], period: float, **options: object
    ) -> None:
        self.channel = channel
        self.people = people
        self.period = period
        self.all_posted = asyncio.Event()
        """The channel has had all that its first game owes it."""
        self.not_on_board: list[float] = []
        """When each move was clicked that the board does not show yet."""
        self._crowd = crowd
        self._discord = crowd.discord
        self._options = options
        self._turn: Turn | None = None
        self._played = -1
        self.is_over = False
        self._scores_seen: set[tuple[int, str]] = set()
        self._last_messages: set[int] = set()
        self._news = asyncio.Event()
        crowd.parties[channel.id] = self

    def saw(self, message: Message) -> None:
        if message.owner:
            self._saw_panel(message)
        elif PICTURE in message.files:
            now = self._discord.clock.now()
            self._crowd.samples.boards += (now - at for at in self.not_on_board)
            self.not_on_board.clear()
        if not message.owner and any(each.key.startswith("record:") for each in message.controls):
            self._last_messages.add(message.id)
            if len(self._last_messages) == LAST_MESSAGES:
                self.all_posted.set()

    async def open_panels(self) -> None:
        self._played = -1
        for person in self.people:
            await self.command(person, "join")

    async def start_game(self) -> None:
        host, *others = self.people
        self._turn, self._played, self.is_over = None, -1, False
        self._scores_seen.clear()
        await self.command(host, "easypeasy", **self._options)
        for other in others:
            await self.command(other, "join")
        await self.command(host, "start")

    async def command(self, person: User, name: str, **options: object) -> Answer | None:
        return await self._answer_to(self._discord.slash(person, self.channel, name, **options))

    async def leave(self, person: User) -> None:
        if answer := await self.command(person, "leave"):
            question = answer.message
            [yes] = (each.key for each in question.controls if each.key.startswith("yes"))
            await self._answer_to(self._discord.click(person, question, yes))

    async def play_on(self) -> None:
        """Moves fall due by the clock, so a slow answer does not lighten the load."""
        clock, random = self._discord.clock, self._crowd.random
        due = clock.now() + random.uniform(0, self.period)
        while True:
            await asyncio.sleep(due - clock.now())
            await self.move()
            due = max(due + self.period * random.uniform(0.5, 1.5), clock.now())

    async def move(self) -> Answer | None:
        """Click a move, and wait until the next one is on offer."""
        while not (turn := await self._next_turn()):
            await (self.start_game() if self.is_over else self.open_panels())
        person, self._played, self._turn = turn.panel.owner, turn.move_number, None
        click = self._discord.use(person, turn.panel, self._choose(turn.panel))
        self.not_on_board.append(click.sent_at)
        if answer := await self._answer_to(click):
            self._crowd.samples.note_move(click, answer)
        if len(self.people) > 1:
            await self._time_handover(person, click.sent_at)
        else:
            turn = await self._next_turn()
            until = turn.at if turn else self._discord.clock.now()
            self._crowd.samples.solo_waits.append(until - click.sent_at)
        return answer

    async def _go_on(self, panel: Message, next_round: str) -> None:
        if panel.owner:
            await self._answer_to(self._discord.click(panel.owner, panel, next_round))

    async def _time_handover(self, mover: User, since: float) -> None:
        turn = await self._next_turn()
        if turn and turn.panel.owner != mover:
            self._crowd.samples.handovers.append(turn.at - since)
        elif not turn and not self.is_over:
            self._crowd.samples.handovers.append(NEVER)

    async def _next_turn(self) -> Turn | None:
        if not (self._turn or self.is_over):
            self._news.clear()
            timer = asyncio.get_running_loop().call_later(PATIENCE, self._news.set)
            await self._news.wait()
            timer.cancel()
        return None if self.is_over else self._turn

    async def _answer_to(self, interaction: Interaction) -> Answer | None:
        answer = await interaction.answer()
        self._crowd.samples.note_answer(answer)
        return answer

    def _choose(self, panel: Message) -> Control:
        """Any card that fits, or else the last button: Draw or End turn."""
        moves = panel.moves
        plays = [control for notation, control in moves.items() if ">" in notation]
        return self._crowd.random.choice(plays or [*moves.values()][-1:])

    def _saw_panel(self, panel: Message) -> None:
        for control in panel.controls:
            action, *arguments = control.key.split(":")
            if action == "move" and int(arguments[1]) > self._played:
                self._turn = Turn(panel, int(arguments[1]), self._discord.clock.now())
            elif action == "next-round" and (panel.id, control.key) not in self._scores_seen:
                self._scores_seen.add((panel.id, control.key))
                self._crowd.spawn(self._go_on(panel, control.key))
                return
            elif action == "rematch" and self._played >= 0:
                self.is_over = True
            else:
                continue
            self._news.set()
            return
