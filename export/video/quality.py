"""What a draft, a standard film and a master each spend."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Quality:
    h264_quantiser: int
    prores_quantiser: int
    hurried: bool = False  # the encoder searches less
    stereo: bool = False
    # Where the user gives no size or rate.
    size_share: float = 1
    fps: int = 30


QUALITIES = {
    "draft": Quality(27, 8, hurried=True, size_share=0.5, fps=15),
    "standard": Quality(26, 4),
    "high": Quality(12, 1, stereo=True),
}
STANDARD = QUALITIES["standard"]
