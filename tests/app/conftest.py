import os
from pathlib import Path
from types import SimpleNamespace

import av
import numpy as np
import pytest

from fitreel import commands
from fitreel.pipeline import builder


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """Each test starts in an empty folder, with an empty cache."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("FITREEL_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture
def tiny():
    source = Path(__file__).with_name("tiny.py")
    names = ("Glide", "Linger", "Endless", "Crowded")
    return SimpleNamespace(file=source, **{name.lower(): f"{source}:{name}" for name in names})


@pytest.fixture
def small():
    return {"size": "320x180", "fps": 5}


@pytest.fixture
def command(capsys):
    def run(*arguments):
        capsys.readouterr()
        code = commands.run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err)

    return run


@pytest.fixture
def tasks_run(monkeypatch):
    """How many jobs each batch held: one for each part that the cache lacked."""
    counts, run_tasks = [], builder.run_tasks

    def counting(jobs, *rest):
        counts.append(len(jobs))
        run_tasks(jobs, *rest)

    monkeypatch.setattr(builder, "run_tasks", counting)
    return counts


@pytest.fixture
def frames_of():
    def decode(path):
        with av.open(os.fspath(path)) as film:
            return np.array([frame.to_ndarray(format="rgb24") for frame in film.decode(video=0)])

    return decode


@pytest.fixture
def houses():
    path = Path("houses.csv")
    path.write_text("area,price\n50,150\n60,185\n,200\n80,238\n100,310\n120,355\n")
    return path
