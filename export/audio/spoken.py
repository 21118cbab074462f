"""Written numbers and symbols, turned into what a teacher would say. Plain numerals are left to the voice."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal

from fitreel.export.audio.spoken_units import with_units_said

Rule = tuple[str, str | Callable[[re.Match[str]], str]]

RAISED = "[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+"
LOWERED = "[₀-₉ₐ-ₜᵢⱼ]+"
MONTHS = "January February March April May June July August September October November December"
ACCENTS = {"\N{COMBINING CIRCUMFLEX ACCENT}": "hat", "\N{COMBINING MACRON}": "bar"}
FRACTIONS = {
    "1/2": "one half",
    "1/3": "one third",
    "2/3": "two thirds",
    "1/4": "one quarter",
    "3/4": "three quarters",
}
SYMBOLS = {
    "=": "equals",
    "≠": "is not equal to",
    "≈": "is about",
    "~": "about",
    "<": "is less than",
    ">": "is greater than",
    "≤": "is at most",
    "≥": "is at least",
    "+": "plus",
    "−": "minus",
    "±": "plus or minus",
    "×": "times",
    "·": "times",
    "÷": "divided by",
    "^": "to the power of",
    "→": "to",
    "←": "becomes",
    "∂": "partial",
    "∇": "the gradient of",
    "Σ": "the sum of",
    "∑": "the sum of",
    "√": "the square root of",
    "∞": "infinity",
    "%": "percent",
    "&": "and",
}
# Words that the voice would get wrong, spelt as they sound.
WORDS = {
    "NaN": "nan",
    "downhill": "down hill",
    "uphill": "up hill",
    "RMSProp": "RMS prop",
    "RMSprop": "RMS prop",
    "rmsprop": "RMS prop",
    "bmi": "BMI",
    "MSE": "M S E",
    "vs": "versus",
}
LETTER_A = "eigh"  # the voice reads a lone "a" as the article
# Most voices give these letters their modern Greek sounds, "vita" and "thita". By the script of the words:
LETTER_NAMES = {
    "[α-ω]{3}": {"β": "β", "θ": "θ", "λ": "λ"},
    "[а-я]{2}": {"β": "бета", "θ": "тета", "λ": "лямбда"},
    "": {"β": "beta", "θ": "theta", "λ": "lambda"},
}


def in_english(text: str) -> str:
    text = _applied(DATES_AND_NOTATION, _tidied(text))
    return _tidied(_applied(MATHS_AND_WORDS, with_units_said(text)))


def in_any_language(text: str, decimal_mark: str) -> str:
    """Rewrites English numerals in the plain form that every voice reads in its own tongue. It adds no English."""
    names = next(names for script, names in LETTER_NAMES.items() if re.search(script, text))
    rules: list[Rule] = [
        (rf"(\d+(?:\.\d+)?)×10({RAISED})", lambda m: f"{Decimal(f'{m[1]}e{_level(m[2])}'):f}"),
        (r"\b[1-9]\d{0,2}(?:,\d{3})+\b", lambda m: m[0].replace(",", "")),
        (r"(?<=\d)\.(?=\d)", decimal_mark),
        (LOWERED, _index),
        (r"\b[βθλ]\b", lambda m: names[m[0]]),
        ("−", "-"),
        ("_", " "),
    ]
    return _applied(rules, _tidied(text))


def _applied(rules: list[Rule], text: str) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


def _tidied(text: str) -> str:
    text = re.sub("[\u200e\u200f\u2066-\u2069]", "", text)  # these only steer the writing
    # Piper would take anything in double square brackets for phonemes.
    text = " ".join(text.replace("[", "(").replace("]", ")").split())
    return re.sub(r" (?=[.,;:?!)](?!\d))", "", text)


def _level(raised_or_lowered: str) -> str:
    return unicodedata.normalize("NFKC", raised_or_lowered).replace("−", "-")


def _index(match: re.Match[str]) -> str:
    is_followed = match.string[match.end() :][:1].isalnum()
    return f" {_level(match[0])}" + " " * is_followed


def _date(match: re.Match[str]) -> str:
    year, month, day = map(int, match.group(1, 2, 3))
    ending = "th" if 10 < day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    # Years are said in pairs, except near the turn of a millennium.
    said_year = f"{year // 100} {year % 100}" if year % 100 >= 10 else year
    return f"{MONTHS.split()[month - 1]} {day}{ending}, {said_year}" + (
        f", at {match[4]}" if match[4] else ""
    )


def _accented(match: re.Match[str]) -> str:
    letter, *marks = list(unicodedata.normalize("NFD", match[0]))
    return f" {letter}-{ACCENTS[marks[0]]} " if marks and marks[0] in ACCENTS else match[0]


def _power(match: re.Match[str]) -> str:
    exponent = _level(match[0]).lstrip("+").replace("-", "minus ")
    return {"2": " squared ", "3": " cubed "}.get(exponent, f" to the power of {exponent} ")


def _ratio(match: re.Match[str]) -> str:
    top, bottom = match.groups()
    is_a_split = int(top) + int(bottom) == 100
    return FRACTIONS.get(match[0], f"{top} {bottom}" if is_a_split else f"{top} over {bottom}")


def _greek(match: re.Match[str]) -> str:
    return f" {unicodedata.name(match[0]).split()[-1].lower()} "


DATES_AND_NOTATION: list[Rule] = [
    (r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)\b(?: (\d\d:\d\d))?", _date),
    (r"(?<=\d)e\+?(-?)0*(\d+)\b", r" × 10^ \1\2"),
    (r"(?<=\d)[–-](?=\d)", " to "),
    (r"(?<![\w)])-(?=[$€£]?\.?\d)", "−"),
]
MATHS_AND_WORDS: list[Rule] = [
    (RAISED, _power),
    (LOWERED, _index),
    ("_", " "),
    (r"(?<!\S)[<>](?=[\d.]+ ?(?:%|percent))", lambda m: "under " if m[0] == "<" else "over "),
    (
        r"(?<![\d,.])(\d{1,3}),(?=[1-9](?!00)\d\d\b(?!,\d))",
        r"\1 thousand, ",
    ),  # the pause keeps the hundreds clear
    (r"(?<![^\W\d])[^\W\d][\u0302\u0304]?(?![^\W\d])", _accented),
    (r"(?<![\d.,])(\d{1,3})/(\d{1,3})(?![.,]?\d)", _ratio),
    (r"(?<=[^\W\d]{3})/(?=[^\W\d]{2})", " "),
    ("/", " over "),
    (r"(?<=\d)\(|(?<=\))\(|(?<=\b[mwxy])\(", " times ("),
    (r"\|([^|]+)\|", r" the absolute value of \1 "),
    (r"(?<=[^\W\d] )A\b|\ba(?= ?[=+×·])", LETTER_A),
    (f"[{re.escape(''.join(SYMBOLS))}]", lambda m: f" {SYMBOLS[m[0]]} "),
    (r"(?<![α-ωά-ώΑ-Ω])[α-ωΔΘΩ](?![α-ωά-ώ])", _greek),
    (rf"\b(?:{'|'.join(WORDS)})\b", lambda m: WORDS[m[0]]),
    (" ?[—–] ?", ", "),
]
