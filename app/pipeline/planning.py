"""The job for each slot of a running order: its brief, its cut, and its place in the film."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from fitreel.config.entries import Entry
from fitreel.config.settings import Settings
from fitreel.core.studies.shared.knobs import COST_OPTIONS, cost_options
from fitreel.core.training import Training
from fitreel.pipeline.builder import Builder
from fitreel.pipeline.declarations import declared
from fitreel.pipeline.loading import EPILOGUE
from fitreel.pipeline.picking import extras_for, is_picked, kept
from fitreel.pipeline.rewording import Words, slot_words
from fitreel.pipeline.running_order import Slot, credits_of
from fitreel.pipeline.scene_job import SceneJob
from fitreel.spelling import unknown
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.record import LEAD_IN

AROUND = ("opening", "recap", "closing")  # the film's own beats, which its first and last scenes play


@dataclass(frozen=True)
class Planner:
    builder: Builder
    settings: Settings
    words: Words

    def alone(self, slot: Slot, **look: Any) -> SceneJob:
        """`look` is fields of the brief."""
        return self._cut(slot, self._whole(slot, **look))

    def in_order(self, slots: Sequence[Slot], **look: Any) -> list[SceneJob]:
        """The opening and the closing go to the first and last scenes, so cards may stand outside them."""
        scenes = [slot for slot in slots if not slot.entry.card]
        names, jobs = tuple(slot.source.name for slot in scenes), {}
        for place, slot in enumerate(scenes):
            job = self._whole(slot, **look, **_after(scenes[:place], slot), later=names[place + 1 :])
            jobs[slot] = self._cut(slot, replace(job, others=[*names[:place], *names[place + 1 :]]))
        order = [jobs.get(slot) or self.alone(slot, **look) for slot in slots]
        if len(scenes) < 2 or self.settings.options.get("bare"):
            return order
        first, last = slots.index(scenes[0]), slots.index(scenes[-1])
        opens = self.settings.opening and scenes[0].is_about_a_line
        order[first] = replace(order[first], opens=opens)
        lines = [slot for slot in scenes if slot.is_about_a_line]
        if not (self.settings.recap and lines):
            return order
        asking = lines[0 if opens else -1]
        if asking.entry.data != scenes[-1].entry.data or not scenes[-1].is_about_a_line:
            back = replace(asking, name="epilogue", source=EPILOGUE, entry=Entry())
            order.insert(
                last := last + 1,
                self._whole(back, **look, same_world=False).but(training=self._last_training(asking, scenes)),
            )
        shown = tuple(sorted({term for slot in scenes for term in self._terms(slot, jobs[slot])}))
        order[last] = replace(order[last].but(shown=shown, credits=credits_of(slots)), closes=True)
        return order

    def _last_training(self, asking: Slot, scenes: Sequence[Slot]) -> Training:
        """The model and the cost that the film last gave to this scene's table."""
        same = (
            (slot, declared(self.builder, slot.source))
            for slot in scenes
            if slot.entry.data == asking.entry.data
        )
        *_, (last, scene) = ((slot, scene) for slot, scene in same if slot.is_about_a_line or scene.only_loss)
        training = last.settings.training
        return replace(
            scene.obeyed(training, COST_OPTIONS), degree=training.degree, no_intercept=training.no_intercept
        )

    def refusal(self, slot: Slot, earlier: tuple[str, ...]) -> str:
        return self._whole(slot, earlier=earlier).refusal

    def every_beat(self, slot: Slot) -> Sequence[str]:
        return [*self._valid(slot), *AROUND]

    def _valid(self, slot: Slot) -> Sequence[str]:
        """Alone, a scene plays the most: nothing has been explained before it, and nothing is left for later."""
        card = slot.entry.card
        return card.beats if card else [LEAD_IN, *self._whole(slot).but(extras=("all",)).offered]

    def _whole(self, slot: Slot, **look: Any) -> SceneJob:
        settings, entry, words = slot.settings, slot.entry, slot_words(self.builder, slot, self.words)
        picked = extras_for(entry, declared(self.builder, slot.source).extras) if entry.keep else ()
        brief = Brief(
            slot.dataset,
            settings.training,
            settings.theme,
            sentences=words.sentences,
            labels=words.labels,
            language=settings.language,
            notation=settings.notation,
            brand=self.settings.brand,
            bare=settings.options.get("bare", False),
            extras=(*settings.extras.get(slot.source.name, ()), *picked),
            holds=entry.hold,
            card=entry.card and entry.card.reworded(settings.filled_in),
            **look,
        )
        quality = settings.options.get("quality", "standard")
        return SceneJob(self.builder, slot.name, slot.source, brief, quality, is_picked(entry))

    def _cut(self, slot: Slot, job: SceneJob) -> SceneJob:
        entry = slot.entry
        for name in entry.hold:
            if name not in self.every_beat(slot):
                raise unknown("beat", name, dict.fromkeys(self.every_beat(slot)), f"the hold of {slot.name}")
        if entry.card:  # it has no lead-in
            return job.but(kept=entry.card.beats)
        if not (entry.skip or {*entry.keep} - {"all"}):
            return job
        playing = [LEAD_IN, *job.offered]
        # Listing the rest means playing the scene once more.
        is_enough = {end for pick in (*entry.keep, *entry.skip) for end in pick.split("..")} <= {
            *playing,
            "all",
            "",
        }
        return job.but(kept=kept(entry, playing, playing if is_enough else self._valid(slot), slot.name))

    def _terms(self, slot: Slot, job: SceneJob) -> Iterator[str]:
        """Those that it shows. One that it teaches shows from a certain beat on."""
        scene, left = declared(self.builder, slot.source), job.brief.kept
        yield from scene.needs
        for term, first in scene.teaches.items():
            if left is None or (
                first in job.offered and {*left} & {*job.offered[job.offered.index(first) :]}
            ):
                yield term


def _after(before: Sequence[Slot], slot: Slot) -> dict[str, Any]:
    """What its brief says of the scenes before it. One on a typed cost has taught nothing about a table."""
    earlier = [each for each in before if each.takes_a_table or not slot.takes_a_table]
    here = {each.source.name for each in earlier if _world_of(each) == _world_of(slot)}
    costs = {each.source.name: cost_options(each.settings.training) for each in earlier}
    return {
        "earlier": tuple(each.source.name for each in earlier),
        "elsewhere": tuple(name for name in costs if name not in here),
        "costs": {name: cost for name, cost in costs.items() if cost != cost_options(slot.settings.training)},
        "same_world": not before or _world_of(before[-1]) == _world_of(slot),
        "table_change": _table_change(before, slot),
    }


def _table_change(before: Sequence[Slot], slot: Slot) -> str | None:
    """Tables that are asked for in different words may still be the same."""
    if not slot.takes_a_table:
        return None
    shown = (each.dataset for each in (*before, slot) if each.takes_a_table)
    *tables, own = ((each.name, each.x_column.name, each.y_column.name) for each in shown)
    if not tables or tables[-1] == own:
        return None
    return "old_table" if own in tables else "new_table"


def _world_of(slot: Slot) -> object:
    """What decides where the dots lie, and what the knobs mean."""
    training = slot.settings.training
    return slot.takes_a_table and (slot.entry.data, training.scale, training.no_intercept)
