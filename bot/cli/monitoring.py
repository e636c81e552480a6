"""Serve /health, and /metrics for Prometheus, if the host has set a port."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import AsyncExitStack

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, Metric, disable_created_metrics, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from bot.core.client import EasyPeasy
from bot.infra.config import SettingsError

LAG_SAMPLE_SECONDS = 0.25
LAG_WINDOW_SECONDS = 60


class _Readings(Collector):
    """Collect the metrics that are read from the bot at the moment of each request."""

    def __init__(self, bot: EasyPeasy) -> None:
        self._bot = bot
        self._lags = deque([0.0], maxlen=int(LAG_WINDOW_SECONDS / LAG_SAMPLE_SECONDS))

    async def watch_lag(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + LAG_SAMPLE_SECONDS
            await asyncio.sleep(LAG_SAMPLE_SECONDS)
            self._lags.append(max(0.0, loop.time() - due))

    def collect(self) -> Iterator[Metric]:
        lag = max(self._lags)
        for name, meaning, value in (
            ("open_tables", "Lobbies and running games.", len(self._bot.tables.all_open())),
            ("loop_lag_seconds", "The event loop's worst delay in the last minute.", lag),
            ("tasks", "Tasks on the event loop.", len(asyncio.all_tasks())),
        ):
            yield GaugeMetricFamily(f"easy_peasy_{name}", meaning, value)
        hard_moves = self._bot.thinker.hard_moves
        yield CounterMetricFamily("easy_peasy_hard_moves", "Choices of hard computers.", hard_moves)


async def serve_metrics(bot: EasyPeasy, host: str, port: int, stack: AsyncExitStack) -> None:
    collector, registry = _Readings(bot), bot.metrics.registry
    registry.register(collector)
    disable_created_metrics()  # type: ignore[no-untyped-call]

    async def health(request: web.Request) -> web.Response:
        if not bot.uptime.is_connected:
            return web.Response(status=503, text="not connected to Discord\n")
        return web.Response(text="ok\n")

    async def metrics(request: web.Request) -> web.Response:
        body = generate_latest(registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        raise SettingsError(
            "Cannot listen where EASY_PEASY_METRICS_HOST and EASY_PEASY_METRICS_PORT say: "
            f"{error.strerror}."
        ) from None
    bot.background.spawn(collector.watch_lag())
