"""The `fitreel` process: how it starts, stops and exits."""

import gc
import os
import signal
import sys
from contextlib import suppress
from types import FrameType


def main() -> int:
    # The matrices are tiny, and the cores are for the workers.
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    gc.set_threshold(500_000)  # importing Manim would otherwise trigger hundreds of collections
    sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")  # type: ignore[union-attr]
    received: list[int] = []

    def stop(number: int, _: FrameType | None) -> None:
        received.append(number)
        # A closing terminal sends SIGHUP twice, and must not cut the tidying short.
        if number != signal.SIGINT:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        signal.signal(signal.SIGHUP, stop)
    try:
        from fitreel.commands import run  # only now, so that an early Ctrl-C is quiet too

        code = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:  # as under `fitreel lesson | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except BaseException:
        if not received:  # a library may turn an interrupt into any error
            raise
        with suppress(OSError):  # the terminal may be gone
            print("Stopped.", file=sys.stderr)
        return 128 + received[0]
    finally:
        gc.freeze()  # spares a last collection over everything imported
    return code
