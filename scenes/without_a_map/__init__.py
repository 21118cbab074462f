"""`descent` with more than two knobs, whose bowl cannot be drawn: the curve, or the weights, are watched instead."""

from fitreel.core.errors import SceneError
from fitreel.core.studies.shared.fitting import fitting_for
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.shared import many_inputs
from fitreel.scenes.without_a_map.curve import OnACurve
from fitreel.scenes.without_a_map.weights import OnWeights

LABELS = {
    "curve_kicker": "Finding the best curve",
    "weights_kicker": "Finding the best weights",
    "curve_start": "start",
    "curve_first_step": "after one step",
    "curve_odds": "log odds",
    "curve_log": "{name} (log scale)",
    "weights_spread": "one standard deviation",
    "blind_exact": "exact best",
    **many_inputs.LABELS,
}
SENTENCES = {
    "blind_line": "Begin with a rough guess at how {y} follows {x}.",
    "curve_knobs": "Let the line bend, with a knob for each power of x: too many to map the cost.",
    "weights_knobs": "Give every input a knob, its weight. That is too many to map the cost.",
    "weights_bars": "Scales differ, so each bar is for a typical change: one standard deviation.",
    "weights_predicted": "The misses can still be seen. Plot each actual value against its prediction.",
    "blind_guess": "But descent needs no map. Start anywhere, and score the misses.",
    "blind_step": "The way uphill, for all knobs at once, is the gradient. Step against it, scaled by a learning rate.",
    "blind_step_known": "The gradient still points uphill, for all knobs at once. So step against it.",
    "blind_step_lasso": "The way uphill is the gradient. Step against it, and let the lasso pull weights towards zero.",
    "blind_step_other": "The way uphill, for all knobs at once, is the gradient. This run steers by it, using {method}.",
    "curve_faster": "As the cost sinks, the curve eases into place.",
    "weights_faster": "As the cost sinks, every weight finds its place.",
    "blind_converged": "When no knob can lower the cost, it has arrived.",
    "blind_no_steps": "No knob can lower the cost, so there is no step to take.",
    "blind_exact_reached": "The exact best fit agrees. The same steps work for millions of knobs.",
    "blind_exact_close": "Here is the exact best fit. This run's costs all but the same.",
    "blind_exact_missed": "Here is the exact best fit. This run did not get there.",
}


def play(scene: FilmScene) -> None:
    fitting = fitting_for(scene.dataset, scene.training, len(scene.dataset.inputs))
    if fitting.objective.minimum is None and scene.training.steps is None:
        obstacle = fitting.objective.obstacle(fitting.objective.default_start)
        raise SceneError(f"{obstacle} To show descent all the same, give --steps.")
    (OnWeights if scene.dataset.further_inputs else OnACurve)(scene, fitting).play()
