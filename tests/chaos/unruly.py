"""Players who click twice, click old panels, chat, leave, walk away and come back."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from bot.infra.text.catalogue import languages
from tests.chaos.secrecy import Sighting
from tests.loopback import Message, User
from tests.process.party import PATIENCE, Party, control, plays

WALK_ODDS = 0.06
WALK_SECONDS = (35, 150)
"""From one missed turn to enough for a lost seat."""
STOPPED_WITHIN = 400
PLAY_ON_ODDS = 0.3
"""At each look, a last stayer presses Play on this often. Until then they just keep moving."""
STAYER_CHOOSES = [say("refusal-stayer-chooses") for say in languages().values()]


class UnrulyParty(Party):
    def __init__(self, *arguments, served: Callable[[], float]) -> None:
        """`served` is a clock that runs only while the bot can be reached."""
        super().__init__(*arguments)
        self.may_walk = False
        self.walkers = 0
        self.resumes = 0
        self.plays_on = 0
        self.delayed_returns = 0
        self._served = served
        self._away: set[User] = set()
        self._kept_out: set[User] = set()
        self.sightings: list[Sighting] = []
        self.deleted_a_board = False
        self.leavers = 0
        self._old_panels: list[Message] = []
        self._asides: list[asyncio.Task] = []

    async def play_out(self, stamina: float) -> None:
        """After that many moves everyone leaves, and computers finish the game."""
        pressing = asyncio.create_task(self._keep_pressing())
        try:
            await self.play(stamina)
            await asyncio.gather(*self._asides)
        finally:
            pressing.cancel()
        await asyncio.gather(*self._asides)  # Play on may have begun a return since the last wait.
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

    def panel_to_move(self) -> Message | None:
        panel = super().panel_to_move()
        return None if panel and panel.owner in self._away else panel

    async def _follow(self, ping: Message) -> None:
        await super()._follow(replace(ping, pings=ping.pings - {user.id for user in self._away}))

    async def _walk(self, user: User, is_everyone: bool) -> None:
        """When everyone goes, they stay away until the game has stopped."""
        self.walkers += 1
        back_at = self._served() + (
            STOPPED_WITHIN if is_everyone else self.random.uniform(*WALK_SECONDS)
        )
        while self._served() < back_at and not self.standings():
            if is_everyone and self._resume_button():
                back_at = min(back_at, self._served() + self.random.uniform(0, 20))
            await asyncio.sleep(1)
        self._away.remove(user)
        if not self.standings():
            await self._come_back(user, self.random.choice(("join", "hand")))

    async def _come_back(self, user: User, command: str = "join") -> None:
        message = (await self.command(user, command)).message
        if message and any(each in message.text for each in STAYER_CHOOSES):
            self.delayed_returns += 1
            self._kept_out.add(user)

    async def _keep_pressing(self) -> None:
        """Resume is pressed for as long as it shows, because a press may be lost or may expire."""
        while True:
            await asyncio.sleep(3)
            await self._play_on()
            for user in self.users:
                if user not in self._away and (resume := self._resume_button()):
                    self.resumes += 1
                    await self.discord.click(user, self.board(), resume).answer()

    async def _play_on(self) -> None:
        """A last stayer may choose to play on, and those whom they kept out then try again."""
        panels = (each for each in self.channel.messages.values() if control(each, "play-on"))
        panel = max(panels, key=lambda each: each.id, default=None)
        if panel and panel.owner not in self._away and self.random.random() < PLAY_ON_ODDS:
            self.plays_on += 1
            await self.discord.click(panel.owner, panel, control(panel, "play-on")).answer()
            for user in [each for each in self.users if each in self._kept_out]:
                self._kept_out.remove(user)
                self._asides.append(asyncio.create_task(self._come_back(user)))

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
            await self._come_back(leaver)
