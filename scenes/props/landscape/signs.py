"""The words and numbers that stand on the terrain."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.core.studies.landscape import Outing
from fitreel.core.studies.shared.ground import ending_of
from fitreel.scenes.props.landscape.legend import dots_text, rate_text
from fitreel.scenes.props.landscape.roller import Roller
from fitreel.scenes.props.landscape.terrain import Axes, GroundLines, Terrain
from fitreel.scenes.world.tags import Tag
from fitreel.stage.engine.lesson_scene import LessonScene
from fitreel.stage.frame.geometry import STILL
from fitreel.stage.frame.layout import GAP, LEFT, RIGHT, UP, Region
from fitreel.stage.frame.look import Size, em
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Derived, Live, now
from fitreel.stage.marks import Mark, Stroke
from fitreel.stage.numbers import any_float, count, number, power_of
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.text import width_of

_MARGINS = 1.8 * GAP, 2.5 * GAP  # without a plate, and with one
_LEADER = 4 * GAP
_SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)], dtype=float)


class Sign(NamedTuple):
    tag: Tag
    line: Sketch


def _half_size(text: str, note: str, size: Size) -> Floats:
    width = max(width_of(text, size, bold=True), width_of(note, "body"))
    return np.array([width, (0.8 + 1.2 * bool(note)) * em(size)]) / 2


@dataclass
class Signs:
    scene: LessonScene
    outing: Outing
    terrain: Terrain
    axes: Axes

    def cost_text(self, cost: float) -> str:
        return f"{self.scene.label('cost')} {any_float(cost if abs(cost) > self.outing.negligible else 0)}"

    def point_text(self, weights: Floats) -> str:
        """To a hundredth of the ground's width, or finer."""
        places = 2 - power_of(float(np.ptp(self.terrain.landscape.ranges, axis=1).min()))
        rounded = (round(each, places) for each in weights.tolist())
        across, up = (number(each, 12 if abs(each) < 10.0 ** (12 - places) else 3) for each in rounded)
        return self.scene.label("point", across=across, up=up)

    def _room(self) -> Region:
        return self.terrain.orbit.region if self.scene.view.matrix is STILL else self.scene.layout.stage

    def tag(
        self,
        text: Live[str],
        at: Callable[[], Floats],
        color: Color | None = None,
        toward: Live[ArrayLike] = UP,
        **style: Any,
    ) -> Tag:
        view, plate = self.scene.view, style.get("plate", True)

        def room() -> Region:
            return self._room().inset(plate * 0.8 * GAP)

        style = {"size": "large", "gap": _MARGINS[plate], "plate": plate, **style}
        return self.axes.give_way_to(Tag(text, lambda: view.seen(at()), room, color, toward, **style))

    def beside(
        self,
        text: Live[str],
        weights: Floats,
        paths: Sequence[Roller],
        color: Color | None = None,
        **style: Any,
    ) -> Tag:
        """At these weights, on a side that leaves the paths and the ticks clear, and is no nearer to another ball."""
        note, terrain, seen = style.get("note", ""), self.terrain, self.scene.view.seen
        arrows = [arrow for each in paths for arrow in each.onward]
        half = _half_size(now(text), note, style.get("size", "large"))

        def side() -> Floats:
            middles = seen(terrain.place(weights)) + _SIDES * (half + style.get("gap", _MARGINS[True]))

            def gaps(points: ArrayLike) -> Floats:
                apart = np.abs(middles[:, None] - seen(np.reshape(points, (-1, 2)))) - half
                return np.hypot(*apart.clip(0).T).min(axis=0, initial=np.inf)

            tips = [now(arrow.end) for arrow in arrows]
            clear = np.minimum(gaps(np.vstack([*tips, *(each.points() for each in paths)])), 1.5 * GAP) * 2
            clear += np.minimum(gaps([box.corners for box in self.axes.labels()]), GAP) * 3
            for other in style.get("clear_of", ()):
                box = other.box().inset(-1.5 * GAP)
                clear -= 3 * box.inset(*-half).holds(middles)
            misleads = gaps([each.points()[-1] for each in paths]) < 0.99 * gaps(terrain.place(weights))
            misleads &= style.get("gap") != _LEADER  # its line says which ball is meant
            fits = self._room().inset(*half).holds(middles)
            return _SIDES[(clear - misleads - 2 * ~fits - _SIDES.all(axis=1) * GAP / 4).argmax()]

        return self.tag(text, partial(terrain.place, weights), color, Derived(side), **style)

    def pointing(self, text: str, weights: Floats, *paths: Any, **style: Any) -> Sign:
        """The same from further off, with a line to the spot."""
        tag = self.beside(text, weights, *paths, **style, gap=_LEADER)

        def marks() -> list[Mark]:
            at = self.scene.view.seen(self.terrain.place(weights))
            return [Stroke(np.array([at, tag.box().nearest(at)]), tag.ink or self.scene.theme.text, 2.5)]

        line = Sketch(marks, Depth.LINE)
        line.fixed_in_frame = True
        return Sign(tag, line)

    def setting(self, roller: Roller) -> list[Tag]:
        """Its rule and rate, in a corner, while a close view leaves no room for the key. A GIF keeps the key."""
        room, name = self.scene.layout.stage.inset(GAP), self.scene.method_name(roller.run)
        rate = rate_text(self.scene, roller.run)
        tag = Tag(rate, room.at(0, 1), room, roller.color, (1, -1), "large", note=name, gap=0, plate=True)
        return [tag] * (not self.scene.brief.compact)

    def readout(self, roller: Roller, counts: bool) -> Tag:
        """The cost rides with a ball, on the side where it covers least of its way so far."""

        def text() -> str:
            return self.cost_text(roller.run.costs[roller.row()])

        def note() -> str:
            return self.scene.label("step_number", step=count(roller.row())) * counts

        half = _half_size(text(), note(), "large")

        def side() -> Floats:
            points = roller.points()[::3]
            middles = points + (_SIDES * (half + _MARGINS[False]))[:, None]

            def covers(spots: Floats) -> np.ndarray:
                return (np.abs(middles[:, :, None] - spots) < half + GAP).all(axis=-1)

            covered = np.tril(covers(points)).sum(axis=(1, 2)) + 20 * covers(points[:1]).sum(axis=(1, 2))
            covered += 20 * (~self.terrain.orbit.region.inset(*half).holds(middles)).sum(axis=1)
            return _SIDES[covered.argmin()]

        return self.tag(text, roller.place, None, Derived(side), note=note, plate=False)

    def racing(self, first: Roller, second: Roller) -> list[Tag]:
        """Each ball's name, on opposite sides. The first has the count of steps."""
        scene = self.scene

        def steps() -> str:
            return scene.label("step_number", step=count(round(first.step())))

        own = self.tag(scene.method_name(first.run), first.place, first.color, RIGHT, note=steps, plate=False)
        return [
            own,
            self.tag(
                scene.method_name(second.run), second.place, second.color, LEFT, plate=False, clear_of=[own]
            ),
        ]

    def curve(
        self, middle: Floats, way: Floats, name: str, color: Color, toward: Floats
    ) -> tuple[GroundLines, Tag]:
        """The ground both ways from a level point until it turns, named at the tip that is further toward one side."""
        landscape, arms = self.terrain.landscape, []
        for side in (1, -1):
            arm = middle + np.outer(side * np.linspace(0, 0.48 * landscape.extent.height, 60), way)
            ways = np.sign(np.diff(landscape.cost(arm)))
            goes_on = (ways == ways[0]) & landscape.extent.holds(arm[1:])
            arms.append(arm[: np.logical_and.accumulate(goes_on).sum() + 1])

        def tip() -> Floats:
            tips = self.terrain.place([arm[-1] for arm in arms])
            return tips[(tips @ toward).argmax()]

        return GroundLines(self.terrain, arms, color, 8), self.tag(name, tip, color, toward, gap=1.2 * GAP)

    def outcome(self, roller: Roller, paths: Sequence[Roller], note: str = "", **style: Any) -> Sign:
        """Its last cost, or else what became of it; and where, if no other end needs telling apart."""
        ending, scene, outing = ending_of(roller.run), self.scene, self.outing
        is_named = outing.kind == "one" and bool(note)
        has_cost = ending == "valley" or (is_named and ending == "out_of_steps")
        text = self.cost_text(roller.run.costs[-1]) if has_cost else scene.label(ending)
        is_only = outing.kind == "one" or (len(paths) > 1 and outing.verdict == "together")
        if ending not in ("endless", "blown_up") and (is_only or not roller.stays) and not is_named:
            note = self.point_text(roller.run.weights[-1])
        ink = roller.color if is_named else scene.theme.text
        return self.pointing(text, roller.last_seen, paths, ink, note=note, **style)

    def outcomes(self, rollers: Sequence[Roller]) -> list[Sign]:
        """Of both rivals; or of the deepest valley, of the highest, and of one run for each other ending."""
        outing, signs = self.outing, list[Sign]()
        valleys = outing.valleys[:1] + outing.valleys[1:][-1:] * (outing.verdict != "tied")
        lost = {ending_of(run): run for run in outing.runs[::-1] if ending_of(run) != "valley"}
        for roller in rollers:
            if outing.kind == "one":
                note = self.scene.method_name(roller.run) * (len(rollers) > 1)
            elif roller.run in (*valleys, *lost.values()):
                is_deepest = outing.verdict == "apart" and roller.run is valleys[0]
                note = self.scene.label("deepest", valleys=count(len(outing.valleys))) * is_deepest
            else:
                continue
            size = "body" if outing.is_a_duel else "large"
            signs.append(
                self.outcome(roller, rollers, note, size=size, clear_of=[each.tag for each in signs])
            )
        return signs

    def balls(self, rollers: Sequence[Roller]) -> list[Tag]:
        """Each one's name, where it stands. The key has the rest."""
        tags: list[Tag] = []
        for each in rollers:
            name, at = self.scene.method_name(each.run), each.last_seen
            tags.append(
                self.beside(
                    name, at, rollers, each.color, size="body", plate=False, gap=1.4 * GAP, clear_of=[*tags]
                )
            )
        return tags

    def stretch(self, roller: Roller, first: int, last: int, climbs: bool) -> list[Part]:
        """How the cost changed over these steps of a path. A climb is traced and named."""
        colors, note = self.scene.theme, self.scene.label("overshoot") * climbs
        ink = colors.error if climbs else colors.text
        costs, route = roller.run.costs, roller.route
        way = np.array([between_steps(route, step) for step in np.linspace(first, last, 240)])
        change = f"{self.cost_text(costs[first])} → {any_float(costs[last])}"
        line = GroundLines(self.terrain, [way], ink, 4)
        return [*[line] * climbs, *self.pointing(change, route[last], [roller], ink, note=note)]

    def dots(self, roller: Roller, readout: Tag) -> Sign:
        """What they mean, at the one that is nearest to the middle of the path."""
        dots = roller.route[:: self.outing.stride]
        at = dots[np.abs(dots - roller.track[len(roller.track) // 2]).max(axis=1).argmin()]
        return self.pointing(
            dots_text(self.scene, self.outing), at, [roller], size="body", clear_of=[readout]
        )

    def names(self, rollers: Sequence[Roller], clear_of: Sequence[Tag]) -> list[Tag]:
        """Each runner's, where its path is furthest from the others. In a crowd, only if it leaves them."""
        tags, ground = [*clear_of], self.terrain.landscape.ground
        for roller in rollers:
            others = np.vstack([ground(each.track) for each in rollers if each is not roller])
            apart = np.abs(ground(roller.track)[:, None] - others).max(axis=2).min(axis=1)
            if len(rollers) > 3 and apart.max() < 0.1:
                continue
            middling = np.sin(np.linspace(0.1, np.pi - 0.1, len(apart)))
            at, name = roller.track[((apart + 0.01) * middling).argmax()], self.scene.method_name(roller.run)
            tags.append(
                self.beside(
                    name, at, rollers, roller.color, size="body", gap=GAP / 2, plate=False, clear_of=[*tags]
                )
            )
        return tags[len(clear_of) :]
