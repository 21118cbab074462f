"""What a scene declares about itself, and whether the settings agree with it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields

from fitreel.config.settings import FORMAT_VERSION, Settings
from fitreel.core.errors import OptionError, flag
from fitreel.core.training import Training
from fitreel.pipeline.builder import Builder
from fitreel.pipeline.fingerprint import digest
from fitreel.pipeline.loading import SceneSource, bundled_scene
from fitreel.pipeline.running_order import Slot, running_order
from fitreel.scenes import SUMMARIES
from fitreel.spelling import unknown
from fitreel.stage.engine import common_words


@dataclass(frozen=True)
class Declared:
    sentences: Mapping[str, str]
    labels: Mapping[str, str]
    also_filled: Mapping[str, str]
    honours: Sequence[str] = ()
    extras: Sequence[str] = ()
    needs: Sequence[str] = ()
    teaches: Mapping[str, str] = field(default_factory=dict)
    only_loss: str | None = None

    def obeyed(self, training: Training, options: Iterable[str]) -> Training:
        """Those of these options that the scene honours, with the loss that it uses."""
        kept = {name: getattr(training, name) for name in options if name in self.honours}
        if self.only_loss:
            kept["loss"] = self.only_loss
        return Training(**kept)

    def with_common(self) -> "Declared":
        """Its own words, and those that scenes share."""
        kinds = ("sentences", "labels", "also_filled")
        return Declared(**{kind: {**getattr(COMMON, kind), **getattr(self, kind)} for kind in kinds})  # type: ignore[arg-type]


COMMON = Declared(common_words.SENTENCES, common_words.LABELS, common_words.ALSO_FILLED)


def declared(builder: Builder, source: SceneSource) -> Declared:
    """Cached, since reading it from the class means importing Manim."""

    def read() -> str:
        scene = source.load()
        return json.dumps(
            [
                *map(dict, (scene.sentences, scene.labels, scene.also_filled)),
                sorted(scene.honours),
                scene.extras,
                getattr(scene, "needs", ()),
                getattr(scene, "teaches", {}),
                scene.only_loss,
            ]
        )

    return Declared(*json.loads(builder.text(digest("declared", source.key), read)))


def check_training(builder: Builder, slots: Sequence[Slot], settings: Settings) -> None:
    """No option is ignored in silence. An older lesson may hold one that its scenes used then, so it is not refused."""
    scenes = [slot for slot in slots if not slot.entry.card]
    for option in fields(Training):
        name, default = option.name, option.default
        if name == "seed":
            continue
        groups = [[slot] for slot in scenes if slot.entry.training.get(name, default) != default]
        groups += [scenes] * (getattr(settings.training, name) != default)
        for group in groups:
            ignoring = [slot.name for slot in group if name not in declared(builder, slot.source).honours]
            if ignoring and len(ignoring) == len(group) and settings.version == FORMAT_VERSION:
                able = [each for each in SUMMARIES if name in declared(builder, bundled_scene(each)).honours]
                remedy = f"Scenes that use it: {', '.join(able)}." if able else "Only `fitreel fit` uses it."
                raise OptionError(f"{flag(name)} has no effect on {', '.join(ignoring)}. {remedy}")
            if ignoring:
                builder.note(f"{flag(name)} is not used by {', '.join(ignoring)}.")
    if not any("runners" in declared(builder, slot.source).honours for slot in scenes):
        for slot in scenes:
            slot.settings.training.check_momentum()


def declared_in(
    table: str, name: str, builder: Builder, slots: Sequence[Slot], settings: Settings
) -> Declared:
    """Of a scene that a lesson's table names, even one that the film leaves out."""
    if name == "common":
        return COMMON
    known = {name: bundled_scene(name) for name in SUMMARIES} | _sources(slots)
    if name not in known:
        known = _sources(running_order(settings.scenes, settings)) | known
    if name not in known:
        raise unknown("scene", name, ["common", *known], f"[{table}.{name}]")
    return declared(builder, known[name])


def _sources(slots: Sequence[Slot]) -> dict[str, SceneSource]:
    return {slot.source.name: slot.source for slot in slots if not slot.entry.card}


def check_extras(builder: Builder, slots: Sequence[Slot], settings: Settings) -> None:
    for name, beats in settings.extras.items():
        valid = ["all", *declared_in("extras", name, builder, slots, settings).extras]
        for beat in sorted({*beats}.difference(valid)):
            raise unknown("extra beat", beat, valid, f"extras.{name}")
