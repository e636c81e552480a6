"""What players can do when others go, keep them waiting, or wish to stop."""

from bot.core.cog import Cog, clicked
from bot.core.confirming import confirmed
from bot.discord_io.reply import Reply
from bot.table_ui import controls
from bot.tables.model.table import Proposal
from bot.tables.rules import endings, proposals


class Stops(Cog):
    """Handles a game that stands still. Making a proposal that stands agrees to it."""

    @clicked(controls.RESUME)
    async def resume(self, reply: Reply, table_id: str) -> None:
        async with self.panel(reply, table_id):
            await self.tables.resume(table_id, reply.person.id)

    @clicked(controls.PAUSE)
    async def pause(self, reply: Reply, table_id: str) -> None:
        async with self.panel(reply, table_id):
            await self.tables.agree(table_id, reply.person.id, Proposal.PAUSE)

    @clicked(controls.TURN_A_DAY)
    async def slow_down(self, reply: Reply, table_id: str) -> None:
        async with self.panel(reply, table_id):
            await self.tables.agree(table_id, reply.person.id, Proposal.TURN_A_DAY)

    @clicked(controls.AGREE_OFF)
    async def call_off(self, reply: Reply, table_id: str) -> None:
        scene = (await self.table_here(reply, table_id)).scene(reply.person.id)
        proposals.require_open_to(scene.table, reply.person.id, Proposal.CALL_OFF)
        again = controls.AGREE_OFF(table_id)
        if await confirmed(reply, "agree-off", again, about=scene, fresh=True):
            async with self.panel(reply, table_id):
                await self.tables.agree(table_id, reply.person.id, Proposal.CALL_OFF)

    @clicked(controls.ACCEPT_PROPOSAL)
    async def accept(self, reply: Reply, table_id: str, number: int) -> None:
        scene = (await self.table_here(reply, table_id)).scene(reply.person.id)
        if scene.table.proposal is Proposal.CALL_OFF and number == len(scene.table.proposers):
            proposals.require_open_to(scene.table, reply.person.id, Proposal.CALL_OFF)
            again = controls.ACCEPT_PROPOSAL(table_id, number)
            if not await confirmed(reply, "agree-off", again, about=scene, fresh=True):
                return
        async with self.panel(reply, table_id):
            await self.tables.accept(table_id, reply.person.id, number)

    @clicked(controls.DROP_PROPOSAL)
    async def drop(self, reply: Reply, table_id: str, number: int) -> None:
        async with self.panel(reply, table_id):
            await self.tables.edit(table_id, proposals.drop, reply.person.id, number)

    @clicked(controls.TAKE_WIN)
    async def take_win(self, reply: Reply, table_id: str) -> None:
        async with self.panel(reply, table_id):
            await self.tables.apply(table_id, endings.take_win, reply.person.id)

    @clicked(controls.PLAY_ON)
    async def play_on(self, reply: Reply, table_id: str) -> None:
        async with self.panel(reply, table_id):
            await self.tables.edit(table_id, endings.play_on, reply.person.id)

    @clicked(controls.START_CLOCK)
    async def start_clock(self, reply: Reply, table_id: str, number: int) -> None:
        async with self.panel(reply, table_id):
            await self.tables.start_clock(table_id, reply.person.id, number)
