"""Run a command, and start it again after each failure: python keep_running.py easy-peasy

Discord resets the token of a bot that logs in more than 1,000 times a day. Docker alone would
restart a crashing bot up to 8,640 times a day, and systemd has no back-off before version 254.
"""

import signal
import subprocess
import sys
import time
from collections.abc import Sequence

FIRST_WAIT = 5
LONGEST_WAIT = 600
HEALTHY_RUN = 3600
"""After a run of this many seconds, the next wait is FIRST_WAIT again."""
BETWEEN_LOOKS = 0.2

stops: list[int] = []
"""Signals are only recorded here, since raising while the command starts would leave it running."""


def next_wait(last_wait: float, ran_for: float) -> float:
    if not last_wait or ran_for >= HEALTHY_RUN:
        return FIRST_WAIT
    return min(2 * last_wait, LONGEST_WAIT)


def keep_running(command: Sequence[str]) -> int:
    wait = 0.0
    while not stops:
        began = time.monotonic()
        if (code := run_once(command)) == 0 or stops:
            break
        wait = next_wait(wait, time.monotonic() - began)
        print(f"Exit code {code}. Starting again in {wait:g} s.", file=sys.stderr, flush=True)
        again_at = time.monotonic() + wait
        while time.monotonic() < again_at and not stops:
            time.sleep(BETWEEN_LOOKS)
    return 0


def run_once(command: Sequence[str]) -> int:
    process = subprocess.Popen(command)
    while process.poll() is None and not stops:
        time.sleep(BETWEEN_LOOKS)
    # On Windows this would kill the command, which has had the same Ctrl-C and is stopping.
    if sys.platform != "win32":
        process.terminate()
    return process.wait()


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: stops.append(number))
    sys.exit(keep_running(sys.argv[1:]))
