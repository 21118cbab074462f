"""Where a film closes whose last scene was not about the line and the table of its question."""

from fitreel.scenes.base import SCORING
from fitreel.scenes.film.scene import FilmScene


class Epilogue(FilmScene):
    honours = SCORING

    def announce(self, title: str, kicker: str) -> None:
        if self.brief.heading:
            super().announce(title, kicker)

    def label(self, key: str, **values: object) -> str:
        return super().label("closing_title_early" if key == "title" else key, **values)

    def construct(self) -> None:
        """The film's closing is all that it plays."""
        self.add(self.world.scatter, self.world.dots)
