"""A tournament's organiser and entrants, who know only what their screens show."""

import asyncio
import re

from tests.loopback import Answer, Channel, Loopback, Message, User
from tests.process.party import PATIENCE, Party, control


class Evening:
    def __init__(self, discord: Loopback, channel: Channel, people: int) -> None:
        self.discord = discord
        self.channel = channel
        self.organiser = discord.user("Organiser", moderator=True)
        self.users = [discord.user(f"P{number:02}") for number in range(people)]
        self._hall = Party(discord, channel, self.users)

    async def open(self, zone="UTC", **options) -> None:
        """With everyone signed up."""
        if "starts" in options:
            await self._hall.command(self.organiser, "settings", timezone=zone)
        command = "league" if "days" in options else "tournament"
        question = (await self._hall.command(self.organiser, command, **options)).message
        if "starts" in options:
            confirm = control(question, "draft-open")
            await self.discord.click(self.organiser, question, confirm).answer()
        await self.discord.until(self.message, PATIENCE)
        await asyncio.gather(*(self.press(user, "enter") for user in self.users))

    async def start(self) -> None:
        await self.press(
            self.organiser, "begin" if control(self.message(), "begin") else "begin-game"
        )

    async def press(self, user: User, action: str) -> Answer:
        def click():
            return self.discord.click(user, self.message(), control(self.message(), action))

        return await self._hall.insist(click)

    def public(self) -> list[Message]:
        return self._hall.public()

    def message(self) -> Message | None:
        """The sign-up, or the standings that it has become."""
        return next((each for each in self.public() if not each.content), None)

    def calls_to_resume(self) -> list[Message]:
        """The posts that ask a moderator to resume the stopped tournament."""
        return [each for each in self.public() if each.pings and control(each, "resume-all")]

    def podiums(self) -> list[Message]:
        return [each for each in self.public() if "🏆" in each.content]

    def threads(self, game: int) -> list[Channel]:
        own = (each for each in self.discord.channels.values() if each.parent is self.channel)
        return [each for each in own if f"game {game}," in each.name]

    def called_to(self, thread: Channel) -> list[User]:
        ids = {id_ for each in thread.messages.values() if not each.owner for id_ in each.pings}
        return [user for user in self.users if user.id in ids]

    def points(self) -> dict[str, float]:
        found = re.findall(r" (P\d\d)[ 💤]+\*\*(.+)\*\*", self.message().text)
        return {name: float(points) for name, points in found}
