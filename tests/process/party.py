"""People who play one game in one channel, knowing only what their screens show."""

import asyncio
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from tests.loopback import Answer, Callback, Channel, Interaction, Loopback, Message, User

PATIENCE = 90
REFUSED = "⚠️"
SHORT_GAME = {"length": "30-points", "pace": "untimed"}


class Click(NamedTuple):
    user: User
    number: int
    move: str
    accepted: bool
    """The answer showed the move as made. Without an answer it may have been made or not."""


def control(message: Message, action: str) -> str | None:
    return next((each.key for each in message.controls if each.key.startswith(f"{action}:")), None)


def is_board(message: Message) -> bool:
    return bool(control(message, "more") or control(message, "options"))


def move_number(panel: Message) -> int:
    return int(control(panel, "move").split(":")[2])


def plays(panel: Message) -> list[str]:
    return [move for move in panel.moves if ">" in move]


def _is_accepted(answer: Answer | None) -> bool:
    is_shown = answer is not None and answer.type in (Callback.UPDATE, Callback.MESSAGE)
    return is_shown and REFUSED not in answer.message.text


class Party:
    def __init__(self, discord: Loopback, channel: Channel, users: list[User], seed=0) -> None:
        self.discord = discord
        self.channel = channel
        self.users = users
        self.random = Random(seed)
        self.clicks: list[Click] = []
        self.confirmed_leavers: set[User] = set()
        self._next_number = 0
        self._pings_followed: set[int] = set()

    async def begin(self, **options) -> None:
        host, *others = self.users
        await self.command(host, "easypeasy", **SHORT_GAME | options)
        for other in others:
            await self.command(other, "join")
        await self.command(host, "start")

    async def play(self, moves: float = float("inf")) -> None:
        """Until the standings are posted, or that many moves have been answered."""
        while moves > 0 and (panel := await self.next_turn()):
            moves -= await self.take_turn(panel)

    async def next_turn(self) -> Message | None:
        """Nobody asks for a panel unless pinged, so one that the bot left behind stops the game."""
        while True:
            await self.discord.until(
                lambda: (
                    self.panel_to_move() or self._new_ping() or self.standings() or self._scores()
                ),
                PATIENCE,
            )
            if self.standings():
                return None
            if panel := self.panel_to_move():
                return panel
            if scores := self._scores():
                await self.discord.click(
                    scores.owner, scores, control(scores, "next-round")
                ).answer()
            else:
                await self._follow(self._new_ping())

    async def open_panels(self) -> None:
        for user in self.users:
            await self.command(user, "hand")

    async def pass_turn(self) -> Message:
        """Play until someone else is on turn, and return their panel."""
        mover = (panel := await self.next_turn()).owner
        while panel.owner == mover:
            await self.take_turn(panel)
            panel = await self.next_turn()
        return panel

    async def take_turn(self, panel: Message) -> bool:
        return await self.click(panel, self.choose(panel))

    def choose(self, panel: Message) -> str:
        """Emptying the hand and keeping the row makes for short rounds with high scores."""
        from_hand = [m for m in plays(panel) if not any(map(str.isalpha, panel.moves[m].label))]
        return self.random.choice(from_hand or plays(panel) or list(panel.moves))

    async def click(self, panel: Message, move: str) -> bool:
        answer = await self.discord.use(panel.owner, panel, panel.moves[move]).answer()
        accepted = _is_accepted(answer)
        self.clicks.append(Click(panel.owner, move_number(panel), move, accepted))
        if accepted:
            self._next_number = max(self._next_number, move_number(panel) + 1)
        return accepted

    async def command(self, user: User, name: str, /, **options) -> Answer:
        return await self.insist(lambda: self.discord.slash(user, self.channel, name, **options))

    async def leave(self, user: User) -> None:
        """Until there is nothing left to ask. A question may change before it is answered."""
        while True:
            answer = await self.command(user, "leave")
            if answer.type is Callback.MESSAGE:
                if not (yes := control(answer.message, "yes")):
                    return
                self.confirmed_leavers.add(user)
                answer = await self.discord.click(user, answer.message, yes).answer()
                if _is_accepted(answer) and not control(answer.message, "yes"):
                    return

    async def resume(self, *users: User) -> None:
        """These people, or else all of them, press Resume on the board."""
        for user in users or self.users:
            board = await self.discord.until(self.board, PATIENCE)
            await self.discord.click(user, board, control(board, "resume")).answer()

    async def insist(self, act: Callable[[], Interaction]) -> Answer:
        """Try again when the interaction fails, as people do."""
        async with asyncio.timeout(PATIENCE):
            while not (answer := await act().answer()):
                pass
        return answer

    def panel_to_move(self) -> Message | None:
        """The panel that offers the latest move not known to be made."""
        panels = [each for each in self.channel.messages.values() if each.owner and each.moves]
        latest = max(reversed(panels), key=move_number, default=None)
        return latest if latest and move_number(latest) >= self._next_number else None

    def public(self) -> list[Message]:
        return [
            each for each in self.discord.messages(self.channel) if each.author == self.discord.bot
        ]

    def board(self) -> Message | None:
        """That of a lobby or a running game."""
        return next(filter(is_board, reversed(self.public())), None)

    def standings(self) -> Message | None:
        openings = "### 🏆", "### Nobody played"
        return next((each for each in self.public() if each.text.startswith(openings)), None)

    def _scores(self) -> Message | None:
        panels = (each for each in self.channel.messages.values() if control(each, "next-round"))
        return next(panels, None)

    def _new_ping(self) -> Message | None:
        pings = (each for each in self.public() if each.pings and control(each, "hand"))
        return next((each for each in pings if each.id not in self._pings_followed), None)

    async def _follow(self, ping: Message) -> None:
        self._pings_followed.add(ping.id)
        for user in self.users:
            while user.id in ping.pings and self.discord.current(ping):
                if await self.discord.click(user, ping, control(ping, "hand")).answer():
                    break
