"""Review: a finished game as the coach sees it, and second tries at its costly moves."""

import asyncio

from bot.ai.advice import Review, judge
from bot.engine.moves import Move
from bot.render.charts import draw_chances
from bot.tables import seating
from bot.tables.archive import FinishedGame
from bot.ui import controls
from bot.ui.cog import Cog, clicked
from bot.ui.reply import Reply
from bot.ui.screens import review as screens
from bot.ui.screens.explanations import percent
from bot.ui.screens.parts import Screen


class Reviews(Cog):
    """Judges a person's own moves, in private."""

    @clicked(controls.REVIEW)
    async def review(self, reply: Reply, table_id: str) -> None:
        await reply.private(await self._summary(reply, table_id))

    @clicked(controls.BACK_TO_REVIEW)
    async def back_to_review(self, reply: Reply, table_id: str) -> None:
        await reply.update(await self._summary(reply, table_id))

    @clicked(controls.PUZZLE)
    async def puzzle(self, reply: Reply, table_id: str, number: int) -> None:
        await self.try_move(reply, table_id, number, None)

    @clicked(controls.TRY_MOVE)
    async def try_move(self, reply: Reply, table_id: str, number: int, move: Move | None) -> None:
        game = await self._find(reply, table_id)
        seat = seating.require_seat(game.table, reply.person.id)
        if (decision := await asyncio.to_thread(game.decision, seat, number)) is None:
            raise controls.UnknownControlError
        scene, played = decision
        if scene.view is None or move not in (None, *scene.view.legal_moves):
            raise controls.UnknownControlError
        tried = None if move is None else judge(scene.view, move)
        await reply.update(screens.puzzle(reply.say, scene, judge(scene.view, played), tried))

    async def _summary(self, reply: Reply, table_id: str) -> Screen:
        review = await self.bot.archive.review(await self._find(reply, table_id), reply.person.id)
        return screens.summary(reply.say, table_id, review, await asyncio.to_thread(_chart, review))

    async def _find(self, reply: Reply, table_id: str) -> FinishedGame:
        return await self.bot.archive.find(
            table_id, reply.person.id, self.bot.visibility.of(reply).can_see
        )


def _chart(review: Review) -> bytes:
    rounds: list[list[int]] = [[] for _ in range(review.verdicts[-1].view.round_number)]
    for verdict in review.verdicts:
        rounds[verdict.view.round_number - 1].append(percent(verdict.played.chance))
    numbers = [each.view.move_number for each in review.verdicts]
    return draw_chances(rounds, [numbers.index(each.view.move_number) for each in review.mistakes])


setup = Reviews.add_to
