from fitreel.scenes.film.scene import FilmScene


class Landscape(FilmScene):
    def construct(self) -> None:
        raise NotImplementedError
