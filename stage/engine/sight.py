"""What can be seen of a scene's mobjects, bottom first."""

from collections.abc import Iterable
from operator import attrgetter

from manim import Mobject, PMobject, VMobject
from manim.mobject.types.image_mobject import AbstractImageMobject

from fitreel.stage.bridge.tracing import marks_of
from fitreel.stage.frame.geometry import STILL, Matrix, size_of
from fitreel.stage.marks import Mark
from fitreel.stage.part import Part


def on_stage(mobjects: Iterable[Mobject]) -> dict[Mobject, float]:
    """Each with its opacity."""
    seen: dict[Mobject, float] = {}

    def look(mobject: Mobject, light: float) -> None:
        own = vars(mobject)
        light *= own["focus_light"].value if "focus_light" in own else 1
        if isinstance(mobject, Part):
            opacity = light * mobject.group_opacity * (mobject.drawn.value > 0)
        else:
            light *= own["shown"].value if "shown" in own else 1
            opacity = light * (
                isinstance(mobject, VMobject | PMobject | AbstractImageMobject) and mobject.has_points()
            )
        if opacity > 0:
            seen.setdefault(mobject, min(opacity, 1.0))
        for member in mobject.submobjects:
            look(member, light)

    for mobject in mobjects:
        look(mobject, 1.0)
    return {each: seen[each] for each in sorted(seen, key=attrgetter("z_index"))}


def view_of(mobject: Mobject, view: Matrix) -> Matrix:
    return STILL if getattr(mobject, "fixed_in_frame", False) else view


def marks_in_frame(mobject: Mobject, view: Matrix) -> tuple[Mark, ...]:
    marks = mobject.posed_marks() if isinstance(mobject, Part) else tuple(marks_of(mobject))
    view = view_of(mobject, view)
    return marks if view is STILL else tuple(mark.moved(view, size_of(view)) for mark in marks)
