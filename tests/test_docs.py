"""Every command and Python example in the docs, run at a small size."""

import re
import shlex
import shutil
from functools import partial
from pathlib import Path

import av
import pandas as pd
import pytest
from PIL import Image

import fitreel.stage
from fitreel.commands import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SMALL = {"size": "320x180", "fps": 1}


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A folder with the files that the docs speak of."""
    cars = pd.DataFrame(
        {"km": [20, 45, 60, 80, 110, 150, 190], "price": [82, 79, 71, 73, 65, 50, 44], "age": range(7)}
    )
    cars.to_csv(tmp_path / "cars.csv", index=False)
    cars.to_excel(tmp_path / "cars.xlsx", index=False)
    cars.set_axis(["A", "B", "C"], axis=1).to_csv(tmp_path / "my.csv", index=False)
    cars.to_csv(tmp_path / "ex1data1.txt", columns=["km", "price"], header=False, index=False)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(fitreel, "render", partial(fitreel.render, **SMALL), raising=False)
    return {"fitreel": fitreel, "frame": cars}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_work_and_the_links_lead_somewhere(page, desk, capsys):
    text = page.read_text(encoding="utf-8")
    for line in re.findall(r"^    (?:\.venv/bin/)?fitreel (.*)$", text, re.MULTILINE):
        command, _, saved_as = line.partition(" > ")
        # Narration would download a voice; it is tested with a stand-in elsewhere.
        words = [word for word in shlex.split(command, comments=True) if word != "--voice"]
        if words[0] in ("render", "check", "kit"):
            words += [f"--{option}={value}" for option, value in SMALL.items()]
        assert run(words) == 0, line
        printed = capsys.readouterr().out
        if saved_as:
            Path(saved_as).write_text(printed, encoding="utf-8")
        elif words[0] in ("render", "kit"):
            assert Path(printed.splitlines()[-1]).stat().st_size > 0, line

    for code in re.findall(r"^```python\n(.*?)^```|^    (fitreel\.[^\n]*)", text, re.MULTILINE | re.DOTALL):
        exec("".join(code), desk)
    for lesson in re.findall(r"^```toml\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        Path("example.toml").write_text(lesson, encoding="utf-8")
        assert fitreel.check(lesson="example.toml", **SMALL).faults == ()
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists(), link


@pytest.mark.sweep
def test_the_whole_course_renders_as_one_film_of_the_stated_length(desk):
    minutes = re.search(r"one film of about (\d+) minutes", (ROOT / "docs/scenes.md").read_text("utf-8"))[1]
    with av.open(fitreel.render("all", out="all.mp4").path) as film:
        assert film.duration / av.time_base / 60 == pytest.approx(int(minutes), rel=0.15)


def test_the_example_scene_renders_to_every_format_with_the_true_share(desk):
    for suffix in ("mp4", "gif", "png", "pptx", "html", "pdf"):
        assert fitreel.render("examples/mean_first.py", out=f"mean.{suffix}").path.stat().st_size > 1000
    assert Image.open("mean.png").size == (320, 180)
    crickets = pd.read_csv(ROOT / "data/bundled/crickets.csv")
    assert f"{crickets.corr().iloc[0, 1] ** 2:.0%} of the cost" in " ".join(
        Path("mean.srt").read_text().split()
    )


def test_the_stages_page_names_all_that_it_exports():
    words = set(
        re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", (ROOT / "docs/stage.md").read_text("utf-8"))))
    )
    assert set(fitreel.stage.__all__) <= words
