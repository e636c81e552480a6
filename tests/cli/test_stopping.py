import asyncio
from contextlib import suppress

from bot.cli.run import until_cancelled


async def test_a_stop_is_not_lost_on_work_that_swallows_a_cancellation():
    has_begun, ended = asyncio.Event(), []

    async def deaf_at_first():
        has_begun.set()
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        try:
            await asyncio.Event().wait()
        finally:
            ended.append(True)

    serving = asyncio.create_task(until_cancelled(deaf_at_first()))
    await has_begun.wait()
    serving.cancel()
    await asyncio.wait([serving], timeout=30)
    assert (serving.cancelled(), ended) == (True, [True])
