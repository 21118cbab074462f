"""What every scene of the lesson starts from."""

from fitreel.core.studies.shared.knobs import COST_OPTIONS
from fitreel.stage.engine.lesson_scene import LessonScene

__all__ = ["SCORING", "STARTING", "STEPPING", "LessonScene"]

# Groups of training options, for a scene's `honours`.
STEPPING = frozenset(
    {
        "scale",
        "optimizer",
        "momentum",
        "learning_rate",
        "schedule",
        "decay",
        "decay_every",
        "steps",
        "batch_size",
    }
)
SCORING = frozenset(COST_OPTIONS)
STARTING = frozenset({"start_slope", "start_intercept"})
