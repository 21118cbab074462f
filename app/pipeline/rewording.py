"""A lesson's sentences and labels, checked against the scenes' own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fitreel.config.settings import Settings
from fitreel.pipeline.builder import Builder
from fitreel.pipeline.declarations import Declared, declared, declared_in
from fitreel.pipeline.running_order import Slot
from fitreel.pipeline.scene_job import SceneJob
from fitreel.spelling import unknown
from fitreel.stage.engine.brief import Rewording
from fitreel.stage.type.notation import NOTATIONS
from fitreel.stage.type.templates import ALWAYS_FILLED, placeholders

_MOST_NAMED = 12


@dataclass(frozen=True)
class Words:
    """Only those that differ from the originals, so that a printed lesson finds its film in the cache."""

    sentences: Rewording
    labels: Rewording


def lesson_words(builder: Builder, slots: Sequence[Slot], settings: Settings) -> Words:
    def changed(kind: str) -> Rewording:
        tables = {
            name: _differing(
                templates, declared_in(kind, name, builder, slots, settings), kind, f"{kind}.{name}"
            )
            for name, templates in getattr(settings, kind).items()
        }
        return {name: table for name, table in tables.items() if table}

    return Words(changed("sentences"), changed("labels"))


def slot_words(builder: Builder, slot: Slot, lesson: Words) -> Words:
    """A scene is told only the words that it can show, so that rewording another does not redraw it."""

    def merged(kind: str) -> Rewording:
        tables = {owner: dict(getattr(lesson, kind).get(owner, {})) for owner in ("common", slot.source.name)}
        if own := getattr(slot.entry, kind):
            scene = declared(builder, slot.source)
            _differing(own, scene.with_common(), kind, f"{kind} of {slot.name}")
            for key, template in own.items():
                tables[slot.source.name if key in getattr(scene, kind) else "common"][key] = template
        return {owner: table for owner, table in tables.items() if table}

    return Words(merged("sentences"), merged("labels"))


def unsaid_note(lesson: Words, slots: Sequence[Slot], jobs: Sequence[SceneJob]) -> str:
    """On reworded sentences that no beat of the film says."""
    said = {job.name: {beat.sentence for beat in job.timeline.beats} for job in jobs}
    heard = {
        f"{owner}.{key}" for job in jobs for key in said[job.name] for owner in ("common", job.source.name)
    }
    unsaid = [
        name
        for owner, table in lesson.sentences.items()
        for key in table
        if (name := f"{owner}.{key}") not in heard
    ]
    unsaid += [
        f"{slot.name}.{key}" for slot in slots for key in slot.entry.sentences if key not in said[slot.name]
    ]
    more = f" and {len(unsaid) - _MOST_NAMED} more" * (len(unsaid) > _MOST_NAMED)
    return (
        f"This run never says these reworded sentences: {', '.join(unsaid[:_MOST_NAMED])}{more}. "
        "Their beats are left out, or the run's outcome picks other words. `fitreel list` shows what is said."
    ) * bool(unsaid)


def _differing(templates: Mapping[str, str], scene: Declared, kind: str, table: str) -> dict[str, str]:
    originals = getattr(scene, kind)
    # A key that a sentence and a label share is the sentence's.
    also_filled = {
        key: names
        for key, names in scene.also_filled.items()
        if (key in scene.sentences) == (kind == "sentences")
    }
    for key, template in templates.items():
        if key not in originals:
            raise unknown("key", key, originals, f"[{table}]")
        valid = sorted(placeholders(originals[key]).union(ALWAYS_FILLED, also_filled.get(key, "").split()))
        for name in sorted(placeholders(template).difference(valid)):
            raise unknown("placeholder", name, valid, f"{table}.{key}")
    return {
        key: text for key, text in templates.items() if text not in (originals[key], _plain(originals[key]))
    }


def _plain(original: str) -> str:
    """With its symbols spelt out, a sentence is still the original, and so follows the notation."""
    for name, symbol in NOTATIONS["mc"]._asdict().items():
        original = original.replace(f"{{{name}}}", symbol)
    return original
