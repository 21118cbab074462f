CLAIMS = {
    "lift_up": lambda said: said.tag("average pull") > 0,
    "tilt_up": lambda said: said.tag("turning pull") > 0,
    "tilt_down": lambda said: said.tag("turning pull") < 0,
    "fell": lambda said: said.costs[0] < said.moment.scene.problem.cost(said.moment.scene.start),
    "rose": lambda said: said.costs[0] > said.moment.scene.problem.cost(said.moment.scene.start),
}
