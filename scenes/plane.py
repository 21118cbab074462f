from fitreel.scenes.film.scene import FilmScene


class Plane(FilmScene):
    def construct(self) -> None:
        raise NotImplementedError
