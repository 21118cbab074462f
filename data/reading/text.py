"""A file's bytes as text."""

import math

import charset_normalizer

from fitreel.core.errors import DataError

# A table has too few words for statistics: they take a UTF-8 "€6" for Japanese and a Windows "£1" for
# Polish. With one character to judge by, the first of these that decodes the whole file is chosen.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def as_utf8(raw: bytes, name: str, encoding: str | None) -> tuple[bytes, list[str]]:
    """The text in UTF-8 with every line ended by a line feed, and a remark if its code page was guessed."""
    remarks = []
    if encoding:
        try:
            text = raw.decode(encoding)
        except (LookupError, UnicodeError):
            raise DataError(
                f'{name} is not "{encoding}" text. Give --encoding a name such as utf-8 or cp1251.'
            ) from None
    elif match := charset_normalizer.from_bytes(
        raw, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=ENCODINGS
    ).best():
        text = str(match)
        if not match.encoding.startswith("utf"):
            remarks = [f"the text as {match.encoding}, a guess: if names look wrong, give --encoding"]
    else:
        raise DataError(
            f"{name} is not text in a usual encoding. Save it as CSV or xlsx, or name its --encoding."
        )
    data = text.removeprefix("\ufeff").encode(errors="replace").replace(b"\0", b"")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data if data.endswith(b"\n") else data + b"\n", remarks
