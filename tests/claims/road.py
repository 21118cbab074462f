CLAIMS = {
    "run_converged": lambda said: said.costs < said.at("cost").costs,
    "run_stopped": lambda said: said.numbers == said.costs,
    "run_diverged": lambda said: said.costs[0] > 2 * said.at("cost").costs[0],
}
