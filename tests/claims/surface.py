CLAIMS = {
    "roll_converged": lambda said: said.costs < said.at("start").costs,
    "roll_diverged": lambda said: said.costs > said.at("start").costs,
}
