CLAIMS = {
    "converged": lambda said: said.costs[0] > said.moment.scene.world.problem.best_cost,
    "diverged": lambda said: said.costs > said.at("sweep").costs,
}
