"""Jobs spread over the cores: in forked processes on Linux, and in threads elsewhere.

A forked worker inherits Manim, the data and a notebook's own classes, so nothing is imported or pickled.
It does not inherit the threads of a library, so whatever starts some (speech) must run only inside a job.
"""

import gc
import multiprocessing
import os
import pickle
import shutil
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor
from concurrent.futures import wait as wait_for_threads
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path

from fitreel.core.errors import OutputError

Tick = Callable[[], object]  # reports one unit of progress
Task = Callable[[Tick], None]

CAN_FORK = sys.platform == "linux"
TICK, DONE = "tick", "done"


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def run_tasks(tasks: Sequence[Task], workers: int, tick: Tick, scratch: Path) -> None:
    """Starts the jobs in order. The first failure stops them all, and no worker outlives the call.

    If this process is killed, its workers delete the folder `scratch` for it.
    """
    if CAN_FORK:
        _in_processes(tasks, min(workers, len(tasks)), tick, scratch)
    else:
        _in_threads(tasks, workers, tick)


def _perform(task: Task, tick: Tick) -> None:
    task(tick)
    gc.collect()  # a played scene is a cycle of few objects that holds many pixels


def _in_processes(tasks: Sequence[Task], workers: int, tick: Tick, scratch: Path) -> None:
    pipes: dict[Connection, int] = {}
    waiting = iter(range(len(tasks)))
    unfinished = len(tasks)
    try:
        for _ in range(workers):
            _fork_worker(tasks, pipes, scratch).send(next(waiting))
        while unfinished:
            for pipe in wait(list(pipes)):
                assert isinstance(pipe, Connection)
                message = pipe.recv()
                if message == TICK:
                    tick()
                elif message == DONE:
                    unfinished -= 1
                    if (number := next(waiting, None)) is not None:
                        pipe.send(number)
                else:
                    raise message
    except (EOFError, ConnectionError):
        raise OutputError(
            "A worker process was killed. If memory ran out, try fewer --jobs or a smaller --size."
        ) from None
    finally:
        for worker in pipes.values():
            os.kill(worker, signal.SIGKILL)
        for pipe, worker in pipes.items():
            os.waitpid(worker, 0)
            pipe.close()


def _fork_worker(tasks: Sequence[Task], pipes: dict[Connection, int], scratch: Path) -> Connection:
    """Stopping is the parent's business, so Ctrl-C and a hang-up stay blocked in the worker."""
    ours, theirs = multiprocessing.Pipe()
    parent = os.getpid()
    sys.stdout.flush()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP))
    try:
        if worker := os.fork():
            pipes[ours] = worker
            theirs.close()
            return ours
        try:
            _serve(tasks, theirs, parent, scratch)
        finally:
            os._exit(1)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(tasks: Sequence[Task], pipe: Connection, parent: int, scratch: Path) -> None:
    gc.freeze()  # a collection would copy every inherited page
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    threading.Thread(target=_die_with, args=(parent, scratch), daemon=True).start()
    while True:
        task = tasks[pipe.recv()]
        try:
            _perform(task, lambda: pipe.send(TICK))
        except Exception as error:
            pipe.send(_portable(error))
        else:
            pipe.send(DONE)


def _die_with(parent: int, scratch: Path) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(1)


def _portable(error: Exception) -> Exception:
    """The error with its traceback, in a form that survives pickling."""
    trace = "In a worker:\n" + "".join(traceback.format_exception(error))
    with suppress(Exception):
        copy: Exception = pickle.loads(pickle.dumps(error))
        copy.add_note(trace)
        return copy
    return RuntimeError(trace)


def _in_threads(tasks: Sequence[Task], workers: int, tick: Tick) -> None:
    stopping, ticking = threading.Event(), threading.Lock()

    def tick_or_stop() -> None:
        if stopping.is_set():
            raise CancelledError
        with ticking:
            tick()

    pool = ThreadPoolExecutor(workers)
    try:
        running = {pool.submit(_perform, task, tick_or_stop) for task in tasks}
        while running:
            # Windows cannot interrupt a wait that has no timeout.
            finished, running = wait_for_threads(running, 0.2, FIRST_EXCEPTION)
            for future in finished:
                future.result()
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)
