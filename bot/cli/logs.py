"""The log, which no token may reach."""

import logging
import re
import sys
from types import TracebackType

from bot.infra.config import TOKEN_SHAPE

_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")
_INTERACTION_TOKEN = re.compile(r"aW50ZXJhY3Rpb246[\w-]+")
"""They begin with "interaction:" in Base64."""
HIDDEN = "[token]"


class _Redacting(logging.Formatter):
    """Works on the finished text, since tracebacks and libraries' errors quote URLs."""

    def __init__(self, bot_token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._bot_token = bot_token

    def format(self, record: logging.LogRecord) -> str:
        text = _TOKEN_IN_URL.sub(rf"\1{HIDDEN}", super().format(record))
        text = TOKEN_SHAPE.sub(HIDDEN, _INTERACTION_TOKEN.sub(HIDDEN, text))
        return text.replace(self._bot_token, HIDDEN) if self._bot_token else text


def start_logging(bot_token: str | None, level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(bot_token))
    # Two warnings that voice is unavailable would greet every new host.
    handler.addFilter(lambda record: "voice will NOT be supported" not in str(record.msg))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    sys.excepthook = _log_crash


def _log_crash(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
    """Python's own report of a crash would not be redacted."""
    logging.getLogger(__name__).critical("Stopped by %s", kind.__name__, exc_info=error)
