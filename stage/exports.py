"""The names that `fitreel.stage` offers."""

from fitreel.stage.axis import Axis
from fitreel.stage.bowl import Bowl, SurfaceTrail
from fitreel.stage.contour_map import ContourMap
from fitreel.stage.cost_history import CostHistory
from fitreel.stage.engine.lesson_scene import LessonScene
from fitreel.stage.floor import CostPost, Floor
from fitreel.stage.formula import Formula
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.labels import Label, Note, Panel, Readout
from fitreel.stage.live import Derived, Dial, blend, phase, stagger
from fitreel.stage.markers import Arrow, Ball, Ring, Trail
from fitreel.stage.marks import Discs, Fill, Rules, Stroke
from fitreel.stage.motion import appear, dim, draw, focus, gently, steadily, turn, vanish
from fitreel.stage.numbers import count, number, percent
from fitreel.stage.orbit import Orbit
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.playback import Playback
from fitreel.stage.plot import Plot
from fitreel.stage.series import Curve, Dots, Residuals, Squares, best_line, straight
from fitreel.stage.terrain.landscape import Landscape
from fitreel.stage.text import paragraph, write

__all__ = [
    "GAP",
    "PX",
    "Arrow",
    "Axis",
    "Ball",
    "Bowl",
    "ContourMap",
    "CostHistory",
    "CostPost",
    "Curve",
    "Depth",
    "Derived",
    "Dial",
    "Discs",
    "Dots",
    "Fill",
    "Floor",
    "Formula",
    "Label",
    "Landscape",
    "LessonScene",
    "Note",
    "Orbit",
    "Panel",
    "Part",
    "Playback",
    "Plot",
    "Readout",
    "Region",
    "Residuals",
    "Ring",
    "Rules",
    "Sketch",
    "Squares",
    "Stroke",
    "SurfaceTrail",
    "Trail",
    "appear",
    "best_line",
    "blend",
    "count",
    "dim",
    "draw",
    "focus",
    "gently",
    "number",
    "paragraph",
    "percent",
    "phase",
    "stagger",
    "steadily",
    "straight",
    "turn",
    "vanish",
    "write",
]
