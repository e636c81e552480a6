"""Players who click twice, click old panels, chat, leave, walk away and come back."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from tests.chaos.secrecy import Sighting
from tests.loopback import Message, User
from tests.process.party import PATIENCE, Party, control, plays

WALK_ODDS = 0.06
WALK_SECONDS = (35, 150)
"""From one missed turn to enough for a lost seat."""
HELD_WITHIN = 400


class UnrulyParty(Party):
    def __init__(self, *arguments, served: Callable[[], float]) -> None:
        """`served` is a clock that runs only while the bot can be reached."""
        super().__init__(*arguments)
        self.may_walk = False
        self.walkers = 0
        self.resumes = 0
        self._served = served
        self._away: set[User] = set()
        self.sightings: list[Sighting] = []
        self.deleted_a_board = False
        self.leavers = 0
        self._old_panels: list[Message] = []
        self._asides: list[asyncio.Task] = []

    async def play_out(self, stamina: float) -> None:
        """After that many moves everyone leaves, and computers finish the game."""
        resuming = asyncio.create_task(self._keep_resuming())
        try:
            await self.play(stamina)
            await asyncio.gather(*self._asides)
        finally:
            resuming.cancel()
        if not self.standings():
            self.leavers += len(self.users)
            await asyncio.gather(*(self.leave(user) for user in self.users))
            await self.discord.until(self.standings, PATIENCE)

    async def take_turn(self, panel: Message) -> bool:
        """Mischief goes on beside the game, so that it crosses the moves."""
        if self.may_walk and self.random.random() < WALK_ODDS:
            self.may_walk = False
            is_everyone = self.random.random() < 0.5
            self._away = {*self.users} if is_everyone else {panel.owner}
            walks = (self._walk(user, is_everyone) for user in self.users if user in self._away)
            self._asides += map(asyncio.create_task, walks)
            return False
        self._old_panels.append(panel)
        for odds, mischief in (
            (0.15, self._click_as_well),
            (0.15, self._click_old_panel),
            (0.05, self._open_hand),
            (0.05, self._chat),
            (0.02, self._move_board),
            (0.02, self._delete_board),
            (0.02, self._leave),
        ):
            if self.random.random() < odds:
                self._asides.append(asyncio.create_task(mischief(panel)))
        return await super().take_turn(panel)

    async def next_turn(self) -> Message | None:
        """The others wait for as long as someone is away."""
        while self._away:
            with suppress(TimeoutError):
                return await super().next_turn()
        return await super().next_turn()

    def offer(self) -> Message | None:
        panel = super().offer()
        return None if panel and panel.owner in self._away else panel

    async def _follow(self, ping: Message) -> None:
        await super()._follow(replace(ping, pings=ping.pings - {user.id for user in self._away}))

    async def _walk(self, user: User, is_everyone: bool) -> None:
        """When everyone goes, they stay away until the game is held."""
        self.walkers += 1
        back_at = self._served() + (
            HELD_WITHIN if is_everyone else self.random.uniform(*WALK_SECONDS)
        )
        while self._served() < back_at and not self.standings():
            if is_everyone and self._resume_button():
                back_at = min(back_at, self._served() + self.random.uniform(0, 20))
            await asyncio.sleep(1)
        self._away.remove(user)
        if not self.standings():
            await self.command(user, self.random.choice(("join", "hand")))

    async def _keep_resuming(self) -> None:
        while True:
            await asyncio.sleep(3)
            for user in self.users:
                if user not in self._away and (resume := self._resume_button()):
                    self.resumes += 1
                    await self.discord.click(user, self.board(), resume).answer()

    def _resume_button(self) -> str | None:
        return (board := self.board()) and control(board, "resume")

    def choose(self, panel: Message) -> str:
        is_whim = self.random.random() < 0.15
        return self.random.choice(
            list(panel.moves) if is_whim or not plays(panel) else plays(panel)
        )

    async def _click_as_well(self, panel: Message) -> None:
        await self.click(panel, self.choose(panel))

    async def _click_old_panel(self, panel: Message) -> None:
        await self._click_as_well(self.random.choice(self._old_panels))

    async def _open_hand(self, panel: Message) -> None:
        if (board := self.board()) and (my_hand := control(board, "hand")):
            reader = self.random.choice([*self.users, self.discord.user("Onlooker")])
            await self.discord.click(reader, board, my_hand).answer()

    async def _chat(self, panel: Message) -> None:
        for _ in range(self.random.choice((3, 15))):
            self.discord.say(panel.owner, self.channel)

    async def _move_board(self, panel: Message) -> None:
        await self.discord.slash(panel.owner, self.channel, "board").answer()

    async def _delete_board(self, panel: Message) -> None:
        if board := self.board():
            self.deleted_a_board = True
            self.discord.delete_message(board)

    async def _leave(self, panel: Message) -> None:
        leaver = self.random.choice(self.users)
        self.leavers += 1
        await self.leave(leaver)
        if self.random.random() < 0.5:
            await self.command(leaver, "join")
