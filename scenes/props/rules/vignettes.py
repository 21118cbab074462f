"""Small pictures of other ways to learn. Each plays a real computation as its `played` dial turns."""

from collections.abc import Iterable, Sequence

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import between_steps
from fitreel.core.studies.rules import Maze, nearest_centre
from fitreel.stage.frame.geometry import head_of, heading, rounded, segments
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.live import Dial, Live, now, phase, stagger
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.plot import Plot
from fitreel.stage.text import write

_STAR = heading(np.pi / 2 + np.arange(10) * np.pi / 5) * np.tile([1, 0.45], 5)[:, None]
_CIRCLE = heading(np.linspace(0, 2 * np.pi, 72))
_CROSS = np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]])


def _square_in(region: Region) -> Region:
    side = min(region.width, region.height)
    return Region.around(region.center, side, side)


class Groups(Part):
    """Points in a unit square, each tied to the nearest of the centres that k-means moves."""

    def __init__(self, region: Live[Region], points: Floats, rounds: Floats) -> None:
        super().__init__()
        self.region, self.spots, self.rounds, self.played = region, points, rounds, Dial()

    def compose(self) -> Iterable[Mark]:
        colors, room, played = theme(), now(self.region), self.played()
        centres = between_steps(self.rounds, phase(played, 0.15, 0.9) * (len(self.rounds) - 1))
        groups, tied = nearest_centre(self.spots, centres), phase(played, 0, 0.15)
        dots, hubs = (room.at(0, 0) + each * (room.width, room.height) for each in (self.spots, centres))
        if settled := phase(played, 0.85, 1):
            reach = np.hypot(*(self.spots - centres[groups]).T).max() * 1.2 * settled
            rims = hubs[:, None] + reach * _CIRCLE * (room.width, room.height)
            yield Fill(rims, colors.model, opacity=0.08)
            yield Stroke(rims, colors.model, 2, opacity=0.5 * settled)
        yield Stroke(segments(dots, hubs[groups]), colors.model, 2, opacity=0.5 * tied)
        yield Discs(dots, colors.data, 9 * stagger(self.drawn(), len(dots)), edge=colors.panel)
        yield Discs(hubs, colors.model, 14 * tied, edge=colors.panel)


class MazeWalks(Part):
    """A maze with a star at its goal. `played` counts the walks shown; each has a line of text."""

    def __init__(
        self, region: Live[Region], maze: Maze, walks: Sequence[Floats], texts: Sequence[str]
    ) -> None:
        super().__init__()
        self.region, self.maze, self.walks, self.texts, self.played = region, maze, walks, texts, Dial()

    def compose(self) -> Iterable[Mark]:
        colors, maze = theme(), self.maze
        board, strip = now(self.region).cut_bottom(em("body"))
        board = _square_in(board)
        side = board.width / maze.size
        corner = board.at(0, 0) + side / 2
        tiles = {
            cell: rounded(Region.around(corner + np.multiply(cell, side), side, side).inset(3 * PX), 10)
            for cell in np.ndindex(maze.size, maze.size)
        }
        yield Fill(np.array([tiles[cell] for cell in tiles if cell not in maze.walls]), colors.background)
        yield Fill(
            np.array([tiles[cell] for cell in sorted(maze.walls)]), mix(colors.grid, colors.quiet, 0.35)
        )
        yield Fill(corner + side * (maze.goal + 0.42 * _STAR), colors.best)

        index = max(int(np.ceil(self.played())) - 1, 0)
        walk = self.walks[index]
        # A slight drift keeps a way that is walked twice from hiding itself.
        revisits = len(walk) > len(np.unique(walk, axis=0))
        drift = (
            revisits
            * 0.24
            * heading(2.4 * np.arange(len(walk)))
            * np.sin(np.linspace(0, np.pi, len(walk)))[:, None] ** 2
        )
        path = head_of(corner + side * (walk + drift), self.played() - index)
        yield Stroke(path, colors.model, 3 if revisits else 6, opacity=0.75)
        yield Discs(path[-1], colors.model, 15, edge=colors.background)
        yield write(self.texts[index], strip.center, colors.model, "body", within=strip)


class TwoKinds(Part):
    """Dots and crosses on a plot."""

    layer = Depth.DOTS

    def __init__(self, plot: Plot, points: Floats, is_dot: np.ndarray) -> None:
        super().__init__()
        self.plot, self.spots, self.is_dot = plot, points, is_dot

    def compose(self) -> Iterable[Mark]:
        colors, places = theme(), self.plot.point(*self.spots.T)
        yield Discs(places[self.is_dot], colors.data, 11 * self.drawn(), edge=colors.panel)
        yield Stroke(places[~self.is_dot, None, None] + _CROSS * 9 * PX * self.drawn(), colors.data, 4)


class Probe(Part):
    """A new case that glides over a plot, under a tag at the top with the model's answer for it."""

    layer = Depth.TEXT

    def __init__(self, plot: Plot, case: Live[Floats], answer: Live[str]) -> None:
        super().__init__()
        self.plot, self.case, self.answer = plot, case, answer

    def compose(self) -> Iterable[Mark]:
        colors, area, at = theme(), self.plot.area, self.plot.point(*now(self.case))
        height = 1.3 * em("value")
        tag = Region.around((at[0], area.top - height / 2), 2.5 * height, height)
        yield Stroke(np.array([(at[0], area.bottom), tag.center]), colors.model, 3, (9, 11))
        yield Discs(at, colors.model, 14, edge=colors.panel)
        yield Fill(np.vstack([tag.at(0.42, 0), tag.at(0.58, 0), tag.at(0.5, -0.2)]), colors.model)
        yield Fill(rounded(tag, 14), colors.model)
        yield write(
            now(self.answer), tag.center, colors.background, "value", bold=True, within=tag.inset(GAP / 3)
        )
