import threading
from contextlib import ExitStack

import pytest

from genmodel.tables import cache, semaphore
from genmodel.tables.semaphore import MB, MemorySemaphore


@pytest.fixture(autouse=True)
def fast_polling(monkeypatch):
    monkeypatch.setattr(semaphore, "POLL_SECONDS", 0.01)


def fail_on_wait(position):
    raise AssertionError(f"Unexpected wait at queue position {position}.")


def test_smaller_reservations_go_first_and_the_smallest_never_wait():
    memory, order, threads = MemorySemaphore(1000 * MB), [], []

    def run_job(megabytes, is_waiting):
        with memory.acquire(megabytes * MB, lambda _: is_waiting.set()):
            order.append(megabytes)

    with memory.acquire(5000 * MB, fail_on_wait):
        for megabytes in (900, 600):
            threads.append(threading.Thread(target=run_job, args=(megabytes, is_waiting := threading.Event())))
            threads[-1].start()
            assert is_waiting.wait(10)
        for megabytes in (1, 20):
            with memory.acquire(megabytes * MB, fail_on_wait):
                order.append(megabytes)
    for thread in threads:
        thread.join()
    assert order == [1, 20, 600, 900]


def test_an_exception_in_on_wait_removes_the_waiter():
    memory = MemorySemaphore(100 * MB)
    with memory.acquire(80 * MB, fail_on_wait), pytest.raises(AssertionError, match="position 1"), ExitStack() as stack:
        stack.enter_context(memory.acquire(50 * MB, fail_on_wait))
    with memory.acquire(80 * MB, fail_on_wait):
        assert memory._waiters == []


def test_evicting_a_file_removes_every_derived_entry():
    keys = cache.CacheKey(("a",), "bytes"), cache.CacheKey(("b", "a"), "fit"), cache.CacheKey(("b",), "bytes")
    for key in keys:
        cache.get_or_compute(key, lambda: "value", len)
    cache.evict_file("a")
    assert list(map(cache.has_entry, keys)) == [False, False, True]
