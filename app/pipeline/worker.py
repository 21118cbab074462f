"""One worker process. It reads the numbers of tasks from a pipe, and reports on another."""

import gc
import os
import pickle
import shutil
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from typing import IO

Tick = Callable[[], object]  # reports one unit of progress
Task = Callable[[Tick], None]

TICK, DONE = "tick", "done"


def send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def perform(task: Task, tick: Tick) -> None:
    task(tick)
    gc.collect()  # a played scene is a cycle of few objects that holds many pixels


def serve(tasks: Callable[[], Sequence[Task]], orders: IO[bytes], reports: IO[bytes], scratch: Path) -> None:
    tempfile.tempdir = str(scratch)  # so that nothing is left when this process is killed
    numbers: SimpleQueue[int] = SimpleQueue()

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                numbers.put(pickle.load(orders))
        # The parent has died. A task may still be writing, so the folder is first moved from under it.
        with suppress(OSError):
            shutil.rmtree(scratch.rename(scratch.with_name(f"{scratch.name}-gone")), ignore_errors=True)
        os._exit(1)

    listener = threading.Thread(target=listen, daemon=True)
    listener.start()
    with suppress(BrokenPipeError):
        while True:
            number = numbers.get()
            try:
                perform(tasks()[number], lambda: send(reports, TICK))
            except Exception as error:
                send(reports, _portable(error))
            else:
                send(reports, DONE)
    listener.join()


def _portable(error: Exception) -> Exception:
    """The error with its traceback, in a form that survives pickling."""
    trace = "In a worker:\n" + "".join(traceback.format_exception(error))
    with suppress(Exception):
        copy: Exception = pickle.loads(pickle.dumps(error))
        copy.add_note(trace)
        return copy
    return RuntimeError(trace)


def _serve_launched(scratch: Path) -> None:
    orders, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a scene prints is no report
    gc.set_threshold(100_000)  # importing Manim would otherwise trigger hundreds of collections

    @cache
    def tasks() -> Sequence[Task]:
        unpacked: Sequence[Task] = pickle.loads(packed)
        return unpacked

    with suppress(EOFError, pickle.UnpicklingError):  # the parent has died
        packed = pickle.load(orders)
        serve(tasks, orders, reports, scratch)


if __name__ == "__main__":
    _serve_launched(Path(sys.argv[1]))
