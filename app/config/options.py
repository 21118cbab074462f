"""Every option, defined once for the command line and for Python. Their docstrings are the help."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypedDict

from cyclopts import Parameter, Token

if TYPE_CHECKING:
    from os import PathLike

    File = str | PathLike[str]
    Table = Any  # a file, a bundled name, a DataFrame, a mapping of columns or an array
    Values = Any  # a column's name, its number or an array
    Inputs = Any  # such a column, a list of names or numbers, or a 2-D array
    Size = str | tuple[int, int]
    Runners = str | Sequence[str]
else:
    Inputs = list[str]
    File = Table = Values = Size = Runners = str  # all that a command line can give


def _whole(_: type, tokens: Sequence[Token]) -> int:
    """Cyclopts would round --fps 29.97 without a word."""
    text = tokens[0].value
    with suppress(ValueError):
        if float(text).is_integer():
            return int(text if text.isdecimal() else float(text))
    raise ValueError(f"{text!r} is not a whole number.")


Whole = Annotated[int, Parameter(converter=_whole)]


class DataOptions(TypedDict, total=False):
    data: Annotated[Table, Parameter(metavar="FILE|NAME")]
    """A table (CSV, TSV, text, xlsx, xls, JSON, Parquet) or a bundled data set. Default: crickets."""
    x: Annotated[Inputs, Parameter(name="-x", metavar="COLUMN")]
    """The column to predict from: its header, or its number counted from 1. Repeat it for several inputs."""
    y: Annotated[Values, Parameter(name="-y", metavar="COLUMN")]
    """The column to predict."""
    positive: Annotated[Values, Parameter(metavar="VALUE")]
    """The answer in y that counts as 1. Every other counts as 0."""
    sheet: Annotated[str, Parameter(metavar="NAME")]
    """The sheet of a workbook."""
    encoding: Annotated[str, Parameter(metavar="NAME")]
    """The file's text encoding, such as cp1251."""
    decimal: Literal["point", "comma"]
    """The decimal mark, where a number such as 1,234 can be read both ways."""
    dates: Literal["dmy", "mdy", "ymd", "my", "serial", "none"]
    """The order in a date such as 01/02/2024 or Mar-10. Or: numbers in x are spreadsheet dates, or are no dates."""
    wraps: Literal["yes", "no"]
    """Whether times of day run past midnight, or dates without a year past New Year."""
    skip_unreadable: bool
    """Leave out a row whose cell, such as <5, does not agree with its column."""


class TrainingOptions(TypedDict, total=False):
    degree: Whole
    """The degree of the polynomial. Default: 1, a line."""
    no_intercept: bool
    """Fit through the origin."""
    loss: Literal["mse", "half-mse", "mae", "huber", "log"]
    """The mean cost of a row. Default: mse. "log" fits a logistic model to a yes/no y."""
    huber_delta: float
    """The error at which the Huber loss turns from a square to a line. Default: 1."""
    l2: float
    """Add this times the sum of the squared weights of the standardised inputs (ridge)."""
    l1: float
    """Add this times the sum of their absolute weights (lasso)."""
    scale: Literal["auto", "minmax", "standard", "none"]
    """How x is scaled for training. Default: auto, which for a line is a round ruler."""
    optimizer: Literal["gd", "momentum", "nesterov", "rmsprop", "adam"]
    """The rule for each step. Default: gd, plain gradient descent."""
    momentum: float
    """The share of its speed that momentum, nesterov or adam keeps. Default: 0.9."""
    learning_rate: float
    """Default: chosen from the cost's curvature."""
    schedule: Literal["constant", "exponential", "step", "cosine"]
    """How the rate falls, as in PyTorch. The cosine spans the run's steps."""
    decay: float
    """What the rate is multiplied by. Default: 0.1 for step; for exponential, to 1% over the run."""
    decay_every: Whole
    """The steps between two falls of the step schedule. Default: a third of the run."""
    steps: Whole
    """Take exactly this many steps. Default: until the run converges."""
    batch_size: Whole
    """Rows in each mini-batch. Default: all of them."""
    start_slope: float
    """The slope to start from, in the data's units."""
    start_intercept: float
    """The intercept to start from, in the data's units."""
    objective: Annotated[str, Parameter(metavar="EXPRESSION", allow_leading_hyphen=True)]
    """Descend this cost in x and y, such as "(1-x)^2 + 100*(y-x^2)^2", in place of a table's."""
    start_x: float
    """The x to start from, with --objective."""
    start_y: float
    """The y to start from, with --objective."""
    runners: Annotated[Runners, Parameter(metavar="LIST")]
    """Up to 6 optimisers to race, each at its own or its default rate: gd,momentum=0.05,adam=0.1,mini-batch."""
    seed: Whole
    """Seeds mini-batches, samples and splits. Default: 0."""
    run: Annotated[Table, Parameter(metavar="LOG")]
    """Replay your own run: a table with its slope and intercept, a row a step."""
    run_slope: Annotated[Values, Parameter(metavar="COLUMN")]
    """The log's slope, if it has no usual name such as w or theta1."""
    run_intercept: Annotated[Values, Parameter(metavar="COLUMN")]
    """The log's intercept, if it has no usual name such as b or theta0."""
    run_step: Annotated[Values, Parameter(metavar="COLUMN")]
    """The log's step numbers, if they have no usual name such as step or epoch."""
    run_number: Whole
    """Which of the log's runs to replay, counted from 1."""


class LookOptions(TypedDict, total=False):
    size: Annotated[Size, Parameter(metavar="WxH")]
    """Any shape from 9:16 to 21:9. Default: 1920x1080; 960x540 for a loop; 1280x720 for slides of several scenes."""
    fps: Whole
    """Frames a second. Default: 30; 25 for a loop."""
    theme: Literal["dark", "light"]
    """Default: dark."""
    notation: Literal["mc", "wb", "beta", "theta"]
    """The symbols of the slope and the intercept. Default: mc."""
    logo: Annotated[File, Parameter(metavar="FILE")]
    """A PNG or an SVG, shown at the foot of the picture."""
    font: Annotated[File, Parameter(metavar="FILE|FAMILY")]
    """The typeface of all words. Default: Inter."""
    footer: Annotated[str, Parameter(metavar="TEXT", allow_leading_hyphen=True)]
    """A line at the foot of the picture, such as the course's name."""
    transparent: bool
    """No background, in a .png, .svg, .webp, .gif or .mov."""
    bare: bool
    """No heading, opening or closing. The picture takes their room."""


class StoredOptions(TypedDict, total=False):
    lesson: Annotated[File, Parameter(metavar="FILE")]
    """A lesson file, as "fitreel lesson" writes it. Other options win over it."""


class WorkOptions(StoredOptions, total=False):
    jobs: Whole
    """Worker processes. Default: one for each available core."""
    no_cache: bool
    """Neither read nor write the cache."""


class GifOptions(TypedDict, total=False):
    max_mb: float
    """Lower a GIF's or a WebP's frame rate, then its size, until it fits. Default: 5, unless size or fps is set."""


class FilmOptions(TypedDict, total=False):
    captions: Literal["picture", "track", "none"]
    """Where a film's words go. Default: a track if they are heard, or else the picture."""
    quality: Literal["draft", "standard", "high"]
    """A quick draft, or a master to upload or edit. Default: standard."""
    recordings: Annotated[File, Parameter(metavar="FOLDER")]
    """Your own voice: a WAV, MP3, M4A or FLAC for each beat, named SCENE.BEAT.wav."""
    voice: bool
    """Narrate a film. Needs the "voice" extra."""
    voice_name: Annotated[File, Parameter(metavar="NAME|FILE")]
    """Narrate with this Piper voice."""


class FitOptions(DataOptions, TrainingOptions, total=False): ...


class LessonOptions(FitOptions, LookOptions, FilmOptions, StoredOptions, total=False): ...


class CheckOptions(LessonOptions, WorkOptions, total=False): ...


class RenderOptions(CheckOptions, GifOptions, total=False): ...
