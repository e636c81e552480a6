"""Locks that are made on demand, such as one for each table or person."""

import asyncio
from collections.abc import Hashable
from weakref import WeakValueDictionary


class Locks(WeakValueDictionary[Hashable, asyncio.Lock]):
    """Call it with a key to get that key's lock, which is dropped once nobody uses it."""

    def __call__(self, key: Hashable) -> asyncio.Lock:
        return self.setdefault(key, asyncio.Lock())
