"""The column of lanes, and their words."""

from fitreel.core.run import Run
from fitreel.core.studies.race.runs import Race, method_of
from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.race.lanes import Entry, Lane, lay_out
from fitreel.scenes.props.race.racers import badges
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import GAP, RIGHT, Region
from fitreel.stage.frame.look import em
from fitreel.stage.live import Dial, Live
from fitreel.stage.motion import Turn
from fitreel.stage.numbers import count, number


class Chart:
    """`step` is the race's clock. `again` is plain descent's lane in a rematch, which has a clock of its own."""

    def __init__(self, scene: LessonScene, column: Region, race: Race, rematch: Race | None) -> None:
        self.scene, self.step, self._badges = scene, Dial(), badges(race.runs)
        self.is_figure = scene.brief.heading and not scene.brief.compact
        self._head, rest = column.cut_top(1.1 * em("large"), gap=GAP / 3)
        self.entries = {name: self._entry(race, name) for name in race.runs}
        later = [self._entry(rematch, "gd")] if rematch else []
        cells = lay_out(rest, len(race.runs), [*self.entries.values(), *later])
        self.lanes = {
            name: Lane(own, entry, self.step, race.steps)
            for own, (name, entry) in zip(cells, self.entries.items(), strict=True)
        }
        for entry in later:
            self.again = Lane(self.lanes["gd"].cells, entry, Dial(), race.steps, self.entries["gd"].last)

    def _entry(self, race: Race, name: str) -> Entry:
        label, run, outcome, last = (
            self.scene.label,
            race.runs[name],
            race.outcome(name),
            race.last_step(name),
        )
        title = method = (
            label("mini_batches") if name.startswith("mini_batch") else self.scene.method_name(run)
        )
        rate = number(run.learning_rate or 0, 6)
        if name == "guest":
            title = label("chosen", method=title) if run.optimizer else label("logged")
        if is_twice := f"{method_of(name)}_2" in race.runs:
            title = label("with_rate", method=title, rate=rate)
        note = ""
        if run.recipe and not is_twice:
            note = label("rate" if run.recipe.schedule == "constant" else "falling_rate", rate=rate)
        result = label("clock", step=count(last)) if outcome == "finished" else label(outcome)
        return Entry(self._badges[name], method, title, note, result, last, outcome == "finished")

    def row_of(self, run: Run) -> float:
        return run.row_at(self.step())

    def heading(self, text: Live[str]) -> Tag:
        room = self._head.inset(GAP / 2, 0)
        return Tag(text, room.at(0, 0.5), room, self.scene.theme.quiet, RIGHT, "large", gap=0)

    def light(self, *names: str) -> Turn:
        """These lanes alone. A film shows the numbers of no others, but a figure has time for them all."""
        goals = [(lane.lit, float(name in names)) for name, lane in self.lanes.items()]
        goals += [(lane.told, float(name in names or self.is_figure)) for name, lane in self.lanes.items()]
        return Turn(goals)
