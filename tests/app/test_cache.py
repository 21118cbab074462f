import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fitreel.scenes
from fitreel.pipeline import cache, fingerprint, workers
from fitreel.pipeline.cache import Cache, cache_folder


def entries():
    return {path: path.read_bytes() for path in cache_folder().glob("*")}


@pytest.fixture
def film(tiny, small):
    def render(scene=tiny.glide, **options):
        return fitreel.render(scene, out="film.mp4", **small | options).path.read_bytes()

    return render


@pytest.mark.parametrize("out", ["a.mp4", "a.gif", "a.png"])
def test_a_cached_output_equals_a_cold_one(tiny, small, tasks_run, out):
    cold, cached = (fitreel.render(tiny.glide, out=out, **small).path.read_bytes() for _ in range(2))
    assert len(tasks_run) == 1
    assert cached == cold


def test_the_film_does_not_depend_on_how_work_is_shared(film, monkeypatch):
    alone, forked = film(jobs=1, no_cache=True), film(jobs=3, no_cache=True)
    monkeypatch.setattr(workers, "CAN_FORK", False)
    assert alone == forked == film(jobs=3, no_cache=True)


def test_the_same_command_again_loads_no_manim():
    first = fitreel.render("descent", out="first.mp4", size="320x180", fps=2)
    script = (
        "import fitreel, sys; fitreel.render('descent', out='again.mp4', size='320x180', fps=2);"
        "sys.exit('manim' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
    assert Path("again.mp4").read_bytes() == first.path.read_bytes()


def test_one_changed_sentence_redraws_one_beat(film, tasks_run):
    before = film()
    Path("lesson.toml").write_text('version = 1\nsentences.glide.rest = "Over."')
    after = film(lesson="lesson.toml")
    assert tasks_run == [4, 1]
    assert before != after == film(lesson="lesson.toml", no_cache=True)


def test_whatever_changes_the_picture_changes_the_output(film, houses):
    for name, line in {
        "label": 'labels.glide.tag = "error {cost}"',
        "color": 'colors.dark.model = "#00FF00"',
        "axis": 'data.x.name = "Heat"',
    }.items():
        Path(name).write_text(f"version = 1\n{line}")
    films = [film(), film(steps=1), film(theme="light"), film(fps=4), film(size="352x198"), film(data=houses)]
    films += [film(lesson=name) for name in ("label", "color", "axis")]
    films += [film(run=[[0, 0], [slope, 1]]) for slope in (1, 2)]
    houses.write_text(houses.read_text().replace("355", "455"))
    films.append(film(data=houses))
    assert len(set(films)) == len(films)


def test_editing_a_scene_or_its_helper_changes_the_output(film, tiny):
    source = tiny.file.read_text().replace("Dial(-3)", "Dial(START)")
    scene, helper = Path("mine.py"), Path("mine_helper.py")
    scene.write_text(f"from mine_helper import START\n{source}")
    helper.write_text("START = -3")
    first = film("mine.py:Glide")
    helper.write_text("START = -1.5")
    second = film("mine.py:Glide")
    scene.write_text(scene.read_text().replace('"hero"', '"title"'))
    assert len({first, second, film("mine.py:Glide")}) == 3


@pytest.mark.parametrize("change", ["source", "nested source", "font", "library"])
def test_a_changed_installation_is_not_served_old_work(film, tasks_run, monkeypatch, tmp_path, change):
    copy = shutil.copytree(fitreel.scenes.__path__[0], tmp_path / "scenes")
    monkeypatch.setattr(fitreel.scenes, "__path__", [str(copy)])
    monkeypatch.setattr(fingerprint, "FONT_FOLDERS", [tmp_path / "fonts"])
    monkeypatch.setattr("fitreel.pipeline.builder.product_digest", lambda: installed)
    installed = fingerprint.product_digest.__wrapped__()
    if change == "source":
        (copy / "base.py").write_text("")
    elif change == "nested source":
        (copy / "props/new").mkdir(parents=True)
        (copy / "props/new/thing.py").touch()
    elif change == "font":
        (tmp_path / "fonts").mkdir()
        (tmp_path / "fonts/new.ttf").touch()
    else:
        Path("manim-9.dist-info").mkdir()
        Path("manim-9.dist-info/METADATA").write_text("Name: manim\nVersion: 9")
        monkeypatch.syspath_prepend(Path.cwd())
    changed = fingerprint.product_digest.__wrapped__()
    film()
    installed = changed
    film()
    assert tasks_run == [4, 4]


def test_damaged_entries_are_rebuilt(film, tasks_run):
    cold = film()
    for number, (path, stored) in enumerate(entries().items()):
        middle = len(stored) // 2
        flipped = stored[:middle] + bytes([stored[middle] ^ 1]) + stored[middle + 1 :]
        path.write_bytes([flipped, stored[:middle], b""][number % 3])
    assert film() == film() == cold
    assert tasks_run == [4, 4]


def test_no_cache_neither_reads_nor_writes(film, tasks_run):
    film(no_cache=True)
    assert not cache_folder().exists()
    film()
    kept = entries()
    film(no_cache=True)
    assert (tasks_run, entries()) == ([4, 4, 4], kept)


def test_a_cache_that_cannot_be_written_costs_only_time(film):
    cache_folder().write_text("not a folder")
    assert film() == film(no_cache=True)


def test_trimming_keeps_the_recently_used_and_what_is_not_ours(tmp_path, monkeypatch):
    store, keys = Cache(cache_folder()), [letter * 64 for letter in "abc"]
    Path("part").write_bytes(bytes(1000))
    for age, key in enumerate(keys):
        store.store(key, Path())
        os.utime(cache_folder() / f"{key}.entry", (age, age))
    thesis = cache_folder() / "thesis.pdf"
    thesis.write_bytes(bytes(9000))
    store.fetch(keys[0], tmp_path / "used")
    monkeypatch.setattr(cache, "LIMIT_BYTES", 2500)
    store.trim()
    assert [store.fetch(key, tmp_path / key) for key in keys] == [True, False, True]
    assert thesis.exists()


def test_bulky_entries_push_out_only_each_other(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "LIMIT_BYTES", 20_000)
    monkeypatch.setattr(cache, "BULKY_BYTES", 2000)
    store, keys = Cache(cache_folder()), [letter * 64 for letter in "abcdef"]
    for age, key in enumerate(keys):
        Path("part").write_bytes(bytes(6000 if age else 1000))
        store.store(key, Path())
        os.utime(cache_folder() / f"{key}.entry", (age, age))
    assert [store.fetch(key, tmp_path / key) for key in keys] == [True, False, False, False, True, True]
