"""The scenes that were asked for: fitreel's by name, and a user's own by file or class."""

import re
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, TypeAlias
from uuid import uuid4

from fitreel.config.settings import SCENE_FILE
from fitreel.core.errors import FitreelError, OptionError, SceneError
from fitreel.pipeline.fingerprint import digest, files_digest
from fitreel.scenes import SUMMARIES, scene_class
from fitreel.spelling import unknown

if TYPE_CHECKING:
    from fitreel.scenes.base import LessonScene

SceneClass: TypeAlias = "type[LessonScene]"
Wanted: TypeAlias = "str | Path | type[LessonScene]"


@dataclass(frozen=True)
class SceneSource:
    """A scene, without the cost of importing it."""

    name: str
    key: str  # stands for its code in cache keys
    load: Callable[[], SceneClass]
    files: tuple[Path, ...] = ()  # a user's scene file, then the modules beside it that it imports
    class_name: str = ""  # in that file

    def __reduce__(self) -> tuple[Callable[..., "SceneSource"], tuple[object, ...]]:
        """A worker that was not forked runs a scene file for itself."""
        if self.files:
            return _same_from_file, (self.files[0], self.class_name, self.key)
        return SceneSource, (self.name, self.key, self.load)


def bundled_scene(name: str) -> SceneSource:
    return SceneSource(name, name, partial(scene_class, name))


CARDS = SceneSource("card", "card", partial(scene_class, "cards"))
EPILOGUE = SceneSource("epilogue", "epilogue", partial(scene_class, "bookends.epilogue"))


@contextmanager
def blaming(files: Sequence[Path]) -> Iterator[None]:
    """Reports a failure that passed through a user's scene file as a mistake at that line."""
    try:
        yield
    except Exception as error:
        # A failure to write a frame passes through the scene too.
        if isinstance(error, FitreelError | OSError) and not isinstance(error, FileNotFoundError):
            raise
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if Path(frame.filename) in files:
                raise SceneError(
                    f"{frame.filename}, line {frame.lineno}: {type(error).__name__}: {error}"
                ) from error
        raise


def find_scene(wanted: Wanted) -> SceneSource:
    if not isinstance(wanted, str | Path):
        # A class can read any variable of its script or notebook, so no earlier render can stand for it.
        return SceneSource(_name_of(wanted), uuid4().hex, lambda: wanted)
    if named := SCENE_FILE.fullmatch(str(wanted)):
        return _from_file(Path(named["file"]).resolve(), named["class"])
    if wanted not in SUMMARIES:
        if re.search(r"\.(csv|tsv|txt|xlsx?|ods)$", str(wanted), re.IGNORECASE):
            raise OptionError(f"{wanted} is a table, not a scene. Give it as --data {wanted}.")
        raise unknown("scene", str(wanted), [*SUMMARIES, "all", "FILE.py"])
    return bundled_scene(str(wanted))


def _is_scene(candidate: object) -> bool:
    from fitreel.scenes.base import LessonScene

    return isinstance(candidate, type) and issubclass(candidate, LessonScene)


def _name_of(scene: SceneClass) -> str:
    if not _is_scene(scene):
        raise OptionError(
            f"A scene is a name, a .py file or a subclass of LessonScene, not this {type(scene).__name__}. "
            "Give each scene as an argument of its own, and a table as data=."
        )
    if not re.fullmatch(r"[\w-]+", scene.name):
        raise SceneError(f"{scene.__name__} needs a `name` made of letters, digits and hyphens.")
    return scene.name


def _from_file(path: Path, class_name: str | None) -> SceneSource:
    if not path.is_file():
        raise OptionError(f"There is no scene file {path}.")
    module, files = _run(path)
    scenes = {
        name: value
        for name, value in vars(module).items()
        if _is_scene(value) and value.__module__ == module.__name__
    }
    if not scenes:
        raise SceneError(f"{path} defines no subclass of fitreel.stage.LessonScene.")
    if class_name is None and len(scenes) > 1:
        choices = ", ".join(f"{path.name}:{name}" for name in scenes)
        raise OptionError(f"{path} defines several scenes. Choose from: {choices}.")
    class_name = class_name or next(iter(scenes))
    if class_name not in scenes:
        raise unknown("scene", class_name, scenes, str(path))
    scene = scenes[class_name]
    return SceneSource(
        _name_of(scene), digest(class_name, files_digest(files)), lambda: scene, files, class_name
    )


def _same_from_file(path: Path, class_name: str, key: str) -> SceneSource:
    source = _from_file(path, class_name)
    if source.key != key:
        raise SceneError(f"{path} changed while it was being rendered. Render it again.")
    return source


def _run(path: Path) -> tuple[ModuleType, tuple[Path, ...]]:
    """Runs the file afresh, as Python runs a script: it may import the modules beside it."""
    module = ModuleType(f"fitreel_scene_{digest(path)[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    loaded_before = set(sys.modules)
    sys.path.insert(0, str(path.parent))
    try:
        with blaming([path]):
            exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    except SyntaxError as error:
        raise SceneError(f"{path}, line {error.lineno}: {error.msg}") from error
    finally:
        sys.path.remove(str(path.parent))
    neighbours = _modules_in(path.parent)
    for name in neighbours.keys() - loaded_before:
        del sys.modules[name]  # so that the next render sees an edit
    return module, (path, *neighbours.values())


def _modules_in(folder: Path) -> dict[str, Path]:
    """The loaded modules that an import found in this folder."""
    sources = {
        name: getattr(module, "__dict__", {}).get("__file__") for name, module in sys.modules.copy().items()
    }
    return {
        name: Path(source)
        for name, source in sources.items()
        if source
        and source.startswith(str(folder / name.partition(".")[0]))
        and not name.startswith("fitreel")
    }
