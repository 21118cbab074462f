"""Reading a scene's picture back, from the marks that are drawn."""

import re
from dataclasses import dataclass

import numpy as np

from fitreel.scenes.film.links import linked
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.faults import drawn_text
from fitreel.stage.engine.play import plan, watch
from fitreel.stage.engine.sight import on_stage
from fitreel.stage.labels import Readout

_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")


def read_number(text):
    """A number as it is written on screen."""
    return float(text.replace("×10", "e").replace(",", "").translate(_LOWERED))


def numbers_in(text):
    return [read_number(each) for each in re.findall(r"−?\d[\d,]*(?:\.\d+)?(?:×10[⁻⁰¹²³⁴-⁹]+)?", text)]


@dataclass
class Moment:
    scene: object  # as it stands at the end: use it for what does not move
    words: str
    marks: dict  # by part, bottom first
    texts: list

    def of(self, kind):
        """The marks of each part of this class."""
        return [marks for part, marks in self.marks.items() if type(part) is kind]

    @property
    def readouts(self):
        return {name.text: value.text for name, value in self.of(Readout)}

    def values(self, plot, points):
        """Data values for scene points, found from the plot's drawn tick labels and frame alone."""
        base = next(mark for mark in self.marks[plot] if mark.points.shape == (1, 2, 2)).points[0]
        across, up = [], []
        for mark in self.marks[plot]:
            if re.fullmatch(r"[+−\d.,×⁻⁰¹²³⁴-⁹]+", getattr(mark, "text", "")):
                middle = mark.place(np.array([mark.outline.width, mark.rise]) / 2)
                below = middle[1] < base[0, 1] - mark.size / 2
                (across if below else up).append((middle[0 if below else 1], read_number(mark.text)))
        x, y = np.moveaxis(np.asarray(points), -1, 0)
        return tuple(
            np.polyval(np.polyfit(*np.transpose(ticks), 1), each) for ticks, each in ((across, x), (up, y))
        )


def moments(scene, dataset, share=1.0, opens=False, closes=False, **brief):
    """The picture this far through each beat, by the key of its sentence."""
    brief = linked(Brief(dataset, size=(320, 180), **brief), opens, closes)
    beats, found = plan(scene, brief).beats, {}

    def look(playing, beat, frame):
        marks = {part: part.marks() for part in on_stage(playing.mobjects)}
        texts = [mark.text for _, mark in drawn_text(playing.mobjects)]
        found[beats[beat].sentence] = Moment(playing, beats[beat].words, marks, texts)

    watch(scene, brief, {index: {round(share * (beat.frames - 1))} for index, beat in enumerate(beats)}, look)
    return found
