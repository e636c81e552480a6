"""Tune Python itself so that a busy bot stays quick and small."""

import asyncio
import ctypes
import gc
import sys
from concurrent.futures import ThreadPoolExecutor

PICTURE_THREADS = 2
M_ARENA_MAX = -8
YOUNG_OBJECTS = 25_000
"""By default Python collects garbage after 700 new objects, which is less than one move makes."""


def tune_runtime() -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(PICTURE_THREADS))
    gc.set_threshold(YOUNG_OBJECTS)
    # With a heap for each thread, glibc would keep the memory of the largest picture in each.
    _ask_glibc("mallopt", M_ARENA_MAX, 1)


def finish_start_up() -> None:
    # Objects from start-up never become garbage, and scanning them would delay clicks.
    gc.freeze()
    # glibc keeps the memory that drawing the sprites has freed, unless it is told to return it.
    _ask_glibc("malloc_trim", 0)


def _ask_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
