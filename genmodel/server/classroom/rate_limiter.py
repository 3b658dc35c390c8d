"""Rate-limits wrong codes. A whole class may share one address, so the first few dozen cause no delay."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from cachetools import LRUCache

from genmodel.errors import InputError, InvalidCodeError

MAX_FAILED_ATTEMPTS = 30  # before the delay starts
PENALTY_SECONDS = 1.0  # for each failed attempt
MAX_QUEUED_ATTEMPTS = 400
MAX_ADDRESSES = 10_000


@dataclass
class _Client:
    penalty_ends_at: float = 0
    queued_count: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class JoinRateLimiter:
    def __init__(self) -> None:
        self._clients: LRUCache[str, _Client] = LRUCache(MAX_ADDRESSES)

    @asynccontextmanager
    async def acquire(self, address: str) -> AsyncIterator[None]:
        """Serialise attempts per `address`. Valid and invalid codes get the same delay, so latency reveals nothing."""
        client = self._clients.setdefault(address, _Client())
        if client.queued_count >= MAX_QUEUED_ATTEMPTS:
            raise InputError("Too many wrong codes have been tried. Wait a minute, and try again.")
        client.queued_count += 1
        try:
            async with client.lock:
                penalty = client.penalty_ends_at - time.monotonic()
                await asyncio.sleep(max(0, penalty - MAX_FAILED_ATTEMPTS * PENALTY_SECONDS))
                yield
        except InvalidCodeError:
            client.penalty_ends_at = max(client.penalty_ends_at, time.monotonic()) + PENALTY_SECONDS
            raise
        finally:
            client.queued_count -= 1
