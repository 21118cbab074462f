"""What the verbs return. Each shows itself in Jupyter."""

import base64
import html
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from fitreel.core.dataset import Dataset


@dataclass(frozen=True)
class ExactFit:
    coefficients: tuple[float, ...]  # in the data's units, constant first
    mse: float
    r_squared: float
    cost: float  # the loss and the penalty


@dataclass(frozen=True)
class Scaled:
    """Training saw (x − origin) / span in place of x, or mixtures of such terms that are orthonormal on the data."""

    kind: str  # ruler, minmax, standard, none or orthonormal
    origin: float | tuple[float, ...]  # one for each input, if there are several
    span: float | tuple[float, ...]

    def __str__(self) -> str:
        if self.kind == "none":
            return "x as it is (--scale none)"
        if isinstance(self.origin, tuple):
            return (
                "orthonormal mixtures of the inputs"
                if self.kind == "orthonormal"
                else f"each input scaled ({self.kind})"
            )
        shifted = f"(x - {self.origin:.15g})".replace("- -", "+ ") if self.origin else "x"
        scaled = shifted.strip("()") if self.span == 1 else f"{shifted} / {self.span:.6g}"
        return (
            f"orthonormal polynomials of {scaled}"
            if self.kind == "orthonormal"
            else f"{scaled} ({self.kind})"
        )


@dataclass(frozen=True)
class RunEnd:
    coefficients: tuple[float, ...]
    mse: float | None  # None under a typed objective
    steps: int
    status: str  # converged, stopped or diverged
    optimizer: str | None  # None for a logged run, like the rate and the scaling
    learning_rate: float | None
    start: tuple[float, ...]  # the first coefficients
    scaling: Scaled | None
    cost: float
    schedule: str | None  # constant, exponential, step, cosine or searched
    note: str  # why it did not reach a minimum, unless that was asked for


@dataclass(frozen=True)
class Fit:
    x: str  # the inputs' names, parted by commas
    y: str
    rows_used: int
    rows_skipped: int
    skipped: Mapping[str, int]  # by reason
    reading: str  # how the cells were read, unless it was as plain numbers
    exact: ExactFit | None  # None where no minimum is known
    run: RunEnd
    wording: Mapping[str, str] = field(
        repr=False
    )  # as printed: "exact", "start", "end", and any "cost" but the MSE, or "advice"

    @property
    def notes(self) -> list[str]:
        """What the command says beside the fit."""
        return [*data_notes(self.reading, self.skipped), *filter(None, [self.wording.get("advice")])]

    def to_dict(self) -> dict[str, Any]:
        """What `fit --json` prints. A number that is not finite becomes None."""
        return {key: _finite(value) for key, value in asdict(self).items() if key != "wording"}

    def __str__(self) -> str:
        exact, run, wording = self.exact, self.run, self.wording

        def scored(end: ExactFit | RunEnd) -> str:
            return f"cost {end.cost:.6g}" if "cost" in wording else f"MSE {end.mse:.6g}"

        rows = {"Data": f"{self.rows_used:,} rows; x is {self.x}, y is {self.y}" if self.rows_used else ""}
        rows["Cost"] = wording.get("cost", "")
        if exact:
            r_squared = f"{exact.r_squared:.4f}" if not 0.9999 < exact.r_squared < 1 else "over 0.9999"
            rows["Exact fit"] = f"{wording['exact']}\n{scored(exact)}, R² {r_squared}"
        rows["Scaling"] = f"training sees {run.scaling}" if run.scaling else ""
        rows["Start"] = wording["start"]
        method = f"{run.optimizer}, learning rate {run.learning_rate:.6g}" if run.optimizer else "your log"
        method += "" if run.schedule in (None, "constant") else f" at first, then {run.schedule}"
        steps = f"{run.steps:,} step{'s' * (run.steps != 1)}"
        rows["Run"] = (
            f"{wording['end']}\n{scored(run)}, {run.status} after {steps} ({method})\n{run.note}".strip()
        )
        return "\n".join(
            f"{name:11}" + text.replace("\n", "\n" + " " * 11) for name, text in rows.items() if text
        )

    def _repr_html_(self) -> str:
        return _preformatted(self)


@dataclass(frozen=True)
class Rendered:
    path: Path  # the output; for a kit, its folder
    files: tuple[Path, ...]  # everything that was written
    notes: tuple[str, ...]

    def __fspath__(self) -> str:
        return str(self.path)

    def _repr_html_(self) -> str:
        shown = [file for file in self.files if file.suffix == ".gif"] if self.path.is_dir() else [self.path]
        return "".join(map(_embedded, shown))


@dataclass(frozen=True)
class LayoutFault:
    scene: str
    layout: str  # film or gif
    beat: str
    frame: int
    kind: str  # one of those in docs/outputs.md
    detail: str

    def __str__(self) -> str:
        return f"{self.scene} ({self.layout}), {self.beat}, frame {self.frame}: {self.kind}: {self.detail}"


@dataclass(frozen=True)
class Checked:
    faults: tuple[LayoutFault, ...]
    sheet: Path | None
    notes: tuple[str, ...]

    def __str__(self) -> str:
        count = len(self.faults)
        return "\n".join([*map(str, self.faults), f"{count or 'No'} layout fault{'s' * (count != 1)}."])

    def _repr_html_(self) -> str:
        return _preformatted(self) + (_embedded(self.sheet) if self.sheet else "")


def data_notes(reading: str, skipped: Mapping[str, int]) -> list[str]:
    rows = [f"Skipped {count:,} row{'s' * (count != 1)}: {why}." for why, count in skipped.items()]
    return [reading, *rows] if reading else rows


def yes_or_no_note(dataset: Dataset) -> str:
    """For a table that is fitted with a straight line."""
    return (
        f'"{dataset.y_column.name}" is yes or no, and a straight line can predict below 0 or above 1. '
        "The scene `logistic` bends it into an S, as --loss log does."
    ) * dataset.is_yes_or_no


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _preformatted(result: object) -> str:
    return f"<pre>{html.escape(str(result))}</pre>"


def _embedded(path: Path) -> str:
    """The file itself goes into the notebook, so it still shows when the notebook is moved."""
    suffix, name = path.suffix.lower(), html.escape(str(path))
    if suffix == ".html":
        page = html.escape(path.read_text(encoding="utf-8"))
        style = "width:100%;aspect-ratio:16/9"
        return f'<iframe title="{name}" srcdoc="{page}" style="{style}" allowfullscreen></iframe>'
    content = base64.b64encode(path.read_bytes()).decode()
    if suffix == ".mp4":
        return f'<video controls style="max-width:100%" src="data:video/mp4;base64,{content}"></video>'
    if suffix in (".gif", ".webp", ".png", ".svg"):
        kind = suffix[1:].replace("svg", "svg+xml")
        return f'<img alt="{name}" style="max-width:100%" src="data:image/{kind};base64,{content}">'
    source = f"data:application/octet-stream;base64,{content}"
    return f'<a download="{html.escape(path.name)}" href="{source}">{name}</a>'
