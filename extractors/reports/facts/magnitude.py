"""Reads an earthquake's magnitude."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extractors.reports.facts.lines import Line, clause_after, clause_before
from extractors.reports.facts.patterns import any_of, read_number

MAX_REVISION = 1.0
"""A value further than this from the first one given is another quake's, however it is worded."""

_DIGIT = "[一二三四五六七八九]"
_VALUE = rf"(?<![\d.十])(?P<whole>\d|{_DIGIT})(?:[.·点](?P<tenths>\d\d?|零|{_DIGIT}))?"
_LINK = "(?:[为是达约到了至后被已]|分别|修[正订]|[上下]调|调整|测定|里氏)"
_MAGNITUDE = (
    re.compile(rf"{_VALUE}\s?(?:级|(?<=\.\d))(?:左右)?的?(?:强烈|特?大|浅源|深源|有感|海底)?[地强]震"),
    re.compile(rf"(?:[里芮]氏(?:规模)?|震级{_LINK}*:?|规模){_VALUE}(?![\d万亿])"),
    re.compile(rf"[地强]震{_LINK}+{_VALUE}级"),
)
_TWIN = re.compile(f"{_VALUE}级[和、及]$")
"""Of 5.7级和5.6级地震, the stronger is the main shock."""
_REVISED = any_of("修[正订] [上下]调 调整为 正式测定")
_NOT_A_SHOCK = any_of(r"级以[上下] 抗震?\d 抵御 可能")
_AFTERSHOCK = any_of("级?的?(?:强烈?)?余震")
_OF_THE_AFTERSHOCKS = any_of("余震[^,]*$ 余震.*(?:最[大强高]|其中)[^,]*$")
_ANOTHER = any_of(r"(?:再次?|又)(?:[^,]{0,6})发生 随后 此后 震后 曾 此前 [去前]年 \d{4}年(?!\d) 年前 以来")


class _Value(NamedTuple):
    value: float
    sentence: int
    revised: bool
    another: bool
    """Its clause speaks of an earlier or a later quake."""


def read_magnitude(lines: Sequence[Line]) -> tuple[float, int] | None:
    """The main shock's magnitude, with its sentence: the first one given, or its last revision."""
    values = [value for line in lines for value in _values(line)]
    # A report of a second quake opens with that one.
    own = [each for each in values if not each.another or each.sentence <= lines[min(1, len(lines) - 1)].sentence]
    if not own:
        return None
    revisions = (each for each in own if each.revised and abs(each.value - own[0].value) <= MAX_REVISION)
    *_, best = (own[0], *revisions)
    return best.value, best.sentence


def _values(line: Line) -> Iterator[_Value]:
    text = line.text
    for match in sorted((m for pattern in _MAGNITUDE for m in pattern.finditer(text)), key=re.Match.start):
        before = clause_before(text, match.end())
        clause = before + clause_after(text, match.end())
        if not _NOT_A_SHOCK.search(clause) and not _is_aftershock(text, match):
            twin = _TWIN.search(text, max(match.start() - len("7.5级和"), 0), match.start())
            value = max(map(_read, filter(None, (match, twin))))
            yield _Value(value, line.sentence, bool(_REVISED.search(before)), bool(_ANOTHER.search(before)))


def _read(match: re.Match[str]) -> float:
    tenths = match["tenths"] or "0"
    return float(f"{read_number(match['whole'])}.{tenths if tenths.isdecimal() else read_number(tenths)}")


def _is_aftershock(text: str, match: re.Match[str]) -> bool:
    """里氏5.1级余震, and 余震不断，最大震级5.1级."""
    named = _AFTERSHOCK.match(text, match.end()) and not match[0].endswith("震")
    return bool(named or _OF_THE_AFTERSHOCKS.search(text, 0, match.start()))
