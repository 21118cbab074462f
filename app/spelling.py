"""Messages for a name that is not one of the valid ones."""

from collections.abc import Collection
from difflib import get_close_matches

from fitreel.core.errors import OptionError

LONGEST_LIST = 30


def unknown(kind: str, name: str, valid: Collection[str], place: str = "") -> OptionError:
    message = f"Unknown {kind} {name!r}{place and ' in ' + place}."
    for nearest in get_close_matches(name, valid, n=1, cutoff=0.5):
        message += f" Did you mean {nearest!r}?"
    if 0 < len(valid) <= LONGEST_LIST:
        message += f" Choose from: {', '.join(valid)}."
    return OptionError(message)
