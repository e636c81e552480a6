"""Tune Python itself so that a busy bot stays quick and small."""

import asyncio
import ctypes
import gc
import sys
from concurrent.futures import ThreadPoolExecutor

PICTURE_THREADS = 2
"""Threads are few because each keeps the memory of the largest picture that it has drawn."""
YOUNG_OBJECTS = 25_000
"""By default Python collects garbage after 700 new objects, which is less than one move makes."""


def tune_runtime() -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(PICTURE_THREADS))
    gc.set_threshold(YOUNG_OBJECTS)


def finish_start_up() -> None:
    # Objects from start-up never become garbage, and scanning them would delay clicks.
    gc.freeze()
    # glibc keeps the memory that drawing the sprites has freed, unless it is told to return it.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
