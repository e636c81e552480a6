"""Sends a table's one-time posts in order: start ping, score sheets, standings and end ping."""

import asyncio
from dataclasses import dataclass

from bot.discord_io.parts import Notification, Screen
from bot.engine import scoring
from bot.engine.view import View
from bot.infra.text.catalogue import language
from bot.render.charts import draw_totals
from bot.table_ui.live.board import Board
from bot.table_ui.live.channel_sender import ChannelSender
from bot.table_ui.live.panels import Panels
from bot.table_ui.live.writer import MessageWriter
from bot.table_ui.screens import pings
from bot.table_ui.screens.sheets import score_sheet
from bot.table_ui.screens.standings import standings
from bot.tables.model.messages import PublicRow
from bot.tables.model.state import TableState
from bot.tables.model.table import Ending, Status


@dataclass(eq=False)
class Posts(MessageWriter):
    """Sends the posts. Each has a number, which makes its nonce, and none is ever edited."""

    _row: PublicRow
    _channel_sender: ChannelSender
    _panels: Panels
    _board: Board

    def is_behind(self, state: TableState) -> bool:
        return self._row.posts_sent < state.posts_due

    async def draw(self, state: TableState) -> None:
        number = self._row.posts_sent
        with self._services.sender.giving_up("A post was refused, and is left out"):
            if screen := await self._screen(state, number):
                message_id = await self._channel_sender.post(screen, f"s{number}")
                if not isinstance(screen, Notification):
                    self._panels.bury_under(message_id)
                    if (await self._newest()).table.is_running:
                        self._board.move_down(with_panels=True)
        self._row.posts_sent += 1
        await self._services.message_state.save(self._row)

    async def _screen(self, state: TableState, number: int) -> Screen | None:
        table, view, say = state.table, state.scene().view, language(state.table.options.language)
        assert view is not None
        unaware = [user_id for user_id in table.expected_ids if not self._panels.is_live(user_id)]
        if number == 0:
            # The player on turn gets a separate turn ping.
            others = [user_id for user_id in unaware if user_id != state.person_on_turn]
            is_news = others and table.status is Status.PLAYING
            return pings.start_ping(say, table, others) if is_news else None
        if not table.location.has_board and number <= len(view.results) + 1:
            return None  # A table without a board shows the scores on its panels.
        if number <= len(view.results):
            return score_sheet(say, table, view, number)
        if number == len(view.results) + 1:
            chart = (
                await _chart(view)
                if self._channel_sender.uploads.are_welcome and view.results
                else None
            )
            return standings(say, table, view, chart)
        # After a sudden end everyone is pinged, because nobody is watching their panel for it.
        is_sudden = table.ending in (Ending.CONCEDED, Ending.BY_COMPUTERS, Ending.CLOSED)
        told = table.expected_ids if is_sudden else unaware
        return pings.end_ping(say, table, told) if told else None


async def _chart(view: View) -> bytes:
    rounds = range(1, len(view.results) + 1)
    totals = [scoring.totals(view.results[:number], len(view.seats)) for number in rounds]
    return await asyncio.to_thread(draw_totals, totals)
