"""Whether a request's tables suit its scenes. No part of a table is ignored in silence."""

from collections.abc import Sequence
from itertools import groupby

from fitreel.config.options import DataOptions
from fitreel.config.settings import Settings
from fitreel.core.errors import OptionError, SceneError, flag
from fitreel.pipeline.builder import Builder
from fitreel.pipeline.declarations import declared
from fitreel.pipeline.planning import Planner
from fitreel.pipeline.running_order import Slot
from fitreel.results import data_notes, yes_or_no_note
from fitreel.scenes.tables import TAKE_SEVERAL_INPUTS


def served(planner: Planner, slots: Sequence[Slot]) -> list[Slot]:
    """Less the scenes of `all` that their table cannot serve."""
    kept: list[Slot] = []
    for slot in slots:
        earlier = tuple(each.source.name for each in kept)
        if refusal := slot.is_optional and planner.refusal(slot, earlier):
            planner.builder.note(f"Left out {slot.name}. {refusal}")
        else:
            kept.append(slot)
    if not kept:
        raise SceneError("This table serves none of the scenes.")
    return kept


def note_reading(builder: Builder, slots: Sequence[Slot], settings: Settings) -> None:
    tables = (slot.settings for slot in slots if slot.entry.card or slot.takes_a_table)
    read = (note for table in tables for note in data_notes(table.reading, table.dataset.skipped))
    for message in dict.fromkeys([*read, *settings.notes]):
        builder.note(message)


def check_tables(builder: Builder, slots: Sequence[Slot], settings: Settings) -> None:
    scenes = [slot for slot in slots if not slot.entry.card]
    given = [flag(name) for name in DataOptions.__annotations__ if name in settings.options]
    showing = [slot for slot in scenes if slot.takes_a_table]
    if given and scenes and not showing and "lesson" not in settings.options:
        raise OptionError(f"A typed cost uses no table, so leave out {', '.join(given)}.")
    for _, group in groupby(showing, lambda slot: slot.settings.dataset):
        _check_inputs(builder, [*group], showing)
    straight = (slot.dataset for slot in showing if _fits_a_straight_line(builder, slot))
    for note in dict.fromkeys(filter(None, map(yes_or_no_note, straight))):
        builder.note(note)


def _check_inputs(builder: Builder, group: Sequence[Slot], slots: Sequence[Slot]) -> None:
    """`group` is scenes in a row that share a table."""
    table = group[0].settings.dataset
    if not (flat := [slot.name for slot in group if slot.dataset is not table]):
        return
    if not any(slot.dataset is table for slot in slots):
        raise OptionError(
            f"There is room for one input in {', '.join(flat)}, so give -x once. "
            f"Scenes that take several: {', '.join(TAKE_SEVERAL_INPUTS)}."
        )
    builder.note(f'Only the first input, "{table.x_column.name}", is used by {", ".join(flat)}.')


def _fits_a_straight_line(builder: Builder, slot: Slot) -> bool:
    return declared(builder, slot.source).obeyed(slot.settings.training, ["loss"]).loss != "log"
