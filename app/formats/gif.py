"""A scene's loop as a GIF."""

from dataclasses import astuple
from functools import partial

from fitreel.export.pictures.gif import GifWriter
from fitreel.formats.loop import Kind, make_loop
from fitreel.stage.engine.brief import Brief


def _writer(brief: Brief) -> GifWriter:
    matte = brief.theme.background if brief.transparent else None
    return GifWriter(brief.size, brief.fps, astuple(brief.theme), matte)


GIF = Kind("GIF", _writer)
make_gif = partial(make_loop, GIF)
