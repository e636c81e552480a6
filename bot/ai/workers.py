"""Pools of spawned processes that give way to the bot and never outlive it."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

NICENESS = 5


def start_pool(workers: int) -> ProcessPoolExecutor:
    # A fork would copy the bot's sockets, its token and all of its Discord code.
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _settle_in)


def kill_pool(pool: ProcessPoolExecutor) -> None:
    """Returns at once, even if a worker hangs."""
    # There is no public way to reach the workers before Python 3.14's `kill_workers`.
    processes = list((pool._processes or {}).values())
    pool.shutdown(wait=False)
    for process in processes:
        with suppress(ValueError, OSError):
            process.kill()


def _settle_in() -> None:
    # Ctrl-C reaches every process of the terminal, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(NICENESS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
