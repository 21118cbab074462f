"""What the formats that can be transparent share."""

from fitreel.config.settings import Settings
from fitreel.pipeline.scene_job import SceneJob


def with_alpha(job: SceneJob, settings: Settings) -> SceneJob:
    """Without a background, if the options ask for that."""
    return job.but(transparent=True) if settings.options.get("transparent") else job
