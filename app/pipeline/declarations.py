"""What a scene declares about itself, and whether the settings agree with it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

from fitreel.config.settings import Settings
from fitreel.core.errors import OptionError, flag
from fitreel.core.training import Training
from fitreel.pipeline.builder import Builder
from fitreel.pipeline.fingerprint import digest
from fitreel.pipeline.loading import SceneSource, bundled_scene, find_scenes
from fitreel.scenes import SUMMARIES
from fitreel.spelling import unknown
from fitreel.stage.engine import common_words
from fitreel.stage.engine.brief import Rewording
from fitreel.stage.type.templates import ALWAYS_FILLED, placeholders


@dataclass(frozen=True)
class Declared:
    sentences: Mapping[str, str]
    labels: Mapping[str, str]
    also_filled: Mapping[str, str]
    honours: Sequence[str] = ()
    extras: Sequence[str] = ()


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
            ]
        )

    return Declared(*json.loads(builder.text(digest("declared", source.key), read)))


def check_training(
    builder: Builder, sources: Sequence[SceneSource], training: Training, is_strict: bool
) -> None:
    """No option is ignored in silence. An older lesson may hold one that its scenes used then, so it is not refused."""
    for option in fields(Training):
        if option.name == "seed" or getattr(training, option.name) == option.default:
            continue
        ignoring = [source.name for source in sources if option.name not in declared(builder, source).honours]
        if is_strict and len(ignoring) == len(sources):
            able = [
                name for name in SUMMARIES if option.name in declared(builder, bundled_scene(name)).honours
            ]
            remedy = f"Scenes that use it: {', '.join(able)}." if able else "Only `fitreel fit` uses it."
            raise OptionError(f"{flag(option.name)} has no effect on {', '.join(ignoring)}. {remedy}")
        if ignoring:
            builder.note(f"{flag(option.name)} is not used by {', '.join(ignoring)}.")


def _declared_in(
    table: str, name: str, builder: Builder, sources: Sequence[SceneSource], settings: Settings
) -> Declared:
    """Of a scene that a lesson's table names, even one that the film leaves out."""
    if name == "common":
        return COMMON
    known = {name: bundled_scene(name) for name in SUMMARIES} | {source.name: source for source in sources}
    if name not in known:
        known = {source.name: source for source in find_scenes(settings.scenes)} | known
    if name not in known:
        raise unknown("scene", name, ["common", *known], f"[{table}.{name}]")
    return declared(builder, known[name])


def check_extras(builder: Builder, sources: Sequence[SceneSource], settings: Settings) -> None:
    for name, beats in settings.extras.items():
        valid = ["all", *_declared_in("extras", name, builder, sources, settings).extras]
        for beat in sorted({*beats}.difference(valid)):
            raise unknown("extra beat", beat, valid, f"extras.{name}")


def rewording(builder: Builder, sources: Sequence[SceneSource], settings: Settings, kind: str) -> Rewording:
    """The lesson's "sentences" or "labels", checked.

    Only those that differ from the originals are kept, so that a printed lesson finds its film in the cache.
    """
    given: Rewording = getattr(settings, kind)
    changed = {}
    for name, templates in given.items():
        scene = _declared_in(kind, name, builder, sources, settings)
        originals = getattr(scene, kind)
        _check_templates(
            templates, originals, scene.also_filled if kind == "sentences" else {}, f"{kind}.{name}"
        )
        if differing := {key: template for key, template in templates.items() if template != originals[key]}:
            changed[name] = differing
    return changed


def _check_templates(
    templates: Mapping[str, str], originals: Mapping[str, str], also_filled: Mapping[str, str], table: str
) -> None:
    for key, template in templates.items():
        if key not in originals:
            raise unknown("key", key, originals, f"[{table}]")
        valid = sorted(placeholders(originals[key]).union(ALWAYS_FILLED, also_filled.get(key, "").split()))
        for name in sorted(placeholders(template).difference(valid)):
            raise unknown("placeholder", name, valid, f"{table}.{key}")
