"""Running counts of how the bot is doing."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

LATENCY_BOUNDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 3.0)


class Metrics:
    """The metrics that are counted as things happen. `bot.cli.monitoring` serves them."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self.answer_seconds = Histogram(
            "easy_peasy_answer_seconds",
            "From receiving a click or a command until Discord has its first answer.",
            buckets=LATENCY_BOUNDS,
            registry=self.registry,
        )
        self.discord_errors = Counter(
            "easy_peasy_discord_errors",
            "Calls to Discord that failed.",
            ["status"],
            registry=self.registry,
        )
        self.edit_backlog = Gauge(
            "easy_peasy_edit_backlog", "Messages that wait to be drawn.", registry=self.registry
        )
