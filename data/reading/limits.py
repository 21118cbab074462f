"""How much data fitreel takes."""

from fitreel.core.errors import DataError

MOST_ROWS = 10_000_000
MOST_INPUTS = 200
MOST_BYTES = 1_000_000_000


def check_rows(rows: int, name: str) -> None:
    if rows > MOST_ROWS:
        raise DataError(f"{name} has more than {MOST_ROWS:,} rows, which is the limit. Use a sample of it.")


def check_inputs(count: int) -> None:
    if count > MOST_INPUTS:
        raise DataError(f"A fit takes at most {MOST_INPUTS} inputs, and this has {count:,}.")


def check_bytes(size: int, name: str) -> None:
    if size > MOST_BYTES:
        raise DataError(
            f"{name} is larger than {MOST_BYTES / 1e9:g} GB, which is the limit. "
            "Save only the columns to fit, or a sample of the rows."
        )
