"""The worker's end of its pipes."""

import os
import select
import threading
from collections import deque

from runtime.sdk.protocol import MAX_MESSAGE_BYTES, TO_WORKER, Lines, Message, ToWorker
from runtime.translation import tr


class Channel:
    def __init__(self, reading: int, writing: int) -> None:
        os.set_blocking(reading, False)
        self.reading, self._writing = reading, writing
        self.unread: deque[ToWorker] = deque()
        self.send_lock = threading.Lock()
        self._lines = Lines()

    def send(self, message: Message) -> None:
        data = memoryview(message.line())
        if len(data) > MAX_MESSAGE_BYTES:
            raise OverflowError(
                tr("a script cannot hand over more than {limit} MB at once", limit=MAX_MESSAGE_BYTES // 2**20)
            )
        with self.send_lock:
            while data:
                data = data[os.write(self._writing, data) :]

    def receive(self) -> None:
        """Adds what has arrived to `unread`."""
        try:
            data = os.read(self.reading, 2**16)
        except BlockingIOError:
            return
        if not data:
            os._exit(0)
        self.unread.extend(map(TO_WORKER.validate_json, self._lines.feed(data)))

    def wait(self) -> None:
        select.select([self.reading], [], [])
        self.receive()
