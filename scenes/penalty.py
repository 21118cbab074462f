from fitreel.scenes.film.scene import FilmScene


class Penalty(FilmScene):
    def construct(self) -> None:
        raise NotImplementedError
