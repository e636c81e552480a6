"""Set up a log from which every token is removed."""

import logging
import re
import sys
from types import TracebackType

from bot.infra.config import TOKEN_SHAPE

_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")
_INTERACTION_TOKEN = re.compile(r"aW50ZXJhY3Rpb246[\w-]+")
"""Every interaction token begins with "interaction:" in Base64."""
HIDDEN = "[token]"


class _Redacting(logging.Formatter):
    """Remove tokens from the finished text, since tracebacks and libraries' errors quote URLs."""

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
    # The bot uses no voice, so discord.py's warnings about it would only worry a new host.
    handler.addFilter(lambda record: "voice will NOT be supported" not in str(record.msg))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    sys.excepthook = _log_crash


def _log_crash(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
    """Send a crash to the log, because Python's own report could show a token."""
    logging.getLogger(__name__).critical("Stopped by %s", kind.__name__, exc_info=error)
