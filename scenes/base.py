"""What every scene of the lesson starts from."""

from fitreel.stage.engine.lesson_scene import LessonScene

__all__ = ["STARTING", "STEPPING", "LessonScene"]

# Groups of training options, for a scene's `honours`.
STEPPING = frozenset({"scale", "optimizer", "learning_rate", "steps", "batch_size"})
STARTING = frozenset({"start_slope", "start_intercept"})
