"""A worker process: it takes work on standard input and answers on standard output, both as pickles."""

import faulthandler
import gc
import os
import pickle
import queue
import sys
import threading
import traceback
from typing import Any

from backend.messages.errors import InputError

GRACE_SECONDS = 5


def main() -> None:
    gc.set_threshold(100_000)  # as for commands
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # libraries print from C, which would corrupt the answers
    orders: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(orders,), daemon=True).start()

    def send(kind: str, value: Any) -> None:
        answers.write(pickle.dumps((kind, value)))
        answers.flush()

    while True:
        order = orders.get()
        try:
            work, arguments, seconds = pickle.loads(order)
            # This watchdog needs no interpreter lock, so it ends even a worker that hangs in C with its parent gone.
            faulthandler.dump_traceback_later(seconds + GRACE_SECONDS, exit=True)
            send("result", work(lambda progress: send("progress", progress), *arguments))
        except InputError as error:
            send("error", str(error))
        except Exception as error:
            traceback.print_exc()
            send("error", f"The worker met an error: {error!r}.")
        faulthandler.cancel_dump_traceback_later()


def _listen(orders: "queue.SimpleQueue[bytes]") -> None:
    try:
        while True:
            orders.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)  # the pipe closed: the parent is gone


if __name__ == "__main__":
    main()
