"""All that a scene's author needs, in one import. docs/stage.md describes it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fitreel.stage.exports import *  # noqa: F403
else:

    def __getattr__(name):
        # Loaded on first use, so that a cached render, which reads only this package's records, needs no Manim.
        if name.startswith("_") and name != "__all__":
            raise AttributeError(name)
        return getattr(import_module("fitreel.stage.exports"), name)

    def __dir__():
        return __getattr__("__all__")
