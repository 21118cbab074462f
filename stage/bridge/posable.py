"""A VMobject that is drawn from marks.

Manim moves a mobject by changing its points. Here those are the outline of the marks' bounds, and a change to
them is kept as an affine map, the *pose*, through which the marks are drawn. So the marks still follow dials.
"""

import copy
from bisect import bisect
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count
from typing import Any, Self

import numpy as np
from manim import (
    Animation,
    Create,
    ManimColor,
    Mobject,
    Uncreate,
    VMobject,
    Write,
    override_animation,
    straight_path,
)

from fitreel.core.dataset import Floats
from fitreel.core.errors import SceneError
from fitreel.stage.bridge.restyling import Coat, bounds_of, morphed, partly_drawn
from fitreel.stage.frame.geometry import STILL, Matrix, in_space, map_between, mapped
from fitreel.stage.frame.layout import PX
from fitreel.stage.frame.look import theme
from fitreel.stage.live import Derived, Dial, blend
from fitreel.stage.marks import Mark, Rules, Stroke

Marks = tuple[Mark, ...]

MANIM_WIDTH = 0.01 / PX  # pixels for each unit of Manim's stroke width
_PLAIN = (Coat(), Coat())
_moments = count()


class Carrier(Dial):
    """A plot reads this wherever it places a value, so a part that has read it stands on that plot."""

    def __init__(self, part: "Posable") -> None:
        super().__init__()
        self.part = part
        # What the plot has been moved by without its riders, as a group's member, from each moment on.
        self.moments, self.leads = [-1], [STILL]


class _Outline(np.ndarray):
    """Points that tell their part when they are written to, as some animations do."""

    part: "Posable | None" = None

    def __setitem__(self, where: Any, values: Any) -> None:
        super().__setitem__(where, values)
        if self.part is not None:
            self.part.points = self


class Posable(VMobject):
    """Its own names are mangled, to leave the plain ones to every kind of part."""

    # Plain attributes, where a VMobject has properties that would recolour it: a part may keep its own ink in them.
    color: Any = None
    fill_color: Any = None
    stroke_color: Any = None

    def __init__(self, compose: Callable[[], Iterable[Mark]], z_index: float) -> None:
        self.__coats = _PLAIN  # of fills, and of strokes
        super().__init__(z_index=z_index)
        self.shown = Dial(1)  # its opacity
        self.drawn = Dial(1)  # how far it has been traced, grown or written
        self.marks = Derived(lambda: tuple(compose()))
        self.__coats, self.__born = _PLAIN, next(_moments)
        self.__own: Matrix | None = None  # its pose on the plot that it rides
        self.__held: Matrix | None = None  # a copy rides nothing, and keeps what carried its original
        self.__carrying, self.riders_dial = STILL, Carrier(self)
        self.__is_partial = False  # one of Manim's animations has left it so
        self.__originals: tuple[Posable, ...] = ()
        self.__showed: tuple[Derived[Marks], Matrix | None] = (
            self.marks,
            self.__held,
        )  # by a copy's original, when the copy was made
        self.__posed: tuple[Marks, object, Marks] | None = None

    # What is drawn.

    @property
    def group_opacity(self) -> float:
        return min(max(self.__coats[0].opacity, self.__coats[1].opacity), 1) * self.shown.value

    def posed_marks(self) -> Marks:
        """The marks as Manim's methods have left them. It is the same tuple for as long as they are the same."""
        pose, (fill, stroke) = self.pose_matrix(), self.__coats
        marks, share = self.marks.value, 1.0 if self.drawn in self.marks.read else self.drawn.value
        if pose is STILL and self.__coats is _PLAIN and share >= 1:
            return marks
        is_plain = fill == stroke and not (fill.color_share or fill.width_share)
        state = share, pose.tobytes(), is_plain or self.__coats
        if self.__posed is None or self.__posed[0] is not marks or self.__posed[1] != state:
            posed = marks if share >= 1 else tuple(partly_drawn(marks, share))
            if not is_plain:
                whole = max(fill.opacity, stroke.opacity)
                posed = tuple(
                    self.__coats[isinstance(mark, Stroke | Rules)].over(mark, whole) for mark in posed
                )
            if pose is not STILL:
                posed = tuple(mark.moved(pose) for mark in posed)
            self.__posed = marks, state, posed
        return self.__posed[2]

    # The pose.

    def __riding(self) -> tuple[Matrix, Matrix]:
        """What carries it, and its own pose within that."""
        carried, own = STILL if self.__held is None else self.__held, STILL
        self.marks()
        for dial in self.marks.read:
            if isinstance(dial, Carrier) and dial.part is not self:
                carried, own = dial.part.__carrying, dial.leads[bisect(dial.moments, self.__born) - 1]
                break
        return carried, own if self.__own is None else self.__own

    def pose_matrix(self) -> Matrix:
        carried, own = self.__riding()
        return own if carried is STILL else _tidied(carried @ own)

    def __set_pose(self, pose: Matrix) -> None:
        self.__own = _tidied(np.linalg.pinv(self.__riding()[0]) @ pose)
        lead = _tidied(np.linalg.pinv(self.__carrying) @ self.pose_matrix())
        if not np.array_equal(lead, self.riders_dial.leads[-1]):
            self.riders_dial.moments.append(next(_moments))
            self.riders_dial.leads.append(lead)

    def __unposed_outline(self) -> Floats:
        corners = bounds_of(self.marks()).corners
        return np.linspace(corners, np.roll(corners, -1, axis=0), 4, axis=1).reshape(-1, 2)

    @property
    def points(self) -> Floats:
        outline = in_space(mapped(self.__unposed_outline(), self.pose_matrix())).view(_Outline)
        outline.part = self
        return outline

    @points.setter
    def points(self, points: Floats) -> None:
        unposed = self.__unposed_outline()
        wanted = np.array(points)[:, :2]
        pose = map_between(unposed, wanted) if wanted.shape == unposed.shape else None
        if pose is None or not np.allclose(mapped(unposed, pose), wanted, atol=1e-6):
            raise self.__cannot(
                "be bent or given other `points`. It can be moved, turned and stretched",
                "Turn a dial that it reads",
            )
        self.__set_pose(pose)

    def __cannot(self, what: str, remedy: str) -> SceneError:
        return SceneError(f"A {type(self).__name__} is one of fitreel's parts, and cannot {what}. {remedy}.")

    def __moving_riders(self, move: Callable[[], object]) -> Self:
        """A plot that is moved by itself takes along what stands on it. In a group, each member is moved once."""
        before, moments = self.pose_matrix(), len(self.riders_dial.moments)
        move()
        del self.riders_dial.moments[moments:], self.riders_dial.leads[moments:]
        self.__carrying = _tidied(self.pose_matrix() @ np.linalg.pinv(before) @ self.__carrying)
        return self

    def shift(self, *vectors: Any) -> Self:
        total = np.sum(
            [np.pad(np.asarray(each, dtype=float), (0, 3 - len(each))) for each in vectors], axis=0
        )
        return self.__moving_riders(lambda: VMobject.shift(self, total))

    def apply_points_function_about_point(self, *how: Any, **about: Any) -> Self:
        return self.__moving_riders(lambda: VMobject.apply_points_function_about_point(self, *how, **about))

    def reset_points(self) -> Self:
        return self

    def get_num_points(self) -> int:
        return 16

    def get_family(self, recurse: bool = True) -> list[Mobject]:
        return super().get_family(recurse) if self.submobjects else [self]  # asked for at every turn

    def has_points(self) -> bool:
        return True

    # As a path.

    def __line(self) -> Floats:
        strokes = [mark for mark in self.posed_marks() if isinstance(mark, Stroke) and mark.points.size]
        if not strokes:
            raise self.__cannot("be followed, as it has no line", "Use get_center(), or a Curve or a Trail")
        return in_space(strokes[-1].lines[-1])

    def point_from_proportion(self, alpha: float) -> Floats:
        line = self.__line()
        travelled = np.append(0, np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1)))
        return np.array([np.interp(alpha * travelled[-1], travelled, values) for values in line.T])

    def get_start(self) -> Floats:
        return self.__line()[0]

    def get_end(self) -> Floats:
        return self.__line()[-1]

    def pointwise_become_partial(self, vmobject: VMobject, a: float, b: float) -> Self:
        if a > 0:
            raise self.__cannot("be drawn from the middle", "Use Create, Indicate or Circumscribe")
        self.drawn.value, self.__is_partial = min(b, 1), b < 1
        return self

    @override_animation(Write)
    def written(self, **options: Any) -> Animation:
        """Its letters have no strokes to trace, so Manim's own would show nothing for half of its time."""
        timing = {name: options[name] for name in options.keys() & {"run_time", "rate_func"}}
        return (Uncreate if options.get("reverse") else Create)(self, **timing)

    # Colours.

    def init_colors(self, propagate_colors: bool = True) -> Self:
        return self

    def __recoat(self, which: int, color: Any, opacity: float | None, width: float | None = None) -> None:
        coat = self.__coats[which]
        if color is not None:
            first = ManimColor.parse(color[0] if isinstance(color, list) else color)
            coat = replace(coat, color=first.to_hex(), color_share=1.0)
        coat = coat if opacity is None else replace(coat, opacity=float(opacity))
        coat = coat if width is None else replace(coat, width=width * MANIM_WIDTH, width_share=1.0)
        self.__coats = (self.__coats[0], coat) if which else (coat, self.__coats[1])

    def set_fill(self, color: Any = None, opacity: float | None = None, family: bool = True) -> Self:
        for each in self.submobjects if family else ():
            each.set_fill(color, opacity)
        self.__recoat(0, color, opacity)
        return self

    def set_stroke(
        self,
        color: Any = None,
        width: float | None = None,
        opacity: float | None = None,
        background: bool = False,
        family: bool = True,
    ) -> Self:
        for each in self.submobjects if family else ():
            each.set_stroke(color, width, opacity, background)
        if not background:
            self.__recoat(1, color, opacity, width)
        return self

    def __rgbas(self, which: int) -> Floats:
        colors = (vars(mark).get("color") for mark in reversed(self.posed_marks()))
        color = ManimColor(next(filter(None, colors), theme().text))
        return np.array([[*color.to_rgb(), self.__coats[which].opacity]])

    def get_fill_rgbas(self) -> Floats:
        return self.__rgbas(0)

    def get_stroke_rgbas(self, background: bool = False) -> Floats:
        return np.zeros((1, 4)) if background else self.__rgbas(1)

    def match_style(self, vmobject: VMobject, family: bool = True) -> Self:
        if not isinstance(vmobject, Posable):
            return super().match_style(vmobject, family)
        self.__coats = vmobject.__coats
        return self

    # Copies, and the way from one to another.

    def __deepcopy__(self, known: dict[int, Any]) -> Self:
        """A copy stands still: it keeps the marks of this moment."""
        known[id(self)] = twin = copy.copy(self)
        marks = self.marks()
        twin.__held, twin.__own = self.__riding()
        twin.__showed, twin.__originals = (self.marks, self.__held), (*self.__originals, self)
        twin.marks, twin.shown, twin.drawn = Derived(lambda: marks), Dial(self.shown.value), Dial(1)
        twin.riders_dial, twin.updaters = Carrier(twin), list(self.updaters)
        twin.submobjects = copy.deepcopy(self.submobjects, known)
        return twin

    def align_points(self, vmobject: Mobject) -> Self:
        self.__check_alike(vmobject)
        return self

    def __check_alike(self, *others: Mobject) -> None:
        if not all(isinstance(each, Posable) for each in others):
            raise mixed_transform()

    def interpolate_color(self, mobject1: Mobject, mobject2: Mobject, alpha: float) -> Self:
        """What `become` ends with."""
        self.__check_alike(mobject2)
        assert isinstance(mobject2, Posable)
        if self not in mobject2.__originals:
            self.marks, self.__held = mobject2.marks, mobject2.__held
        self.__carrying, self.__coats = mobject2.__carrying, mobject2.__coats
        self.__set_pose(mobject2.pose_matrix())
        return self

    def interpolate(
        self, mobject1: Mobject, mobject2: Mobject, alpha: float, path_func: Callable[..., Any] | None = None
    ) -> Self:
        self.__check_alike(mobject1, mobject2)
        assert isinstance(mobject1, Posable) and isinstance(mobject2, Posable)
        if self in mobject2.__originals:
            self.__glide(mobject1, mobject2, alpha, path_func or straight_path())
        else:
            self.__morph(mobject1, mobject2, alpha, path_func or straight_path())
        return self

    def __glide(self, start: "Posable", end: "Posable", share: float, path: Callable[..., Any]) -> None:
        outline = start.__unposed_outline()
        if self.__is_partial:
            self.pointwise_become_partial(end, 0, 1)

        def between(first: Matrix, last: Matrix) -> Matrix:
            ends = (in_space(mapped(outline, pose)) for pose in (first, last))
            return first if first is last else _tidied(map_between(outline, path(*ends, share)[:, :2]))

        self.__carrying = between(start.__carrying, end.__carrying)
        self.__set_pose(self.__riding()[0] @ between(start.__riding()[1], end.__riding()[1]))
        fill, stroke = (
            first.toward(last, share) for first, last in zip(start.__coats, end.__coats, strict=True)
        )
        self.__coats = fill, stroke

    def __morph(self, start: "Posable", end: "Posable", share: float, path: Callable[..., Any]) -> None:
        if share in (0, 1):
            reached = end if share else start
            (self.marks, self.__held), self.__own, self.__coats = (
                reached.__showed,
                reached.__own,
                reached.__coats,
            )
            self.shown.value = reached.shown.value
            return
        marks = tuple(morphed(start.posed_marks(), end.posed_marks(), share))
        first, last = start.get_center(), end.get_center()
        aside = np.eye(3)
        aside[:2, 2] = (path(first[None], last[None], share)[0] - blend(first, last, share))[:2]
        self.marks, self.__own, self.__held, self.__coats = (
            Derived(lambda: marks),
            _tidied(aside),
            STILL,
            _PLAIN,
        )
        self.shown.value = blend(start.group_opacity, end.group_opacity, share)


def mixed_transform() -> SceneError:
    return SceneError(
        "One of fitreel's parts can only turn into another, as many into as many. To swap it with one of "
        "Manim's mobjects, use FadeTransform, or FadeOut and FadeIn."
    )


def _tidied(matrix: Matrix) -> Matrix:
    return STILL if np.abs(matrix - STILL).max() < 1e-9 else matrix
