"""Loops and kits, as a writer asks for them."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

import fitreel


def played(path):
    with Image.open(path) as loop:
        frames = [
            (np.asarray(each.convert("RGBA")), each.info["duration"]) for each in ImageSequence.Iterator(loop)
        ]
    return np.array([picture for picture, _ in frames]), [delay for _, delay in frames]


def test_a_webp_is_the_gif_in_fewer_bytes(tiny, small):
    gif, webp = (fitreel.render(tiny.glide, out=out, **small).path for out in ("a.gif", "a.webp"))
    np.testing.assert_equal(played(webp), played(gif))
    assert webp.stat().st_size < gif.stat().st_size


def test_a_webp_keeps_to_its_limit(tiny):
    webp = fitreel.render(tiny.glide, out="a.webp", size="640x360", max_mb=0.02)
    assert webp.path.stat().st_size <= 20_000
    assert "WebP of glide within 0.02 MB" in webp.notes[0]


@pytest.mark.parametrize("out", ["a.gif", "a.webp", "a.png"])
def test_a_transparent_picture_is_clear_around_its_ink(out, tiny, small):
    picture = np.asarray(
        Image.open(fitreel.render(tiny.glide, out=out, transparent=True, **small).path).convert("RGBA")
    )
    assert (picture[..., 3] == 0).mean() > 0.9
    assert (picture == (255, 209, 102, 255)).all(axis=-1).sum() > 20


def test_a_kit_names_each_entry_and_leaves_nothing_blank(tiny, small):
    Path("lesson.toml").write_text(
        f"""
        version = 2
        [[scenes]]
        card = "text"
        text = "Read this."
        [[scenes]]
        scene = '{tiny.crowded}'
        sentences = {{ pile = "" }}
        [[scenes]]
        scene = '{tiny.crowded}'
        sentences = {{ pile = "" }}
        """
    )
    kit = fitreel.kit(out="kit", lesson="lesson.toml", bare=True, transparent=True, **small)
    page = (kit.path / "article.md").read_text()
    assert re.findall(r"^##(.*)", page, re.MULTILINE) == [" Crowded", " Crowded 2"]
    pictures = [("Read this.", "text.png"), ("Crowded", "crowded.gif"), ("Crowded 2", "crowded-2.gif")]
    assert re.findall(r"!\[(.*)\]\((.+)\)", page) == pictures
    assert {*re.findall(r"\]\((.+?)\)", page), "article.md"} == {path.name for path in kit.path.iterdir()}
    for name in ("crowded.gif", "crowded-2.png"):
        assert Image.open(kit.path / name).convert("RGBA").getpixel((0, 0))[3] == 0
