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
    "curve_lift": "lift",
    "curve_tilt": "tilt",
    "curve_bend": "bend",
    "curve_wave": "wave",
    "curve_rest": "and {count} more",
    "curve_rate": "reversed, × learning rate {rate}",
    "curve_x": "where x is {name}",
    "curve_x_rescaled": "where x is {name}; descent worked on rescaled powers",
    "curve_odds": "log odds",
    "curve_log": "{name} (log scale)",
    "weights_spread": "one standard deviation",
    "blind_exact": "exact best",
    **many_inputs.LABELS,
}
SENTENCES = {
    "blind_line": "Begin with a rough guess at how {y} follows {x}.",
    "curve_knobs": "Let the line bend. Give each power of x a knob, which adds more or less of its shape.",
    "curve_rescaled": "Raw powers can make descent crawl. So we rescale them first.",
    "curve_remixed": "Raw powers often look alike, which slows descent. So rescale and remix them: one job for each knob.",
    "curve_guess": "Now start anywhere, and score the misses.",
    "weights_knobs": "Give every input a knob, its weight. That is too many to map the cost.",
    "weights_bars": "Scales differ, so each bar is for a typical change: one standard deviation.",
    "weights_predicted": "The misses can still be seen. Plot each actual value against its prediction.",
    "blind_guess": "Descent needs no map of the cost. Start anywhere, and score the misses.",
    "weights_uphill": "The way uphill, for all knobs at once, is the gradient.",
    "curve_uphill": "Ask each knob: which way does the cost climb, and how steeply? Those arrows are the gradient.",
    "blind_uphill_known": "The gradient still points uphill, for all knobs at once.",
    "blind_step": "Step the other way. How far? Each arrow, times a number called the learning rate.",
    "blind_step_known": "So step against it, scaled by the learning rate.",
    "blind_step_lasso": "Step against it, and let the lasso pull weights towards zero.",
    "blind_step_other": "This run steers by it, using {method}.",
    "curve_even": "Thanks to the rescaling, every knob closes in at the same pace.",
    "curve_faster": "As the cost sinks, the curve eases into place.",
    "weights_faster": "As the cost sinks, every weight finds its place.",
    "blind_converged": "When no knob can lower the cost, it has arrived.",
    "blind_no_steps": "No knob can lower the cost, so there is no step to take.",
    "blind_exact_reached": "The exact best fit agrees. The same steps work for millions of knobs.",
    "blind_exact_close": "Here is the exact best fit. This run's cost is all but the same.",
    "blind_exact_missed": "Here is the exact best fit. This run did not get there.",
}


def play(scene: FilmScene) -> None:
    fitting = fitting_for(scene.dataset, scene.training, len(scene.dataset.inputs))
    if fitting.objective.minimum is None and scene.training.steps is None:
        obstacle = fitting.objective.obstacle(fitting.objective.default_start)
        raise SceneError(f"{obstacle} To show descent all the same, give --steps.")
    (OnWeights if scene.dataset.further_inputs else OnACurve)(scene, fitting).play()
