"""The numbers in some words, in figures or spelt out."""

import re
from itertools import product

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_SMALL += " sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: float(value) for value, word in enumerate(_SMALL.split())} | {"half": 0.5}
_VALUES |= {
    f"{ten}{joint}{unit}": 10 * tens + _VALUES.get(unit, 0)
    for tens, ten in enumerate(_TENS.split(), 2)
    for joint, unit in [("", ""), *product("- ", _SMALL.split()[1:10])]
}
_SPELT = "|".join(sorted(_VALUES, key=len, reverse=True))
_NUMBER = re.compile(rf"(?:(\d+(?:,\d\d\d)*) ?)?(½|\b1/2|\.5\b)|(\d+(?:,\d\d\d)*)|\b({_SPELT})\b", re.I | re.A)


def numbers_in(words: str) -> list[tuple[float, int, int]]:
    """Each one's value, and where it starts and ends."""
    return [(_value(*found.groups("")), *found.span()) for found in _NUMBER.finditer(words)]


def _value(whole: str, half: str, digits: str, spelt: str) -> float:
    return _VALUES[spelt.lower()] if spelt else int((digits or whole or "0").replace(",", "")) + 0.5 * bool(half)
