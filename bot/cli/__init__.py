"""This package is the `easy-peasy` command."""

import signal
import sys

OLDEST_PYTHON = (3, 11)


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:  # A hosting panel starts main.py with whatever it has.
        sys.exit(f"Easy Peasy needs Python 3.11 to 3.15, and this is {sys.version.split()[0]}.")
    if sys.argv[1:] in ([], ["run"]):
        # The imports take a second, and a stop that comes during them must be clean too.
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, lambda *_: sys.exit(0))
    from bot.infra.invocation import spelt, way_to_install

    try:
        from bot.cli.commands import app
    except ImportError as error:
        sys.exit(
            f"Easy Peasy is not fully installed: {error}. After an upgrade it may need new "
            f"libraries. Run `{way_to_install()}`, and start it again."
        )
    app(prog_name=spelt())
