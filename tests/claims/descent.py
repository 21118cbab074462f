CLAIMS = {
    "more_falling": lambda said: said.costs < said.at("guess").costs,
    "more_rising": lambda said: said.costs > said.at("guess").costs,
    "more_level": lambda said: said.costs == said.at("guess").costs,
    "converged_lasso": lambda said: said.moment.after("m") == [0],
    **dict.fromkeys(
        ("stopped", "stopped_short", "close"), lambda said: said.numbers == said.moment.after("step")
    ),
    "diverged": lambda said: said.costs > said.at("guess").costs,
}
