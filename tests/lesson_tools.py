"""Writing a lesson file, and reading what it would play."""

from pathlib import Path

import tomli_w

import fitreel
from fitreel.config.options import RenderOptions
from fitreel.config.resolve import settle
from fitreel.pipeline.request import open_request


def saved(*scenes, **tables):
    Path("lesson.toml").write_text(tomli_w.dumps({"version": 2, "scenes": [*scenes], **tables}), "utf-8")
    return "lesson.toml"


def planned(*scenes, **options):
    return open_request(scenes, settle({"size": "320x180", "fps": 5, **options}, RenderOptions))


def script(*scenes, **options):
    beats = fitreel.list(*scenes, **{"size": "320x180", "fps": 5, **options})["beats"]
    return [beat for beat in beats if not beat["extra"]]
