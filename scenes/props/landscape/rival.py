"""Close looks at a start: plain descent at too large a rate, and how an adaptive rule sizes and steers its steps."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.run import Run
from fitreel.core.studies.landscape import first_overshoot, runs_away, swings_of
from fitreel.core.typed import Typed
from fitreel.scenes.film.scene import FilmScene
from fitreel.scenes.props.landscape.roller import Roller
from fitreel.scenes.props.landscape.signs import Signs
from fitreel.scenes.props.landscape.terrain import Terrain
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import DOWN, GAP, PX
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial, now
from fitreel.stage.markers import Arrow
from fitreel.stage.marks import Discs, Mark, Stroke
from fitreel.stage.motion import Turn, appear, draw, steadily, turn, vanish
from fitreel.stage.numbers import any_float, number
from fitreel.stage.part import Part

Framing = Callable[..., list[Turn]]  # turns that bring some weights into close view
_MOST_PUSHES = 8
_STEEPEST, _STEPPED = 300, 130  # pixels, of the longer arrow before the division and after it


class Leaps(Part):
    """A run's steps as arcs through the air, since it feels nothing of the ground between them."""

    def __init__(self, roller: Roller) -> None:
        super().__init__()
        self.roller = roller

    def _way(self, steps: Floats) -> Floats:
        roller = self.roller
        landings = roller.terrain.place(
            roller.route[np.minimum(np.arange(int(steps.max()) + 2), roller.last)]
        )
        rows, shares = steps.astype(int), steps % 1
        moves = landings[rows + 1] - landings[rows]
        lifts = pairs(0, np.hypot(*moves.T) * shares * (1 - shares))
        way: Floats = landings[rows] + shares[:, None] * moves + lifts
        return way

    def place(self) -> Floats:
        return self._way(np.array([self.roller.step()]))[0]

    def compose(self) -> Iterable[Mark]:
        step, ink, slim = self.roller.step(), self.roller.color, self.roller.terrain.slimming()
        yield Stroke(
            self._way(np.linspace(0, step, 2 + int(30 * step))), ink, 4 * slim, (10 * slim, 10 * slim)
        )
        yield Discs(self._way(np.arange(int(step) + 1.0)), ink, 8 * slim)


def try_a_large_rate(
    scene: FilmScene, signs: Signs, run: Run[Typed], plain: Roller, leaving: Sequence[Part], frame: Framing
) -> None:
    roller = Roller(signs.terrain, run, Dial(), plain.color)
    says, last = (
        ("leap_away", roller.last)
        if runs_away(run)
        else ("leap_climbs", first_overshoot(run, run.steps) or 1)
    )
    leaps = Leaps(roller)
    roller.ball.at = leaps.place
    setting, extent = signs.setting(roller), signs.terrain.landscape.extent
    cost = signs.tag(
        lambda: signs.cost_text(run.costs[round(roller.step())]),
        leaps.place,
        scene.theme.error,
        DOWN,
        note=lambda: scene.label("off_the_map") * (not extent.holds(run.weights[round(roller.step())])),
    )
    with scene.beat("leap", says=says, rate=number(run.learning_rate or 0), hold=1):
        scene.remove(plain.ball)
        scene.add(leaps, roller.ball)
        scene.play(
            vanish(*leaving, during=(0, 0.5)),
            *frame(roller.track[:1], roller.route[: last + 1]),
            run_time=1.2,
        )
        scene.play(appear(*setting, cost), run_time=0.5)
        scene.cue(3)
        scene.play(turn(roller.step, last, steadily), run_time=4)
        scene.play(draw(*roller.onward * (last >= roller.last)), run_time=0.4)


def pushes_of(roller: Roller, last: int, color: Color) -> list[Arrow]:
    """Downhill at the end of each swing, to one scale. They point at the path from outside, so as not to hide it."""
    terrain, rows = roller.terrain, swings_of(roller.run, last)[:_MOST_PUSHES]
    slopes = roller.run.gradients[rows]
    shares = slopes / np.hypot(*slopes.T).max(initial=1e-300)
    nudge = 1e-3 * np.ptp(terrain.landscape.ranges, axis=1).min()

    def uphill(at: Floats, share: Floats, reach: float) -> Floats:
        way = _level_way(terrain, at, share * nudge)
        pixels = GAP / 3 + reach * np.hypot(*share) * _STEEPEST * PX
        return terrain.place(at) + way * pixels / now(terrain.zoom)

    return [
        Arrow(partial(uphill, at, share, 1), partial(uphill, at, share, 0), color, 2)
        for at, share in zip(roller.route[rows], shares, strict=True)
    ]


def _level_way(terrain: Terrain, start: Floats, nudge: Floats) -> Floats:
    """A direction on screen that ignores the height, so that arrows have one scale."""
    ends = terrain.orbit.view().project(terrain.orbit.on_floor(np.array([start, start + nudge])), 0.0)
    way: Floats = (ends[1] - ends[0]) / (np.hypot(*(ends[1] - ends[0])) or 1)
    return way


def divide_by_steepness(
    scene: FilmScene, signs: Signs, roller: Roller, leaving: Sequence[Part], closer: Sequence[Turn]
) -> list[Part]:
    """An arrow along each knob shows its steepness, and then its first step. Returns what it leaves on stage."""
    run, terrain, divided = roller.run, signs.terrain, Dial()
    start, slopes = run.weights[0], run.gradients[0]
    sizes = np.abs([slopes, run.weights[min(run.steps, 1)] - start])
    lengths = sizes / sizes.max(axis=1, keepdims=True).clip(1e-300) * [[_STEEPEST], [_STEPPED]]
    nudges = np.diag(np.where(slopes > 0, -1e-3, 1e-3) * np.ptp(terrain.landscape.ranges, axis=1))

    def way(knob: int) -> Floats:
        return _level_way(terrain, start, nudges[knob])

    def tip(knob: int) -> Floats:
        pixels = np.interp(divided(), (0, 1), lengths[:, knob])
        return terrain.place(start) + way(knob) * pixels * PX / now(terrain.zoom)

    def tags(is_divided: bool) -> list[Tag]:
        made: list[Tag] = []
        for knob, name in enumerate("xy"):
            steepness, move = map(any_float, sizes[:, knob])
            note = scene.label("knob", knob=name, steepness=steepness)
            words = (scene.label("moves", length=move), note) if is_divided else (note, "")
            at, side = partial(tip, knob), np.sign(way(knob))
            made.append(signs.tag(words[0], at, None, side, note=words[1], gap=GAP, clear_of=[*made]))
        return made

    arrows = [Arrow(partial(terrain.place, start), partial(tip, knob), roller.color, 3) for knob in (0, 1)]
    setting, before, after = signs.setting(roller), tags(False), tags(True)
    with scene.beat("divide", method=scene.method_name(run), hold=1):
        arriving = [roller.ball] * (roller.ball not in scene.parts)
        scene.play(vanish(*leaving, during=(0, 0.5)), appear(*arriving), *closer, run_time=1.2)
        scene.play(draw(*arrows), appear(*setting, *before), run_time=0.8)
        scene.wait(1.5)
        scene.play(turn(divided, 1), vanish(*before, during=(0.8, 1)), run_time=2)
        scene.play(appear(*after), run_time=0.4)
        scene.wait(2)
    return [*arrows, *setting, *after]
