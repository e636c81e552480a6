"""The board's extras: moving it down, the More menu, the round's log, and copies of posts."""

from bot.core.cog import Cog, clicked, slash
from bot.discord_io.controls import UnknownControlError
from bot.discord_io.parts import notice
from bot.discord_io.reply import Reply
from bot.table_ui import controls
from bot.table_ui.screens import menus
from bot.table_ui.screens.sheets import private_sheet
from bot.table_ui.screens.standings import private_standings
from bot.tables.model.state import TableState
from bot.tables.model.table import Person
from bot.tables.refusals import Refusal, RefusedError
from bot.tables.rules import questions, seating


class AroundTheBoard(Cog):
    """What players and onlookers can ask of the board."""

    @clicked(controls.BRING_BOARD_DOWN)
    async def bring_down(self, reply: Reply, table_id: str | None = None) -> None:
        table = (await self.table_here(reply, table_id)).table
        seating.require_open(table)
        if not table.location.has_board:
            raise RefusedError(Refusal.NO_TABLE)
        self.tables.rate_limiter.spend(reply.person.id)
        live = await self.display.visit(table.id, reply)
        try:
            await reply.update(notice(reply.say("board-moved")))
        finally:
            live.board.move_down()

    board_command = slash("board")(bring_down)

    @clicked(controls.MORE)
    async def more(self, reply: Reply, table_id: str) -> None:
        state = await self.table_here(reply, table_id)
        seating.require_open(state.table)
        scene, may_end = state.scene(reply.person.id), _may_end(state, reply.person)
        await reply.private(menus.more(reply.say, scene, may_end=may_end))

    @clicked(controls.ROUND_LOG)
    async def log(self, reply: Reply, table_id: str) -> None:
        scene = (await self.table_here(reply, table_id)).scene(reply.person.id)
        if scene.view is None:
            raise RefusedError(Refusal.NOT_STARTED)
        await reply.update(menus.round_log(reply.say, scene, scene.view))

    @clicked(controls.PRIVATE_COPY)
    async def private_copy(self, reply: Reply, table_id: str, round_number: int) -> None:
        scene = (await self.table_here(reply, table_id)).scene(reply.person.id)
        table, view = scene.table, scene.view
        if view is None or round_number > len(view.results) or not (round_number or table.ending):
            raise UnknownControlError
        if round_number:
            await reply.private(private_sheet(reply.say, scene, round_number))
        else:
            await reply.private(private_standings(reply.say, table, view))


def _may_end(state: TableState, person: Person) -> bool:
    try:
        questions.to_end(state, person)
    except RefusedError:
        return False
    return True
