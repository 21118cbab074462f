import numpy as np

CLAIMS = {
    "winner": lambda said: (
        said.finishes.count(said.numbers[-1]) == 1 and said.numbers[-1] == min(said.finishes)
    ),
    "tie": lambda said: said.finishes.count(min(said.finishes)) > 1 and said.numbers == [min(said.finishes)],
    "nobody": lambda said: not said.finishes,
    "rematch": lambda said: said.numbers[0] < min(said.at([*said.beats][-2]).finishes, default=np.inf),
}
