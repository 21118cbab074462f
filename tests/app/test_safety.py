import errno
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import fitreel
from fitreel.pipeline import workers

EARLIER = {"film.mp4": b"earlier film", "film.srt": b"earlier captions"}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks at forked workers through /proc")


def folder_contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.fixture
def earlier():
    for name, content in EARLIER.items():
        Path(name).write_bytes(content)


@pytest.fixture
def start(tmp_path):
    """Starts `fitreel render` in a process group of its own, as a shell would."""
    (tmp_path / "tmp").mkdir()
    started = []

    def launch(*arguments, forking=True, **how):
        unforked = (
            "import fitreel.pipeline.workers as w, fitreel.cli; w.CAN_FORK = False; exit(fitreel.cli.main())"
        )
        command = [
            sys.executable,
            *(["-m", "fitreel"] if forking else ["-c", unforked]),
            "render",
            "--jobs",
            "2",
            *arguments,
        ]
        command += [] if "--size" in arguments else ["--size", "320x180"]
        environment = os.environ | {"TMPDIR": str(tmp_path / "tmp")}
        started.append(
            subprocess.Popen(
                command, stderr=subprocess.PIPE, text=True, env=environment, process_group=0, **how
            )
        )
        return started[-1]

    yield launch
    for process in started:
        process.kill()


def busy_workers(process, scratch):
    while len(list(scratch.glob("*/*/segment"))) < 2:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)
    return [int(pid) for pid in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()]


@linux_only
@pytest.mark.parametrize(
    ("whom", "how", "code", "message", "forking"),
    [
        ("group", "SIGINT", 130, "Stopped.", True),
        ("group", "SIGINT", 130, "Stopped.", False),
        ("parent", "SIGTERM", 143, "Stopped.", True),
        ("group", "SIGHUP", 129, "Stopped.", True),
        ("worker", "SIGKILL", 2, "A worker process was killed", True),
        ("parent", "SIGKILL", -9, "", True),
        ("parent", "SIGKILL", -9, "", False),
    ],
)
def test_a_stopped_render_costs_nothing(start, tiny, earlier, tmp_path, whom, how, code, message, forking):
    process = start(tiny.endless, "-o", "film.mp4", forking=forking)
    children = busy_workers(process, tmp_path / "tmp")
    assert len(children) == 2
    os.kill({"group": -process.pid, "parent": process.pid, "worker": children[0]}[whom], signal.Signals[how])
    # The workers hold stderr too, so it ends only when the last of them has gone.
    said = process.communicate(timeout=20)[1]
    assert process.returncode == code
    assert message in said
    assert "Traceback" not in said
    assert folder_contents() == EARLIER
    assert not list((tmp_path / "tmp").iterdir())


@linux_only
def test_running_out_of_room_while_drawing_costs_nothing(start, tiny, earlier):
    import resource

    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    process = start(tiny.glide, "-o", "film.mp4", preexec_fn=leave_little_room)
    said = process.communicate(timeout=60)[1]
    assert process.returncode == 2
    assert "could not be written" in said
    assert "Traceback" not in said
    assert folder_contents() == EARLIER


def test_a_disk_that_fills_during_delivery_costs_nothing(tiny, small, earlier, monkeypatch):
    move = shutil.move

    def fill_up(source, place, *rest):
        if source.suffix != ".mp4":
            return move(source, place, *rest)
        place.write_bytes(b"half a fi")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "move", fill_up)
    with pytest.raises(fitreel.OutputError, match="disk is full"):
        fitreel.render(tiny.glide, out="film.mp4", **small)
    assert folder_contents() == EARLIER


@pytest.mark.parametrize("held", ["film.mp4", "film.srt", "film.vtt"])
@pytest.mark.parametrize("failure", [PermissionError(errno.EACCES, "Access is denied"), KeyboardInterrupt()])
def test_a_file_that_cannot_be_replaced_leaves_all_as_they_were(
    tiny, small, earlier, monkeypatch, held, failure
):
    replace = Path.replace

    def refuse(draft, place):
        if place.name == held:
            raise failure
        return replace(draft, place)

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises((fitreel.OutputError, KeyboardInterrupt)) as caught:
        fitreel.render(tiny.glide, out="film.mp4", **small)
    assert caught.type is KeyboardInterrupt or f"{held}: Access is denied" in str(caught.value)
    assert folder_contents() == EARLIER


@linux_only
def test_running_out_of_memory_is_said_plainly(start, earlier):
    import resource

    def leave_little_memory():
        resource.setrlimit(resource.RLIMIT_AS, (1_200_000_000,) * 2)

    process = start("rules", "--size", "7680x4320", "-o", "film.mp4", preexec_fn=leave_little_memory)
    said = process.communicate(timeout=60)[1]
    assert (process.returncode, "emory ran out" in said, "Traceback" in said) == (2, True, False)
    assert folder_contents() == EARLIER


def test_two_renders_share_a_folder_and_a_cache(start, tiny):
    both = [start(tiny.glide, "--fps", "5", "-o", "film.mp4") for _ in range(2)]
    assert [process.wait(60) for process in both] == [0, 0]
    alone = fitreel.render(tiny.glide, out="../alone.mp4", size="320x180", fps=5, no_cache=True)
    assert set(folder_contents()) == {"film.mp4", "film.srt", "film.vtt"}
    assert Path("film.mp4").read_bytes() == alone.path.read_bytes()


@pytest.mark.parametrize(
    ("option", "name", "content"),
    [
        ("data", "film.chapters.txt", "a,b\n1,2\n2,5\n3,5\n"),
        ("run", "film.chapters.txt", "slope,intercept\n0,0\n1,1\n"),
        ("lesson", "film.srt", "version = 1"),
        ("lesson", "film.mp4", "version = 1"),
    ],
)
def test_no_output_replaces_an_input(tiny, small, option, name, content):
    Path(name).write_text(content)
    with pytest.raises(fitreel.OutputError, match="is an input"):
        fitreel.render(tiny.glide, tiny.crowded, out=Path.cwd() / "film.mp4", **small, **{option: name})
    assert folder_contents() == {name: content.encode()}


def test_an_input_is_known_through_a_link(tiny, houses):
    Path("still.png").symlink_to(houses)
    with pytest.raises(fitreel.OutputError, match="is an input"):
        fitreel.render(tiny.glide, data=houses, out="still.png")


@pytest.mark.parametrize("out", ["folder.mp4", "houses.csv/film.mp4"])
def test_an_impossible_place_is_refused_before_drawing(tiny, houses, tasks_run, out):
    Path("folder.mp4").mkdir()
    with pytest.raises(fitreel.OutputError, match="folder"):
        fitreel.render(tiny.glide, out=out)
    assert not tasks_run


@pytest.mark.parametrize("forking", [pytest.param(True, marks=linux_only), False])
def test_the_first_failure_stops_every_job(monkeypatch, forking):
    def endless(tick):
        while True:
            tick()
            time.sleep(0.01)

    def failing(tick):
        raise fitreel.SceneError("no good")

    monkeypatch.setattr(workers, "CAN_FORK", forking)
    with pytest.raises(fitreel.SceneError, match="no good"):
        workers.run_tasks([endless, failing, endless], 2, lambda: None, Path.cwd())


@pytest.mark.skipif(not workers.CAN_FORK, reason="Only a forked worker inherits garbage")
def test_a_worker_never_collects_what_it_inherits():
    """Such garbage may own threads, and wait for them."""
    script = """
import gc, os, pathlib
from fitreel.pipeline.workers import run_tasks

class Garbage:
    def __del__(self):
        if os.getpid() != parent:
            pathlib.Path("collected").touch()

def litter():
    garbage = Garbage()
    garbage.itself = garbage

parent = os.getpid()
os.register_at_fork(before=litter, after_in_child=lambda: [[] for _ in range(100_000)])
run_tasks([lambda tick: None], 1, print, pathlib.Path("scratch"))
assert gc.isenabled()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    assert not Path("collected").exists()
