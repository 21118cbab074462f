from fitreel.scenes.film.scene import FilmScene


class Batches(FilmScene):
    def construct(self) -> None:
        raise NotImplementedError
