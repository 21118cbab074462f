def _costs_differ(said):
    note = f"deepest of {said.numbers[0]:g}"
    return len(set(said.costs)) == 2 and said.moment.tags[note].endswith(
        f"{min(said.costs):g}".replace("-", "−")
    )


def _is_tagged(words):
    return lambda said: words in said.moment.texts


CLAIMS = {
    "ends_apart": _costs_differ,
    "ends_together": lambda said: len(said.costs) == 1,
    "end_valley": lambda said: len(said.costs) == 1 or "stall_not" in said.beats,
    "ends_blown_up": _is_tagged("blown up"),
    "ends_endless": _is_tagged("falls for ever"),
    "ends_out_of_steps": _is_tagged("out of steps"),
    "back_overshoot": lambda said: "overshoot" in said.moment.tags,
    "whole_creeping": lambda said: any(
        text.endswith(f"{said.numbers[0]:,.0f} steps") for text in said.moment.texts
    ),
    "stall": lambda said: said.tag("steepness") < 0.1,
}
