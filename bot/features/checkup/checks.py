"""The checks of /checkup, each of which makes a real call that the bot relies on."""

import asyncio
import secrets
from collections.abc import Awaitable
from typing import TypeVar

import discord

from bot.core.client import EasyPeasy
from bot.discord_io import faults, permissions
from bot.discord_io.discord_internals import Route, request
from bot.discord_io.faces import FACES
from bot.discord_io.parts import Screen, notice
from bot.discord_io.reply import Reply
from bot.discord_io.sender import Address, Receipt
from bot.discord_io.threads import FOR_AN_EVENING
from bot.features.checkup import samples, screens
from bot.features.checkup.outcomes import OF_A_THREAD, OF_THE_CHANNEL, Outcome, Remedy, remedy_for
from bot.features.tournaments import exports as tournament
from bot.infra.storage.errors import WriteError
from bot.infra.text.catalogue import languages
from bot.render.table import draw_table
from bot.table_ui.screens.panel import panel
from bot.tables.model.location import Surface

T = TypeVar("T")

TIDY_UP = "checkup-tidy"
"""This job deletes a sample post if nobody answers. Its key is `<channel id>:<message id>`."""
PATIENCE = 5 * 60
TO_OPEN_A_THREAD = ("view_channel", "create_public_threads")
TO_WRITE_IN_A_THREAD = ("view_channel", "send_messages_in_threads")


class Checkup:
    """One run of /checkup. A call that Discord refuses goes in the report, and the run goes on."""

    def __init__(self, bot: EasyPeasy, reply: Reply) -> None:
        self.outcomes: list[Outcome] = []
        self.questions: list[str] = []
        """The person is asked about these subjects, since the bot cannot see what Discord shows."""
        self._bot = bot
        self._sender = bot.sender
        self._reply = reply
        self._say = reply.say
        self._posted: list[int] = []
        is_thread = isinstance(reply.interaction.channel, discord.Thread)
        self._to_post = TO_WRITE_IN_A_THREAD if is_thread else ("view_channel", "send_messages")

    async def run(self) -> Address | None:
        """Run the checks, and return the remaining private message if it can be edited."""
        address = await self._private_messages()
        view = samples.fullest_scene(seat=None).view
        assert view is not None
        png = await asyncio.to_thread(draw_table, view)
        if address:
            await self._faces(address)
            await self._largest_screens(address)
            await self._upload(address, png)
        if self._reply.location.surface is Surface.CHAT:
            self._excuse(OF_THE_CHANNEL, "chat")
        else:
            await self._post(png)
            await self._ping()
            await self._thread()
        return address

    async def after_a_click(self, clicked: Address) -> None:
        await self._try("click", self._sender.change(clicked, self._waiting))
        await self.tidy_up()

    async def tidy_up(self) -> None:
        for message_id in self._posted:
            deletion = self._sender.change_as_bot(self._reply.channel_id, message_id, None)
            check = "delete" if message_id == self._posted[0] else None
            await self._try(check, deletion, ("view_channel",))

    @property
    def _waiting(self) -> Screen:
        return notice(self._say("checkup-running"))

    async def _private_messages(self) -> Address | None:
        reply, sender = self._reply, self._sender
        await self._try("answer", reply.private(self._waiting))
        if (first := reply.address) is None:
            return None
        is_editable = await self._try("edit-private", sender.change(first, self._waiting))
        sent = await self._try(
            "follow-up", sender.follow_up(reply.token, self._waiting, private=True)
        )
        if sent is None:
            return first if is_editable else None
        await self._try("delete-private", sender.change(first, None))
        second = Address(sent.message_id, reply.token, is_original=False)
        return (
            second
            if await self._try("edit-follow-up", sender.change(second, self._waiting))
            else None
        )

    async def _faces(self, address: Address) -> None:
        faces, sample = self._bot.faces, notice(screens.SOME_CARDS)
        if faces.missing:
            detail = f"{len(FACES) - faces.missing}/{len(FACES)}"
            self.outcomes.append(Outcome("faces", remedy=Remedy("faces"), detail=detail))
            return
        if faces.dress(sample) is None:  # Sent as plain symbols, the sample would prove nothing.
            self.outcomes.append(Outcome("faces", remedy=Remedy("faces-refused")))
            return
        sent = await self._try("faces", self._sender.change(address, sample))
        if sent and not sent.refusal:
            self.questions.append("faces")

    async def _largest_screens(self, address: Address) -> None:
        for code, say in languages().items():
            largest = {
                "fullest": screens.filled_up(say, panel(say, samples.fullest_scene())),
                "longest": tournament.overview(say, samples.fullest_tournament()),
            }
            for check, screen in largest.items():
                await self._try(check, self._sender.change(address, screen), detail=code)

    async def _upload(self, address: Address, png: bytes) -> None:
        """Test a picture in an edit by interaction token, which Discord has sometimes refused."""
        sample = screens.sample_picture(self._say("checkup-running"), png)
        await self._try("upload", self._sender.change(address, sample), permissions.FOR_PICTURES)
        await self._try(None, self._sender.change(address, self._waiting))

    async def _post(self, png: bytes) -> None:
        nonce, needs = secrets.token_hex(8), (*self._to_post, *permissions.FOR_PICTURES)
        first = screens.sample_picture(self._say("checkup-post"), png)
        edited = screens.sample_picture(self._say("checkup-post-edited"), png)
        if (post := await self._send("post", first, nonce, needs)) is None:
            return
        again = await self._send("nonce", first.without_uploads(), nonce, self._to_post)
        if again and again.message_id != post.message_id:
            self.outcomes[-1] = self.outcomes[-1]._replace(remedy=Remedy("doubled"))
        edit = self._sender.change_as_bot(self._reply.channel_id, post.message_id, edited)
        if (receipt := await self._try("edit-post", edit, needs)) and not receipt.lost_uploads:
            self.questions.append("picture")

    async def _ping(self) -> None:
        ping = screens.sample_ping(self._say, self._reply.person.id)
        if await self._send("ping", ping, secrets.token_hex(8), self._to_post):
            self.questions.append("ping")

    async def _thread(self) -> None:
        interaction, name = self._reply.interaction, self._say("checkup-thread")
        channel = interaction.channel
        if not isinstance(channel, discord.TextChannel) or channel.is_news():
            self._excuse(OF_A_THREAD, "no-threads")
            return
        # Tournaments ignore the setting, so skip only if the permission is missing as well.
        is_off = (await self._bot.settings_of(self._reply.guild_id)).threads is False
        if is_off and permissions.missing_for(interaction, permissions.FOR_A_THREAD):
            self._excuse(OF_A_THREAD, "threads-off")
            return
        opening = self._bot.threads.open(channel, name, FOR_AN_EVENING)
        if (thread_id := await self._try("thread", opening, TO_OPEN_A_THREAD)) is None:
            if excuse := self.outcomes[-1].excuse:
                self._excuse(OF_A_THREAD[1:], excuse)
            return
        post = self._sender.post_as_bot(thread_id, notice(name), secrets.token_hex(8))
        if sent := await self._try("post-in-thread", post, TO_WRITE_IN_A_THREAD):
            await self._try(None, self._sender.change_as_bot(thread_id, sent.message_id, None))
        await self._try("close-thread", self._close_thread(thread_id), TO_WRITE_IN_A_THREAD)

    async def _close_thread(self, thread_id: int) -> None:
        """Delete the thread, or archive it without Manage Threads, which the bot never asks for."""
        may_delete = self._reply.interaction.app_permissions.manage_threads
        method, body = ("DELETE", None) if may_delete else ("PATCH", {"archived": True})
        route = Route(method, "/channels/{channel_id}", channel_id=thread_id)
        await request(self._bot, route, body)

    def _excuse(self, checks: tuple[str, ...], excuse: str) -> None:
        self.outcomes += (Outcome(check, excuse=excuse) for check in checks)

    async def _send(
        self, check: str, screen: Screen, nonce: str, needs: tuple[str, ...]
    ) -> Receipt | None:
        channel_id = self._reply.channel_id
        await self._bot.pacer.wait(urgent=True)
        sent = await self._try(check, self._sender.post_as_bot(channel_id, screen, nonce), needs)
        if sent and sent.message_id not in self._posted:
            self._posted.append(sent.message_id)
            key = f"{channel_id}:{sent.message_id}"
            try:
                await self._bot.jobs.schedule(TIDY_UP, key, self._bot.now() + PATIENCE)
            except WriteError:
                if (refused := Outcome("database", remedy=Remedy("database"))) not in self.outcomes:
                    self.outcomes.insert(0, refused)
        return sent

    async def _try(
        self, check: str | None, call: Awaitable[T], needs: tuple[str, ...] = (), detail: str = ""
    ) -> T | None:
        """Return the call's result, or None if Discord failed it. Report it if `check` is given."""
        now = asyncio.get_running_loop().time
        began, result = now(), None
        try:
            result = await call
            refusal: Exception | None = result.refusal if isinstance(result, Receipt) else None
        except faults.DISCORD_ERRORS as error:
            refusal = error
        if check is None:
            return result
        outcome = Outcome(check, now() - began, detail=detail)
        if isinstance(refusal, discord.RateLimited):
            outcome = Outcome(check, answer=faults.describe(refusal), excuse="limited")
        elif refusal:
            outcome = outcome._replace(
                answer=faults.describe(refusal),
                remedy=remedy_for(refusal, self._reply.interaction, needs),
                lost_uploads=isinstance(result, Receipt) and result.lost_uploads,
            )
        self.outcomes.append(outcome)
        return result
