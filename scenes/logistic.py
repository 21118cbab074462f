from fitreel.scenes.film.scene import FilmScene


class Logistic(FilmScene):
    def construct(self) -> None:
        raise NotImplementedError
