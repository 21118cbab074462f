"""A scene's loop as a WebP, which is smaller than a GIF, and has soft edges when it is transparent."""

from dataclasses import astuple
from functools import partial

from fitreel.export.pictures.webp import WebpWriter
from fitreel.formats.loop import Kind, make_loop

make_webp = partial(
    make_loop, Kind("WebP", lambda brief: WebpWriter(brief.size, brief.fps, astuple(brief.theme)))
)
