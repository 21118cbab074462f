"""How a language writes a number: its decimal mark, its groups of digits and its percent sign."""

import re
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, cached_property

from fitreel.core.dataset import Dataset

# Every mark that stands between two digits of a number, in any language.
INNER_MARKS = ".,'’\u00a0\u202f\u060c\u066b\u2e41"
_YEARS = (1000, 2200)


@dataclass(frozen=True)
class Numerals:
    """The digits are 0 to 9 in every language, as they are in its formulas. The defaults are English."""

    point: str = "."
    separator: str = ","
    groups: tuple[int, int] = (3, 3)  # digits in the last group, and in each one before it
    percent: tuple[str, str] = ("", "%")  # before the number and after it
    among_years: bool = False  # then no number of four digits is grouped

    def written(self, plain: str) -> str:
        """From Python's way, as in -1234.5."""
        whole, point, fraction = plain.partition(".")
        if len(whole.lstrip("-")) > 3 + self.among_years:
            whole = self._between_groups.sub(self.separator, whole)
        return whole.replace("-", "−") + (point and self.point) + fraction

    def plain(self, written: str) -> str:
        """Back to Python's way."""
        return written.replace(self.separator, "").replace(self.point, ".").replace("−", "-")

    @cached_property
    def pattern(self) -> str:
        """Matches a written number, without its sign or power of ten."""
        (last, other), separator, point = self.groups, re.escape(self.separator), re.escape(self.point)
        grouped = rf"[1-9]\d{{0,2}}(?:{separator}\d{{{other}}})*{separator}\d{{{last}}}(?!\d)"
        return rf"(?<![\d.])(?:{grouped}|\d+)(?:{point}\d+)?"

    def in_english(self, text: str) -> str:
        """The same words, with their numbers as the rules of speech expect them."""

        def rewritten(found: re.Match[str]) -> str:
            plain = self.plain(found[0])
            return ENGLISH.written(plain) if self.separator in found[0] else plain

        return re.sub(self.pattern, rewritten, text)

    @cached_property
    def _between_groups(self) -> re.Pattern[str]:
        last, other = self.groups
        return re.compile(rf"(?<=\d)(?=(?:\d{{{other}}})*\d{{{last}}}$)")


ENGLISH = Numerals()
current_numerals: ContextVar[Numerals] = ContextVar("numerals", default=ENGLISH)


def numerals() -> Numerals:
    """Those of the scene that is playing."""
    return current_numerals.get()


@cache
def numerals_of(language: str, among_years: bool = False) -> Numerals:
    """For a BCP 47 tag, or as much of its start as Babel knows. A language unknown to it gets English ones."""
    if language in ("en", ""):
        return Numerals(among_years=among_years)
    from babel import Locale, UnknownLocaleError
    from babel.numbers import get_decimal_symbol, get_group_symbol

    try:
        locale = Locale.parse(language, sep="-")
    except (UnknownLocaleError, ValueError):
        return numerals_of(language.rpartition("-")[0], among_years)
    percent = locale.percent_formats[None]
    return Numerals(
        get_decimal_symbol(locale),
        get_group_symbol(locale),
        locale.decimal_formats[None].grouping,
        (percent.prefix[0], percent.suffix[0]),
        among_years,
    )


def may_hold_years(dataset: Dataset) -> bool:
    """A column that only looks like years costs nothing but the separator in 1,234."""
    return any(
        not column.first_date and _YEARS[0] <= values.min() and values.max() <= _YEARS[1]
        for column, values in ((dataset.x_column, dataset.x), (dataset.y_column, dataset.y))
    )
