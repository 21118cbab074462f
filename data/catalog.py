"""The data sets that ship with fitreel. They load without pandas, which is slow to import."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fitreel.core.dataset import Column, Dataset, Floats
from fitreel.core.errors import DataError
from fitreel.data.reading.columns import answering, check_distinct, find_name, folded, is_answer

Name = str | int


@dataclass(frozen=True)
class Entry:
    summary: str
    credit: str
    columns: Mapping[str, Column]  # by header, in the file's order
    pairs: tuple[tuple[int, int], ...]  # the x and y that belong together; the first is the default

    def index(self, wanted: str | int, option: str) -> int:
        """A column answers to its header and to the name that the film gives it."""
        names = [folded(column.name) for column in self.columns.values()]
        if folded(str(wanted)) in names:
            return names.index(folded(str(wanted)))
        return find_name(list(self.columns), wanted, option)

    def partner(self, index: int, default: int) -> int:
        return next((x if index == y else y for x, y in self.pairs if index in (x, y)), default)


BUNDLED = {
    "crickets": Entry(
        "Temperature and how fast crickets chirp, 15 rows",
        "G. W. Pierce, The Songs of Insects, 1948",
        {"Temperature": Column("Temperature", "°F"), "Chirps": Column("Chirps per second")},
        ((0, 1),),
    ),
    "diabetes": Entry(
        "Ten measurements and disease progression after a year, 442 patients",
        "Efron, Hastie, Johnstone and Tibshirani, Least Angle Regression, 2004",
        {
            "age": Column("Age", "years"),
            "sex": Column("Sex"),
            "bmi": Column("Body mass index", header="bmi"),
            "bp": Column("Blood pressure", header="bp"),
            "s1": Column("Total cholesterol", header="s1"),
            "s2": Column("LDL cholesterol", header="s2"),
            "s3": Column("HDL cholesterol", header="s3"),
            "s4": Column("Cholesterol ratio", header="s4"),
            "s5": Column("Log triglycerides", header="s5"),
            "s6": Column("Blood sugar", header="s6"),
            "progression": Column("Disease progression"),
        },
        ((2, 10),),
    ),
    "anscombe": Entry(
        "Four different sets with the same best line, 11 rows each",
        "F. J. Anscombe, Graphs in Statistical Analysis, 1973",
        {f"{axis}{number}": Column(f"{axis}{number}") for number in "1234" for axis in "xy"},
        ((0, 1), (2, 3), (4, 5), (6, 7)),
    ),
    "penguins": Entry(
        "The species and four measurements of 342 penguins",
        "Gorman and Palmer Station LTER; palmerpenguins, by Horst, Hill and Gorman, 2020",
        {
            "species": Column("Species"),
            "bill_length_mm": Column("Bill length", "mm"),
            "bill_depth_mm": Column("Bill depth", "mm"),
            "flipper_length_mm": Column("Flipper length", "mm"),
            "body_mass_g": Column("Body mass", "g"),
        },
        ((3, 4),),
    ),
}


def bundled(
    name: str, x: Name | list[Name] | None = None, y: Name | None = None, positive: object = None
) -> Dataset:
    """Load a bundled set. When only one column is chosen, the other is its usual partner."""
    if name not in BUNDLED:
        raise DataError(f'There is no bundled data set "{name}". Choose from {", ".join(BUNDLED)}.')
    entry = BUNDLED[name]
    across, up = entry.pairs[0]
    inputs = [entry.index(each, "-x") for each in (x if isinstance(x, list) else [] if x is None else [x])]
    up = entry.index(y, "-y") if y is not None else entry.partner(inputs[0], up) if inputs else up
    inputs = inputs or [entry.partner(up, across)]
    if len(inputs) > 1:
        check_distinct([*entry.columns], [*inputs, up])
    path = Path(__file__).with_name("bundled") / f"{name}.csv"
    cells, columns = np.loadtxt(path, str, delimiter=",", skiprows=1).T, list(entry.columns.values())

    def numbers(at: int) -> Floats:
        if (first := str(cells[at, 0])).isalpha():
            remedy = ", or name the answer that counts as 1 with --positive" * (at == up)
            raise DataError(
                f'Column "{columns[at].name}" holds words such as "{first}", not numbers. Choose another{remedy}.'
            )
        return cells[at].astype(float)

    (first, x_column), *further = ((numbers(at), columns[at]) for at in inputs)
    if positive is None:
        answers, y_column = numbers(up), columns[up]
    else:
        texts = cells[up].tolist()
        answers = np.array([float(is_answer(text, positive)) for text in texts])
        y_column = answering(columns[up], texts, positive)
    return Dataset(first, answers, x_column, y_column, name, entry.credit, further_inputs=tuple(further))
