"""Semaphores counted in bytes, which bound the memory of concurrent table jobs."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

MB = 2**20
MIN_RESERVATION_BYTES = 2 * MB  # a smaller request is not counted, and never waits
BYTES_PER_SECOND = 20 * MB  # estimates a job's duration, which is how long smaller jobs may overtake it
MAX_CAPACITY_FRACTION = 0.85  # for one reservation, so that the rest stays free for small jobs
POLL_SECONDS = 0.5


@dataclass(eq=False)
class _Waiter:
    deadline: float


class MemorySemaphore:
    def __init__(self, capacity_bytes: int) -> None:
        self._capacity_bytes = self._free_bytes = capacity_bytes
        self._waiters: list[_Waiter] = []
        self._condition = threading.Condition()

    @contextmanager
    def acquire(self, byte_count: int, on_wait: Callable[[int], None]) -> Iterator[None]:
        """Reserve `byte_count` bytes. `on_wait` gets the 1-based queue position on each poll, and may raise."""
        reserved_bytes = 0
        if byte_count >= MIN_RESERVATION_BYTES:
            reserved_bytes = min(byte_count, int(MAX_CAPACITY_FRACTION * self._capacity_bytes))
            self._wait_in_queue(reserved_bytes, on_wait)
        try:
            yield
        finally:
            with self._condition:
                self._free_bytes += reserved_bytes
                self._condition.notify_all()

    def _wait_in_queue(self, byte_count: int, on_wait: Callable[[int], None]) -> None:
        waiter = _Waiter(time.monotonic() + byte_count / BYTES_PER_SECOND)
        with self._condition:
            self._waiters = sorted([*self._waiters, waiter], key=lambda other: other.deadline)
        try:
            while position := self._try_reserve(waiter, byte_count):
                on_wait(position)
        finally:
            with self._condition:
                self._waiters.remove(waiter)
                self._condition.notify_all()

    def _try_reserve(self, waiter: _Waiter, byte_count: int) -> int:
        """Wait for up to `POLL_SECONDS`. Return 0 if the bytes were reserved, and otherwise the queue position."""

        def can_reserve() -> bool:
            is_small = byte_count <= (1 - MAX_CAPACITY_FRACTION) * self._capacity_bytes / 4
            return byte_count <= self._free_bytes and (is_small or self._waiters[0] is waiter)

        with self._condition:
            if self._condition.wait_for(can_reserve, POLL_SECONDS):
                self._free_bytes -= byte_count
                return 0
            return self._waiters.index(waiter) + 1


FILE_MEMORY = MemorySemaphore(260 * MB)  # reserved for a job's files, from its start to its end
COMPUTE_MEMORY = MemorySemaphore(420 * MB)  # reserved only for parsing and fitting
