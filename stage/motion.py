"""Animations that turn dials. They copy no mobject, so a scene can skip ahead for nothing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from manim import Animation, Mobject, Scene, ValueTracker

from fitreel.core.errors import SceneError
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.part import Part

Ease = Callable[[float], float]
Window = tuple[float, float]  # the share of the `play` in which the motion happens
WHOLE = (0.0, 1.0)


def gently(progress: float) -> float:
    return phase(progress, 0, 1)


def steadily(progress: float) -> float:
    return progress


def dial_on(mobject: Mobject, name: str) -> Dial:
    """An opacity of any mobject: "shown", or "focus_light". One of Manim's gets it when it is first asked for."""
    dial: Dial = vars(mobject).setdefault(name, Dial(1))
    return dial


def pieces(mobjects: Iterable[Mobject]) -> Iterator[Mobject]:
    """The parts among these and in their groups, and Manim's own mobjects whole."""
    for each in mobjects:
        if isinstance(each, Part) or not any(isinstance(member, Part) for member in each.get_family()):
            yield each
        else:
            yield from pieces(each.submobjects)


class Turn(Animation):
    """`timing` is Manim's: `run_time`, and `rate_func`, which takes the place of `ease`."""

    def __init__(
        self,
        goals: Iterable[tuple[Dial, float]],
        ease: Ease = gently,
        during: Window = WHOLE,
        entering: Sequence[Mobject] = (),
        leaving: Sequence[Mobject] = (),
        **timing: Any,
    ) -> None:
        timing.setdefault("rate_func", ease)
        super().__init__(None, introducer=True, **timing)
        self.goals, self.during, self.entering, self.leaving = dict(goals), during, entering, leaving
        self.then: Callable[[], None] = lambda: None  # called whenever its dials have been set

    def _setup_scene(self, scene: Scene) -> None:
        scene.add(*self.entering)
        for each in pieces(self.entering):
            for dial in (dial_on(each, "shown"), dial_on(each, "drawn")):
                dial.value = float(dial not in self.goals)

    def jump(self) -> None:
        """Set its dials at once, without playing it."""
        self.begin()
        self.finish()

    def begin(self) -> None:
        self.starts = [dial.value for dial in self.goals]
        self.interpolate(0)

    def interpolate(self, alpha: float) -> None:
        start, end = self.during
        share = self.rate_func(1.0 if alpha >= end else max((alpha - start) / (end - start), 0.0))
        for (dial, goal), first in zip(self.goals.items(), self.starts, strict=True):
            dial.value = first if first == goal else blend(first, goal, share)
        self.then()

    def update_mobjects(self, dt: float) -> None:
        """A dial has no updaters."""

    def finish(self) -> None:
        self.interpolate(1)

    def clean_up_from_scene(self, scene: Scene) -> None:
        scene.remove(*self.leaving)
        for each in pieces(self.leaving):
            # So that any way of adding it again shows it.
            dial_on(each, "shown").value = dial_on(each, "focus_light").value = 1


def turn(dial: Dial, to: float, ease: Ease = gently, during: Window = WHOLE, **timing: Any) -> Turn:
    if isinstance(dial, ValueTracker):
        raise SceneError("`turn` is for a Dial. For a ValueTracker, play `tracker.animate.set_value(...)`.")
    return Turn([(dial, float(to))], ease, during, **timing)


def _opacities(mobjects: Iterable[Mobject], to: float) -> list[tuple[Dial, float]]:
    return [(dial_on(each, "shown"), to) for each in pieces(mobjects)]


def appear(*parts: Mobject, during: Window = WHOLE, **timing: Any) -> Turn:
    """Fade parts onto the stage."""
    return Turn(_opacities(parts, 1), during=during, entering=parts, **timing)


def draw(*parts: Mobject, during: Window = WHOLE, **timing: Any) -> Turn:
    """Bring parts on in their own way: lines are traced, dots pop up, residuals grow. Manim's mobjects fade in."""
    goals = [(each.drawn if isinstance(each, Part) else dial_on(each, "shown"), 1) for each in pieces(parts)]
    return Turn(goals, during=during, entering=parts, **timing)


def dim(*parts: Mobject, to: float = 0.3, during: Window = WHOLE, **timing: Any) -> Turn:
    return Turn(_opacities(parts, to), during=during, **timing)


def vanish(*parts: Mobject, during: Window = WHOLE, **timing: Any) -> Turn:
    return Turn(_opacities(parts, 0), during=during, leaving=parts, **timing)


class _Focus(Turn):
    def __init__(self, subjects: Sequence[Mobject], others_to: float, **options: Any) -> None:
        super().__init__((), **options)
        self.subjects, self.others_to = (
            {member for each in subjects for member in each.get_family()},
            others_to,
        )

    def _setup_scene(self, scene: Scene) -> None:
        self._aim(scene.mobjects)

    def _aim(self, mobjects: Iterable[Mobject]) -> None:
        for each in mobjects:
            is_lit = not self.subjects or each in self.subjects or getattr(each, "fixed_in_frame", False)
            is_mixed = bool(each.submobjects) and (is_lit or not self.subjects.isdisjoint(each.get_family()))
            if is_mixed or [*pieces([each])] != [each]:
                self.goals[dial_on(each, "focus_light")] = 1.0
                self._aim(each.submobjects)
            else:
                self.goals[dial_on(each, "focus_light")] = 1.0 if is_lit else self.others_to


def focus(*subjects: Mobject, to: float = 0.2, during: Window = WHOLE, **timing: Any) -> Turn:
    """Dim all that is on stage but these. With none, light everything again."""
    return _Focus(subjects, to, during=during, **timing)
