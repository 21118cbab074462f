"""Reading a scene's picture back, from the marks that are drawn."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np
from tables import serving

from fitreel.scenes import scene_class
from fitreel.scenes.links import linked
from fitreel.scenes.world.scatter import ModelLine, Ruler
from fitreel.scenes.world.tags import Tag
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.faults import drawn_text
from fitreel.stage.engine.headings import Framing
from fitreel.stage.engine.play import plan, watch
from fitreel.stage.engine.sight import on_stage
from fitreel.stage.marks import Letters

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
    def tags(self):
        """Each tag's text, under the quiet line that stands over it."""
        lines = ([mark.text for mark in marks if isinstance(mark, Letters)] for marks in self.of(Tag))
        return dict(each for each in lines if len(each) == 2)

    def after(self, word):
        """The number in each text such as "cost 1.94" or "m = 0.50"."""
        return [numbers_in(text)[0] for text in self.texts if re.match(f"{word} (= )?[−\\d]", text)]

    @property
    def knobs(self):
        return np.array([*self.after("c"), *self.after("m")])

    def values(self, plot, points):
        """Data values for scene points, found from the plot's drawn tick labels alone."""
        foot, across, up = plot.area.bottom, [], []
        for mark in self.marks[plot]:
            if re.fullmatch(r"[+−\d.,×⁻⁰¹²³⁴-⁹]+", getattr(mark, "text", "")):
                middle = mark.place(np.array([mark.outline.width, mark.rise]) / 2)
                below = middle[1] < foot - mark.size / 2
                (across if below else up).append((middle[0 if below else 1], read_number(mark.text)))
        x, y = np.moveaxis(np.asarray(points), -1, 0)
        return tuple(
            np.polyval(np.polyfit(*np.transpose(ticks), 1), each) for ticks, each in ((across, x), (up, y))
        )

    def on_scatter(self, points):
        """The same for the scatter. As an inset it has no ticks, so its dots are the scale."""
        scene = self.scene
        if scene.world.dots not in self.marks:
            return self.values(scene.world.scatter, points)
        dots = self.marks[scene.world.dots][0].points
        return tuple(
            np.polyval(np.polyfit(dots[:, axis], rows, 1), np.asarray(points)[..., axis])
            for axis, rows in enumerate((scene.x, scene.y))
        )

    @property
    def line(self):
        """The drawn model's slope and intercept, in the data's units."""
        return np.polyfit(*self.on_scatter(self.of(ModelLine)[0][-1].points), 1)


TAUGHT = ("candidates", "road", "radio", "surface", "descent")


def brief_for(scene, dataset, **brief):
    """With its extra beats, and after scenes that have explained every term, unless told otherwise."""
    earlier = TAUGHT[: TAUGHT.index(scene.name)] if scene.name in TAUGHT else TAUGHT
    return Brief(
        serving(scene.name, dataset),
        **{"size": (320, 180), "fps": 4, "extras": ("all",), "earlier": earlier} | brief,
    )


def moments(scene, dataset, share=1.0, opens=False, closes=False, **brief):
    """The picture this far through each beat, by the key of its sentence."""
    brief = linked(brief_for(scene, dataset, **brief), opens, closes)
    beats, found = plan(scene, brief).beats, {}

    def look(playing, beat, frame):
        marks = {part: part.marks() for part in on_stage(playing.mobjects)}
        texts = [mark.text for part, mark in drawn_text(playing.mobjects) if not isinstance(part, Framing)]
        found[beats[beat].sentence] = Moment(playing, beats[beat].words, marks, texts)

    watch(scene, brief, {index: {round(share * (beat.frames - 1))} for index, beat in enumerate(beats)}, look)
    return found


@cache
def ruled(table):
    """Each row's x as a viewer reads it on the ruler that the film lays."""
    moment = moments(scene_class("candidates"), table)["intercept"]
    marks = [
        mark
        for marks in moment.of(Ruler)
        for mark in marks
        if re.fullmatch(r"[−\d.,]+", getattr(mark, "text", ""))
    ]
    places = [mark.place(np.array([mark.outline.width / 2, 0])) for mark in marks]
    readings = [read_number(mark.text) for mark in marks]
    return np.polyval(np.polyfit(moment.on_scatter(places)[0], readings, 1), table.x) if marks else table.x


def cost_of(table, knobs):
    return np.mean((table.y - knobs[0] - knobs[1] * ruled(table)) ** 2)


def gradient_of(table, knobs):
    errors = table.y - knobs[0] - knobs[1] * ruled(table)
    return -2 * np.array([errors.mean(), (errors * ruled(table)).mean()])


def knobs_of(table, line):
    """c and m of a line that is given in the data's units."""
    return np.polyfit(ruled(table), np.polyval(line, table.x), 1)[::-1]


def steps_until_close(x, y, start, rate):
    """A textbook loop: the step from which the cost stays within 1% of the least."""
    design, weights, last_outside = np.column_stack([np.ones_like(x), x]), np.array(start, float), -1
    least = np.mean((y - np.polyval(np.polyfit(x, y, 1), x)) ** 2)
    for step in range(9000):
        errors = design @ weights - y
        last_outside = step if errors @ errors > 1.01 * least * len(y) else last_outside
        weights -= rate * 2 * design.T @ errors / len(y)
    return last_outside + 1
