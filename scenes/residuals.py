from fitreel.scenes.film.scene import FilmScene


class Residuals(FilmScene):
    def construct(self) -> None:
        raise NotImplementedError
