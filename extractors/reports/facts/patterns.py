"""The pieces from which the rules' patterns are built."""

import re

NUMERAL = "零〇一二两三四五六七八九十"
NUMBER = (
    rf"(?<![\d.{NUMERAL}百千万])(?:\d{{1,3}}(?:,\d{{3}}){{1,3}}(?!\d)|\d{{1,9}}(?:\.\d{{1,4}})?|[{NUMERAL}百千万])"
    rf"(?:[百千万亿][\d{NUMERAL}]{{0,4}}+|(?<!\d)[{NUMERAL}]){{0,8}}"
)
"""17, 1,200, 1.2万, 两 and 一万四千."""
SMALL_NUMBER = r"(?:\d{1,2}|[一二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
"""The number of a month or a day."""


def either(alternatives: str) -> str:
    """A group that matches any of the blank-separated patterns."""
    return f"(?:{'|'.join(alternatives.split())})"


def any_of(alternatives: str) -> re.Pattern[str]:
    return re.compile(either(alternatives))


def ending_in(alternatives: str) -> re.Pattern[str]:
    return re.compile(either(alternatives) + "$")


def read_number(text: str) -> int | None:
    """The whole number that a match of NUMBER spells, if it spells one."""
    text = text.replace(",", "")
    if text.isdecimal():
        return int(text)
    from cn2an import cn2an  # Slow to import, and most reports write digits.

    try:
        value: float = cn2an("一" + text if text[0] in "百千万" else text, "smart")
    except (ValueError, KeyError):
        return None
    return round(value) if round(value, 6) % 1 == 0 else None
