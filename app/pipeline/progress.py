"""A progress bar on stderr, with the time left."""

import sys
import threading

from tqdm import tqdm


class _Bar(tqdm):
    monitor_interval = 0  # no thread of its own: workers are forked while the bar runs

    def tick(self) -> None:
        if self.n < self.total:  # a GIF that must shrink is drawn more than once
            self.update()


_Bar.set_lock(threading.RLock())


def progress_bar(activity: str, total: int) -> _Bar:
    watched = sys.stderr.isatty() or "ipykernel" in sys.modules
    return _Bar(
        desc=activity,
        total=total,
        bar_format="{desc} {percentage:3.0f}% |{bar:30}| {remaining} left",
        mininterval=0.2 if watched else 5,
        miniters=1,
        smoothing=0,
        leave=not watched,
    )
