CLAIMS = {
    "shape_lasso": lambda said: said.moment.after("m") == [0],
    **dict.fromkeys(("roll_converged", "roll_converged_s"), lambda said: said.costs < said.at("start").costs),
    "roll_diverged": lambda said: said.costs > said.at("start").costs,
}
