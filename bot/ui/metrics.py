"""The optional endpoint: /health, and /metrics for Prometheus."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager
from itertools import accumulate

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from bot.config import SettingsError
from bot.ui.client import EasyPeasy
from bot.ui.gauges import LATENCY_BOUNDS

LAG_SAMPLE_SECONDS = 0.25
LAG_WINDOW_SECONDS = 60


class _BotCollector(Collector):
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
        bot, gauges = self._bot, self._bot.gauges
        for name, meaning, value in (
            ("open_tables", "Lobbies and running games.", len(bot.tables.registry.by_channel)),
            (
                "loop_lag_seconds",
                "The event loop's worst delay in the last minute.",
                max(self._lags),
            ),
            ("edit_backlog", "Messages that wait to be drawn.", bot.display.refresher.backlog),
            ("tasks", "Tasks on the event loop.", len(asyncio.all_tasks())),
        ):
            yield GaugeMetricFamily(f"easy_peasy_{name}", meaning, value)
        bounds = [*map(str, LATENCY_BOUNDS), "+Inf"]
        yield HistogramMetricFamily(
            "easy_peasy_answer_seconds",
            "From receiving a click or a command until Discord has its first answer.",
            buckets=list(zip(bounds, accumulate(gauges.answers), strict=True)),
            sum_value=gauges.answer_seconds,
        )
        yield _counter(
            "discord_errors", "Calls to Discord that failed.", "status", gauges.discord_errors
        )
        yield _counter(
            "hard_moves",
            "Choices of hard computers. Normal makes those that no worker has time for.",
            "made_by",
            bot.thinker.hard_moves,
        )


def _counter(name: str, meaning: str, label: str, counts: Mapping[str, int]) -> Metric:
    family = CounterMetricFamily(f"easy_peasy_{name}", meaning, labels=[label])
    for value, count in counts.items():
        family.add_metric([value], count)
    return family


@asynccontextmanager
async def serve_metrics(bot: EasyPeasy, host: str, port: int) -> AsyncIterator[None]:
    collector, registry = _BotCollector(bot), CollectorRegistry()
    registry.register(collector)

    async def health(request: web.Request) -> web.Response:
        if bot.tables.autopilot.outages.is_ongoing:
            return web.Response(status=503, text="not connected to Discord\n")
        return web.Response(text="ok\n")

    async def metrics(request: web.Request) -> web.Response:
        body = generate_latest(registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SettingsError(
                "Cannot listen where EASY_PEASY_METRICS_HOST and EASY_PEASY_METRICS_PORT say: "
                f"{error.strerror}."
            ) from None
        bot.background.spawn(collector.watch_lag())
        yield
    finally:
        await runner.cleanup()
