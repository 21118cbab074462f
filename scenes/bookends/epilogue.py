"""Where a film closes whose last scene showed another table than the one that it asked about."""

from fitreel.scenes.film.scene import FilmScene


class Epilogue(FilmScene):
    def announce(self, title: str, kicker: str) -> None:
        if self.brief.heading:
            super().announce(title, kicker)

    def label(self, key: str, **values: object) -> str:
        return super().label("closing_title_early" if key == "title" else key, **values)

    def construct(self) -> None:
        """The film's closing is all that it plays."""
        self.add(self.world.scatter, self.world.dots)
