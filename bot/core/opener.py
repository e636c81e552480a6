"""Opening a lobby in answer to a command or a click."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord
from msgspec.structs import replace

from bot.core.client import EasyPeasy
from bot.core.confirming import confirmed
from bot.discord_io import faults, permissions
from bot.discord_io.parts import notice
from bot.discord_io.reply import Reply
from bot.discord_io.threads import FOR_DAYS
from bot.infra.text import catalogue
from bot.table_ui import controls
from bot.table_ui.live.table import LiveTable
from bot.table_ui.options import TableRequest
from bot.table_ui.screens import menus
from bot.table_ui.screens.lobby import thread_name
from bot.table_ui.screens.menus import unseen_table
from bot.tables.model.location import Location, Surface
from bot.tables.model.options import Options, Pace
from bot.tables.model.table import NoticeKind, Status, Table
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import clock, invitations, levels, seating


class NoThreadError(Exception):
    """No thread could be opened for the table."""


class Opener:
    """Opens lobbies. The lobby is the answer to the interaction, unless it gets a thread."""

    def __init__(self, bot: EasyPeasy) -> None:
        self._bot = bot

    async def usual_options(self, reply: Reply) -> Options:
        settings = await self._bot.settings_of(reply.guild_id)
        return Options(
            length=settings.length,
            pace=settings.pace,
            language=catalogue.language(settings.language or reply.say.code).code,
            level=levels.usual(await self._bot.store.results.solo_wins(reply.person.id)),
        )

    async def open(
        self, reply: Reply, request: TableRequest, in_thread: bool | None = None
    ) -> None:
        await self.require_allowed_here(reply, invitee := request.invitee_id)
        if invitee and not in_thread and (lobby_id := await self._own_lobby(reply)):
            await self._bot.tables.edit(lobby_id, invitations.invite, reply.person.id, invitee)
            await reply.private(notice(reply.say("invited")))
            return
        if in_thread is None:
            threads = (await self._bot.settings_of(reply.guild_id)).threads
            in_thread = request.options.pace is Pace.TURN_A_DAY if threads is None else threads
        if in_thread and (parent := _thread_parent(reply)) and parent.id == reply.channel_id:
            await self.open_in_thread(reply, request)
        else:
            await self.open_here(reply, request)

    async def require_welcome(self, reply: Reply, user_id: int) -> None:
        """Refuse an unwanted invitation, without saying whether it is only this sender's."""
        if not await self._bot.store.invitations.are_welcome(reply.person.id, user_id):
            raise RefusedError(Refusal.NOT_INVITABLE)

    async def require_allowed_here(self, reply: Reply, invitee: int = 0) -> None:
        allowed = (await self._bot.settings_of(reply.guild_id)).channels
        channel = reply.interaction.channel
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        if allowed and {reply.channel_id, parent_id}.isdisjoint(allowed):
            names = " ".join(f"<#{id_}>" for id_ in allowed)
            raise RefusedError(Refusal.WRONG_CHANNEL, channels=names)
        if invitee:
            await self.require_welcome(reply, invitee)

    async def open_here(self, reply: Reply, request: TableRequest) -> None:
        if not await self.try_here(reply, request):
            await self.suggest_another_way(reply, request)

    async def try_here(
        self, reply: Reply, request: TableRequest, rivals: Sequence[int] = (), follows: str = ""
    ) -> bool:
        """Open the lobby in this channel, or return False if another table has the channel."""
        table = replace(request.lobby_at(reply.location, reply.person, rivals), origin_id=follows)
        try:
            state = await self._bot.tables.open_lobby(table)
        except RefusedError as error:
            if error.refusal is not Refusal.CHANNEL_TAKEN:
                raise
            return False
        earlier = [
            each for each in self._bot.display.all_in(reply.channel_id) if each.notices.is_writing
        ]
        live = await self._bot.display.visit(state.table.id, reply)
        try:
            is_public = await live.board.answer(reply)
        except discord.HTTPException as error:
            if error.code == faults.Code.BLOCKED_BY_AUTOMOD:  # Nobody would ever see the lobby.
                await self._bot.tables.call_off(state.table.id)
            raise
        finally:
            live.poke()
        if earlier:
            self._bot.background.spawn(_come_down_after(earlier, live))
        if not is_public:
            await reply.private(notice(reply.say("opened-here")))
        elif reply.has_sent_private:
            await reply.private(unseen_table(reply.say, state.table))
        await _warn_of_text_only(reply)
        await self._ping_the_invited(state.table)
        return True

    async def open_in_thread(self, reply: Reply, request: TableRequest) -> None:
        if lacking := permissions.missing_for(reply.interaction, permissions.FOR_A_THREAD):
            names = permissions.named(reply.say, lacking)
            await reply.update(notice(reply.say("missing-for-thread", permissions=names)))
            return
        made: list[int] = []
        try:
            make = partial(self._make_thread, reply, request, made)
            state = await self._bot.tables.open_lobby(
                request.lobby_at(reply.location, reply.person), make
            )
        except (NoThreadError, discord.RateLimited) as error:
            is_limited = isinstance(error, discord.RateLimited)
            if is_limited and await self.try_here(reply, request):
                await reply.private(notice(reply.say("opened-without-thread")))
            elif not await self._ask_to_make_way(reply, request):
                await reply.update(notice(reply.say("error-no-thread")))
            return
        except Exception:
            for thread_id in made:  # Archive the thread, since deleting it needs Manage Threads.
                with suppress(*faults.DISCORD_ERRORS):
                    if isinstance(
                        thread := await self._bot.fetch_channel(thread_id), discord.Thread
                    ):
                        await thread.edit(archived=True)
            raise
        (live := await self._bot.display.of(state.table.id)).poke()
        if not permissions.missing_for(reply.interaction, ("send_messages",)):
            live.line.want()
        await reply.update(notice(reply.say("opened-in-thread", thread=f"<#{made[0]}>")))
        await _warn_of_text_only(reply)
        await self._ping_the_invited(state.table)

    async def _own_lobby(self, reply: Reply) -> str | None:
        own = await self._bot.tables.of_person(reply.person.id)
        lobbies = (each for each in own if each.status == Status.LOBBY)
        return next((e.id for e in lobbies if e.location.channel_id == reply.channel_id), None)

    async def _ping_the_invited(self, table: Table) -> None:
        """Ping only now that the lobby has been posted, so that the ping comes below it."""
        for each in table.invitations[:1]:
            user_id = None if table.awaits_rematch else each.user_id
            await self._bot.tables.edit(table.id, seating.with_notice, NoticeKind.INVITED, user_id)

    async def _make_thread(self, reply: Reply, request: TableRequest, made: list[int]) -> Location:
        if (parent := _thread_parent(reply)) is None:
            raise NoThreadError
        say = catalogue.language(request.options.language)
        for name in (thread_name(say, [reply.person.name]), say("game-name")):
            try:
                made.append(await self._bot.threads.open(parent, name, FOR_DAYS))
                return Location(Surface.SERVER, reply.guild_id, made[0], parent.id)
            except discord.HTTPException as error:
                self._bot.sender.report("A thread could not be opened", error)
                if error.code != faults.Code.NAME_BLOCKED:  # The filter may dislike a nickname.
                    break
        raise NoThreadError

    async def suggest_another_way(self, reply: Reply, request: TableRequest) -> None:
        lacking = permissions.missing_for(reply.interaction, permissions.FOR_A_THREAD)
        in_thread = request if _thread_parent(reply) and not lacking else None
        if not in_thread and await self._ask_to_make_way(reply, request):
            return
        table_id = self._bot.tables.id_in(reply.channel_id) or ""
        scene = (await self._bot.tables.get(table_id)).scene(reply.person.id)
        board = (await self._bot.display.visit(scene.table.id, reply)).board
        await reply.private(menus.table_is_here(reply.say, scene, board.message_id, in_thread))
        board.check()  # Someone who asks for a second table may be unable to see the first.

    async def _ask_to_make_way(self, reply: Reply, request: TableRequest) -> bool:
        """Offer to displace the channel's game, or return False if none would give way."""
        table_id = self._bot.tables.id_in(reply.channel_id)
        if not (
            table_id and clock.gives_way(await self._bot.tables.get(table_id), self._bot.now())
        ):
            return False
        await confirmed(reply, "make-way", controls.MAKE_WAY(table_id, str(request)))
        return True


def invitee_id(reply: Reply, user: discord.User | discord.Member | None) -> int:
    """Return the id of the person to invite, or 0 for nobody. Refuse someone who could not join."""
    if user is None:
        return 0
    if user.bot or user.id == reply.person.id or not isinstance(user, discord.Member):
        raise RefusedError(Refusal.NO_INVITEE)
    # Use the permissions sent with the command. The cache lacks channels hidden from the bot.
    if (rights := user.resolved_permissions) is not None and not rights.view_channel:
        raise RefusedError(Refusal.NO_INVITEE)
    return user.id


def _thread_parent(reply: Reply) -> discord.TextChannel | None:
    """Return the text channel in which a new thread could be opened from here, if there is one."""
    channel = reply.interaction.channel
    if isinstance(channel, discord.Thread) and not channel.is_private():
        channel = channel.parent
    if reply.is_guest or not isinstance(channel, discord.TextChannel):
        return None
    return None if channel.is_news() else channel


async def _come_down_after(earlier: list[LiveTable], live: LiveTable) -> None:
    """Move the lobby down once the previous game has posted its results, which would bury it."""
    for table in earlier:
        await table.notices.settled()
    live.board.move_down()


async def _warn_of_text_only(reply: Reply) -> None:
    if lacking := permissions.missing_for(reply.interaction, permissions.FOR_PICTURES):
        names = permissions.named(reply.say, lacking)
        await reply.private(notice(reply.say("missing-for-pictures", permissions=names)))
