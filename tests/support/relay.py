"""A TCP relay on loopback that simulates latency, limited bandwidth and outages."""

import asyncio
import math
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port, round_trip_seconds=0.0, bits_per_second=math.inf):
        self.target_port, self.delay_seconds, self.bits_per_second = port, round_trip_seconds / 2, bits_per_second
        self.byte_counts = {"up": 0, "down": 0}
        self.busy_until = {"up": 0.0, "down": 0.0}
        self.is_offline = False
        self.writers = set()
        self.loop = asyncio.new_event_loop()

    def drop_packets(self):
        """Discard all data without closing any socket. Existing connections stay broken after `restore_connections`."""
        self.is_offline, self.writers = True, set()

    def drop_connections(self):
        self.is_offline = True
        for writer in list(self.writers):
            self.loop.call_soon_threadsafe(writer.transport.abort)

    def restore_connections(self):
        self.is_offline = False

    async def _handle_connection(self, reader, writer):
        if not self.is_offline:
            with suppress(OSError, asyncio.CancelledError):
                target_reader, target_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
                self.writers |= {writer, target_writer}
                await asyncio.gather(
                    self._forward_data(reader, target_writer, "up"), self._forward_data(target_reader, writer, "down")
                )
        writer.close()

    async def _forward_data(self, reader, writer, direction):
        """All connections share the bandwidth of each `direction`."""
        with suppress(OSError):
            while data := await reader.read(2**16 if self.bits_per_second == math.inf else 2**12):
                if writer in self.writers:
                    self.byte_counts[direction] += len(data)
                    start = max(self.busy_until[direction], self.loop.time())
                    self.busy_until[direction] = start + 8 * len(data) / self.bits_per_second + 1e-6
                    self.loop.call_at(self.busy_until[direction] + self.delay_seconds, _write_if_open, writer, data)
        await asyncio.sleep(max(self.busy_until[direction] - self.loop.time(), 0) + self.delay_seconds + 0.01)
        writer.close()

    async def _stop_server(self):
        self.server.close()
        other_tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in other_tasks:
            task.cancel()
        await asyncio.gather(*other_tasks, return_exceptions=True)

    def __enter__(self):
        self.thread = threading.Thread(target=self.loop.run_forever)
        self.thread.start()
        server_coroutine = asyncio.start_server(self._handle_connection, "127.0.0.1", 0)
        self.server = asyncio.run_coroutine_threadsafe(server_coroutine, self.loop).result()
        self.port = self.server.sockets[0].getsockname()[1]
        self.url = f"http://classroom.test:{self.port}/"
        return self

    def __exit__(self, *_):
        self.drop_connections()
        asyncio.run_coroutine_threadsafe(self._stop_server(), self.loop).result()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()


def _write_if_open(writer, data):
    if not writer.is_closing():
        writer.write(data)
