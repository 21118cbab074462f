import numpy as np


def between(low, high):
    return lambda said: low <= abs(said.numbers[0]) < high


def asks(is_measured):
    def claim(said):
        x, column = said.dataset.x, said.dataset.x_column
        return column.first_date or np.isclose(x, said.numbers[0], 1e-15, 0).any() == is_measured

    return claim


CLAIMS = {
    "perfect": between(1, 1.01),
    "strong": between(0.7, 1),
    "moderate": between(0.4, 0.7),
    "weak": between(0.1, 0.4),
    "none": between(0, 0.1),
    "question": asks(False),
    "question_again": asks(True),
}
