"""The TeX that turns up inside prose."""

import re

LONGEST_INLINE_MATH = 24
"""Up to here a formula is a symbol, a number or a unit, which its sentence needs."""

_NAMES = "circ prime times pm sim cdot leq geq alpha beta gamma delta epsilon theta lambda mu rho sigma tau phi Delta"
_SYMBOLS = dict(zip(_NAMES.split(), "°′×±∼·≤≥αβγδεθλμρστφΔ", strict=True))
_COMMAND = re.compile(r"\\([A-Za-z]+)")
_STYLE = re.compile(r"\\(?:math[a-z]+|text[a-z]*|bf|rm|it|left|right|boldsymbol)\b|\\(?![A-Za-z])|[\s{}^_]")
_NOTE = re.compile(r" ?\\(?:altaffilmark|thanks|footnote)\{[^{}]*\}")


def inline_math(source: str) -> str:
    r"""`1 0 ^ { \circ } \mathrm { C }` as `10°C`; nothing for a formula proper."""
    spelt = _COMMAND.sub(lambda command: _SYMBOLS.get(command[1], command[0]), source)
    bare = _STYLE.sub("", spelt).replace("~", " ")
    return bare if "\\" not in bare and len(bare) <= LONGEST_INLINE_MATH else ""


def without_notes(text: str) -> str:
    """A title or a list of authors without its footnote marks."""
    return _NOTE.sub("", text)
