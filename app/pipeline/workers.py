"""Tasks spread over the cores, in processes.

On Linux a worker is forked, and inherits Manim, the data and a notebook's own classes. It does not inherit the
threads of a library, so whatever starts some (speech) must run only inside a task. Elsewhere a worker is a new
Python that is sent the tasks. It never imports the user's script, which therefore needs no main guard.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO

from fitreel.core.errors import OutputError, SceneError
from fitreel.pipeline import worker
from fitreel.pipeline.worker import DONE, TICK, Task, Tick, send

CAN_FORK = sys.platform == "linux"

Pipes = tuple[IO[bytes], IO[bytes]]  # to a worker, and from it


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def run_tasks(tasks: Sequence[Task], workers: int, tick: Tick, scratch: Path) -> None:
    """Starts the tasks in order. The first failure stops them all, and no worker outlives the call.

    If this process is killed, its workers delete the folder `scratch` for it.
    """
    count, is_forking = min(workers, len(tasks)), CAN_FORK and not _pango_has_threads()
    if count == 1 and not CAN_FORK:  # a new Python would only cost time
        for task in tasks:
            worker.perform(task, tick)
        return
    with ExitStack() as stopping:
        pipes: list[Pipes] = []
        for _ in range(count):
            pipes.append(_fork(tasks, pipes, scratch, stopping) if is_forking else _launch(scratch, stopping))
        try:
            if not is_forking:
                packed = _packed(tasks)
                for orders, _ in pipes:
                    send(orders, packed)
            _deal(len(tasks), pipes, tick)
        except (EOFError, BrokenPipeError):
            raise OutputError(
                "A worker process was killed. If memory ran out, try fewer --jobs or a smaller --size."
            ) from None


def _pango_has_threads() -> bool:
    """From version 1.52, a process that has made one of Manim's Texts has one, and a fork would wait on it for ever."""
    for name in Path("/proc/self/task").glob("*/comm"):
        with suppress(OSError):
            if "pango" in name.read_text(errors="replace"):
                return True
    return False


def _packed(tasks: Sequence[Task]) -> bytes:
    import cloudpickle

    try:
        return cloudpickle.dumps(tasks)
    except (pickle.PicklingError, TypeError) as error:
        raise SceneError(
            f"A scene uses something that cannot be sent to a worker process ({error}). "
            "Save the scene in a file of its own and give that file, or use jobs=1."
        ) from error


def _deal(count: int, pipes: Sequence[Pipes], tick: Tick) -> None:
    """Gives each worker the next task's number whenever it has none."""
    heard: SimpleQueue[tuple[IO[bytes], object]] = SimpleQueue()

    def listen(orders: IO[bytes], reports: IO[bytes]) -> None:
        with suppress(Exception), reports:
            while True:
                heard.put((orders, pickle.load(reports)))
        heard.put((orders, EOFError()))

    waiting = iter(range(count))
    for orders, reports in pipes:
        threading.Thread(target=listen, args=(orders, reports), daemon=True).start()
        send(orders, next(waiting))
    while count:
        try:
            orders, report = heard.get(timeout=0.2)  # Windows cannot interrupt a wait that has no end
        except Empty:
            continue
        if report == TICK:
            tick()
        elif report == DONE:
            count -= 1
            if (number := next(waiting, None)) is not None:
                send(orders, number)
        else:
            assert isinstance(report, Exception)
            raise report


def _stop_later(
    stopping: ExitStack, kill: Callable[[], object], wait: Callable[[], object], orders: IO[bytes]
) -> None:
    def stop() -> None:
        kill()  # first, since a worker takes a closed pipe to mean that this process has died
        wait()
        with suppress(OSError):
            orders.close()

    stopping.callback(stop)


def _launch(scratch: Path, stopping: ExitStack) -> Pipes:
    """In a group of its own, since stopping is the parent's business."""
    one_thread = {f"{library}_NUM_THREADS": "1" for library in ("OPENBLAS", "OMP", "MKL")}
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", worker.__name__, scratch],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=one_thread | dict(os.environ) | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    assert process.stdin and process.stdout
    _stop_later(stopping, process.kill, process.wait, process.stdin)
    return process.stdin, process.stdout


def _fork(tasks: Sequence[Task], earlier: Sequence[Pipes], scratch: Path, stopping: ExitStack) -> Pipes:
    """Stopping is the parent's business, so Ctrl-C and a hang-up stay blocked in the worker."""
    (their_orders, orders), (reports, their_reports) = (
        (os.fdopen(reading, "rb"), os.fdopen(writing, "wb")) for reading, writing in (os.pipe(), os.pipe())
    )
    sys.stdout.flush()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP))
    # Garbage may own threads, as FFmpeg's filters do. A worker that collected it would wait on them for ever.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        if child := os.fork():
            _stop_later(
                stopping, lambda: os.kill(child, signal.SIGKILL), lambda: os.waitpid(child, 0), orders
            )
            their_orders.close()
            their_reports.close()
            return orders, reports
        try:
            gc.freeze()  # a collection would copy every inherited page
            gc.enable()
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
            for parents, _ in (*earlier, (orders, reports)):
                parents.close()
            worker.serve(lambda: tasks, their_orders, their_reports, scratch)
        finally:
            os._exit(1)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
        if was_collecting:
            gc.enable()
