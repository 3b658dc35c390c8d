"""An in-memory cache of files, tables and results. Every entry can be recomputed from what the browser holds."""

import asyncio
import threading
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from cachetools import TTLCache

from genmodel.readers.table import release_memory

MAX_CACHE_BYTES = 180 * 2**20
TTL_SECONDS = 20 * 60
ENTRY_OVERHEAD_BYTES = 2**16  # bounds the number of small entries
EVICTION_INTERVAL_SECONDS = 30


class CacheKey(NamedTuple):
    file_keys: tuple[str, ...]  # of the files that the value derives from
    item: Hashable


class _Entry(NamedTuple):
    value: Any
    byte_count: int


_entries: TTLCache[CacheKey, _Entry] = TTLCache(MAX_CACHE_BYTES, TTL_SECONDS, getsizeof=lambda entry: entry.byte_count)
_lock = threading.Lock()


def get_or_compute[T](key: CacheKey, compute: Callable[[], T], count_bytes: Callable[[T], int]) -> T:
    with _lock:
        entry = _entries.get(key)
    if entry is None:
        value = compute()
        entry = _Entry(value, count_bytes(value) + ENTRY_OVERHEAD_BYTES)
    if entry.byte_count <= MAX_CACHE_BYTES:
        with _lock:
            _entries[key] = entry  # on a hit, this renews the TTL
    result: T = entry.value
    return result


def has_entry(key: CacheKey) -> bool:
    with _lock:
        return key in _entries


def evict_file(file_key: str) -> None:
    """Remove every entry that derives from the file."""
    with _lock:
        for key in [key for key in _entries if file_key in key.file_keys]:
            _entries.pop(key, None)


async def evict_expired_entries() -> None:
    """Run until cancelled. By itself, `TTLCache` frees expired entries only on a write."""
    while True:
        await asyncio.sleep(EVICTION_INTERVAL_SECONDS)
        with _lock:
            _entries.expire()
        release_memory()
