import logging
import sys

import pytest

from bot.cli.logs import start_logging
from tests.support.host import TOKEN

OWN_TOKEN = "of-any.shape"
log = logging.getLogger("discord.http")


@pytest.fixture
def logged(capsys, monkeypatch):
    def logged(action):
        level = logging.root.level
        with monkeypatch.context() as patch:
            patch.setattr(logging.root, "handlers", [])
            patch.setattr(sys, "excepthook", sys.excepthook)
            start_logging(OWN_TOKEN)
            action()
        logging.root.setLevel(level)
        return capsys.readouterr().err

    return logged


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Authorization: Bot {}", OWN_TOKEN),
        ("another bot's '{}'", TOKEN),
        ("PATCH http://localhost/api/v10/webhooks/12/{}/messages/34", "s3cr.et_-"),
        ("url='http://localhost/webhooks/12/{}?wait=1'", "s3cret"),
        ("POST /interactions/12/{}/callback", "s3cret"),
        ("payload 'token': '{}', 'type': 3", "aW50ZXJhY3Rpb246MTIzOmFiYw"),
    ],
)
def test_no_token_reaches_the_log(logged, text, secret):
    cause = OSError(text.format(secret))
    error = RuntimeError("It failed")
    error.__cause__ = cause
    for action in (
        lambda: log.warning("%s", cause),
        lambda: log.error("Incident", exc_info=error),
        lambda: sys.excepthook(RuntimeError, error, None),
    ):
        output = logged(action)
        assert text.format("[token]") in output
        assert secret not in output


def test_other_lines_are_left_whole(logged):
    line = "PATCH /channels/1456074443980800022/messages/1456074443980800023 on table 87ca3f86b15a"
    assert logged(lambda: log.info(line)).endswith(f"INFO    discord.http: {line}\n")


def test_payloads_which_hold_hands_are_not_logged(logged):
    assert logged(lambda: log.debug("Hand R7 G2")) == ""
