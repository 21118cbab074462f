"""Units and sums of money, as they are said in English."""

import re

# "singular|plural", or a singular that takes an s. These are units wherever they stand.
UNITS = {
    "°F": "degree Fahrenheit|degrees Fahrenheit",
    "°C": "degree Celsius|degrees Celsius",
    "°": "degree",
    "km": "kilometer",
    "cm": "centimeter",
    "mm": "millimeter",
    "µm": "micrometer",
    "nm": "nanometer",
    "ft": "foot|feet",
    "sqft": "square foot|square feet",
    "kg": "kilogram",
    "mg": "milligram",
    "µg": "microgram",
    "lb": "pound",
    "lbs": "pound",
    "oz": "ounce",
    "ml": "milliliter",
    "mL": "milliliter",
    "dl": "deciliter",
    "dL": "deciliter",
    "mmol": "millimole",
    "ms": "millisecond",
    "hr": "hour",
    "yr": "year",
    "mph": "mile per hour|miles per hour",
    "mpg": "mile per gallon|miles per gallon",
    "ppm": "part per million|parts per million",
    "bpm": "beat per minute|beats per minute",
    "hp": "horsepower|horsepower",
    "Hz": "hertz|hertz",
    "kHz": "kilohertz|kilohertz",
    "kW": "kilowatt",
    "kWh": "kilowatt hour",
    "kcal": "kilocalorie",
    "kPa": "kilopascal",
    "hPa": "hectopascal",
    "mmHg": "millimeter of mercury|millimeters of mercury",
    "$": "dollar",
    "USD": "dollar",
    "€": "euro",
    "EUR": "euro",
    "£": "pound",
    "¥": "yen|yen",
    "₹": "rupee",
}
# These are also variables or words, so they are units only where a unit is expected.
SHORT_UNITS = {
    "m": "meter",
    "g": "gram",
    "l": "liter",
    "L": "liter",
    "s": "second",
    "sec": "second",
    "min": "minute",
    "h": "hour",
    "mi": "mile",
    "K": "kelvin|kelvin",
    "V": "volt",
    "W": "watt",
}
POWERS = {"²": "square ", "³": "cubic "}
MULTIPLES = {"k": "thousand", "K": "thousand", "M": "million", "bn": "billion"}

NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?"
_UNIT = "(?:{})[²³]?".format("|".join(map(re.escape, sorted(UNITS | SHORT_UNITS, key=len, reverse=True))))
_MONEY = re.compile(rf"([$€£¥₹])([−-]?{NUMBER})(?:({'|'.join(MULTIPLES)}| thousand| [mb]illion)\b)?")
_MEASURE = re.compile(
    rf"(?P<lead>{NUMBER} ?|\b(?:per|each|every|extra|one|a) |[_/]|(?<= )\(|(?<![\w'’]))"
    rf"(?P<units>{_UNIT}(?:/{_UNIT})*)(?![\w'’])"
    r"(?P<close>\))?"
)


def with_units_said(text: str) -> str:
    return _MEASURE.sub(_measure, _MONEY.sub(_money, text))


def _money(match: re.Match[str]) -> str:
    sign, amount, multiple = match.groups("")
    return " ".join(filter(None, [amount, MULTIPLES.get(multiple, multiple.strip()), sign]))


def _measure(match: re.Match[str]) -> str:
    lead, close = match["lead"], match["close"] or ""
    first, *divisors = match["units"].split("/")
    bracketed = lead == "(" and bool(close)
    ends_a_name = lead == "_"
    after_a_word = lead == "/" and match.string[: match.start()][-3:].isalpha()
    expected = bracketed or ends_a_name or after_a_word or lead == "per " or re.fullmatch(f"{NUMBER} ", lead)
    if not (expected or divisors or first.rstrip("²³") in UNITS):
        return match[0]
    singular = lead.strip() in ("1", "/") or lead.strip().isalpha()
    said = " per ".join(
        [_name(first, plural=not singular), *(_name(unit, plural=False) for unit in divisors)]
    )
    if bracketed or ends_a_name:
        return f" in {said}{'' if bracketed else close}"
    return f"{' per' if lead == '/' else lead} {said}{close}"


def _name(unit: str, plural: bool) -> str:
    symbol = unit.rstrip("²³")
    one, _, many = (UNITS | SHORT_UNITS)[symbol].partition("|")
    name = (many or f"{one}s") if plural else one
    return f"{name} squared" if unit == "s²" else POWERS.get(unit[-1], "") + name
