"""The commands: a thin layer over the Python API."""

import json as json_module
import sys
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from cyclopts import App, CycloptsError, Group, Parameter, UnusedCliTokensError

import fitreel
from fitreel.config.options import (
    DataOptions,
    FilmOptions,
    GifOptions,
    LookOptions,
    TrainingOptions,
    WorkOptions,
)
from fitreel.core.errors import FitreelError

FAULTS_FOUND, MISTAKE = 1, 2


def _examples(*commands: str) -> str:
    return "Examples:" + "".join(f"\n  fitreel {command}" for command in commands)


app = App(
    name="fitreel",
    help="Turns a real training run into an explainer on linear regression and gradient descent.",
    help_epilogue=_examples(
        "render",
        "render descent --data cars.csv -x km -y price -o descent.gif",
        "render road radio -o slides.pptx",
        "fit --data diabetes -x bmi",
    ),
    help_format="plaintext",
    default_parameter=Parameter(negative=(), show_default=False),
    suppress_keyboard_interrupt=False,
)


def _spread(title: str, place: int) -> Parameter:
    """Makes each key of a TypedDict an option of its own, listed under a title."""
    return Parameter(name="*", group=Group(title, sort_key=place))


Data = Annotated[DataOptions | None, _spread("Data", 1)]
Training = Annotated[TrainingOptions | None, _spread("Training", 2)]
Look = Annotated[LookOptions | None, _spread("Look", 3)]
Film = Annotated[FilmOptions | None, _spread("Film", 4)]
Gif = Annotated[GifOptions | None, _spread("Loops", 5)]
Work = Annotated[WorkOptions | None, _spread("Lesson and work", 6)]
Scene = Annotated[
    str,
    Parameter(
        help='Names from "fitreel list", "all", FILE.py or FILE.py:Class. '
        "Pick beats as in descent@step, descent@guess..step or squares@errors,drag; @all adds the extra ones. "
        "Default: the default lesson."
    ),
]
Json = Annotated[bool, Parameter(help="Print JSON, and nothing else, on stdout.")]
OUT = ("--out", "-o")


def _merged(*groups: Mapping[str, Any] | None) -> dict[str, Any]:
    return {name: value for group in groups for name, value in (group or {}).items()}


@app.command(
    name="list",
    help_epilogue=_examples(
        "list", "list descent --data cars.csv -x km -y price", "list --lesson lesson.toml --json"
    ),
)
def list_names(
    *scenes: Annotated[str, Parameter(help="List the beats of these scenes, their extra ones too.")],
    data: Data = None,
    training: Training = None,
    look: Look = None,
    film: Film = None,
    work: Work = None,
    json: Json = False,
) -> None:
    """List the scenes and the bundled data sets, or each beat's name, length and words."""
    from fitreel.data.catalog import BUNDLED
    from fitreel.scenes import DEFAULT_LESSON, SUMMARIES

    listed = fitreel.list(*scenes, **_merged(data, training, look, film, work))
    if json or "beats" in listed:
        print(json_module.dumps(listed) if json else listed)
        return
    print("Scenes (* in the default lesson)")
    for name, summary in SUMMARIES.items():
        print(f"{'*' if name in DEFAULT_LESSON else ' '} {name:15}{summary}")
    print("\nData sets")
    for name, entry in BUNDLED.items():
        print(f"  {name:15}{entry.summary}")


@app.command(
    help_epilogue=_examples(
        "fit --data cars.csv -x km -y price",
        "fit --optimizer adam --steps 200 --json",
    )
)
def fit(*, data: Data = None, training: Training = None, json: Json = False) -> None:
    """Print the exact fit and the end of a training run."""
    result = fitreel.fit(**_merged(data, training))
    for message in result.notes:
        print(message, file=sys.stderr)
    print(json_module.dumps(result.to_dict()) if json else result)


@app.command(
    help_epilogue=_examples(
        "render all --voice",
        "render descent --data cars.csv -x km -y price -o descent.gif",
        "render squares@drag --bare -o drag.gif",
        "render road radio --theme light -o lecture.pptx",
    )
)
def render(
    *scenes: Scene,
    out: Annotated[str | None, Parameter(name=OUT, metavar="FILE")] = None,
    data: Data = None,
    training: Training = None,
    look: Look = None,
    film: Film = None,
    gif: Gif = None,
    work: Work = None,
) -> None:
    """Render a film, a GIF, a still or slides.

    Args:
        out: An .mp4, .mov, .gif, .webp, .png, .svg, .pptx, .html or .pdf file. Default: an MP4 in renders/.
    """
    print(fitreel.render(*scenes, out=out, **_merged(data, training, look, film, gif, work)).path)


@app.command(
    help_epilogue=_examples(
        "check all --data cars.csv -x km -y price -o sheet.png",
    )
)
def check(
    *scenes: Scene,
    out: Annotated[str | None, Parameter(name=OUT, metavar="SHEET.png")] = None,
    data: Data = None,
    training: Training = None,
    look: Look = None,
    film: Film = None,
    work: Work = None,
) -> int:
    """Find layout faults in the film and the GIFs. Exits 1 if there are any.

    Args:
        out: Also write a contact sheet.
    """
    result = fitreel.check(*scenes, out=out, **_merged(data, training, look, film, work))
    print(result)
    if result.sheet:
        print(result.sheet)
    return FAULTS_FOUND if result.faults else 0


@app.command(
    help_epilogue=_examples(
        "kit surface descent --theme light --max-mb 3 -o article",
    )
)
def kit(
    *scenes: Scene,
    out: Annotated[str, Parameter(name=OUT, metavar="FOLDER")],
    data: Data = None,
    training: Training = None,
    look: Look = None,
    film: Film = None,
    gif: Gif = None,
    work: Work = None,
) -> None:
    """Write a GIF, an MP4 and a still of each scene, and a Markdown page that shows them.

    Args:
        out: The folder to write into.
    """
    print(fitreel.kit(*scenes, out=out, **_merged(data, training, look, film, gif, work)).path)


@app.command(
    help_epilogue=_examples(
        "lesson road descent -o lesson.toml",
        "lesson --outline",
        "render --lesson lesson.toml",
    )
)
def lesson(
    *scenes: Scene,
    out: Annotated[str | None, Parameter(name=OUT, metavar="FILE")] = None,
    lesson: Annotated[str | None, Parameter(metavar="FILE")] = None,
    outline: bool = False,
    data: Data = None,
    training: Training = None,
    look: Look = None,
    film: Film = None,
) -> None:
    """Write a lesson file: every setting, colour and word, to edit.

    Args:
        out: The file to write. Default: print it.
        lesson: A lesson file to start from, of this format version or an earlier one.
        outline: Write only the running order, and what differs from the defaults.
    """
    text = fitreel.lesson(
        *scenes, out=out, outline=outline, **_merged({"lesson": lesson}, data, training, look, film)
    )
    print(text if out is None else f"{out}\n", end="")


def run(arguments: Sequence[str]) -> int:
    """Runs one command, and gives its exit code."""
    try:
        return app(arguments, exit_on_error=False, print_error=False, result_action="return_value") or 0
    except UnusedCliTokensError as error:
        stray = " ".join(error.unused_tokens or ())
        message = f"No option takes {stray!r}. A table goes after --data, and a name with spaces in quotes."
    except (CycloptsError, FitreelError) as error:
        message = str(error)
    except MemoryError:
        message = "Memory ran out. Try fewer rows, --steps or --jobs, or a smaller --size."
    except ImportError as error:
        message = f"A library could not be loaded ({error}). Memory ran out, or the install is damaged."
    print(f"Error: {message}", file=sys.stderr)
    return MISTAKE
