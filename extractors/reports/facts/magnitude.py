"""Reads an earthquake's magnitude."""

import re
from collections.abc import Sequence

from extractors.reports.facts.lines import Line, clause_after, clause_before
from extractors.reports.facts.patterns import read_number

_DIGIT = "[一二三四五六七八九]"
_VALUE = rf"(?<![\d.十])(?P<whole>\d|{_DIGIT})(?:[.·点](?P<tenths>\d\d?|零|{_DIGIT}))?"
_MAGNITUDE = (
    re.compile(rf"{_VALUE}\s?(?:级|(?<=\.\d))(?:左右)?的?(?:强烈|特?大|浅源|深源|有感|海底)?[地强]震"),
    re.compile(
        rf"(?:[里芮]氏(?:规模)?|震级(?:[为是达约到至后被已]|修[正订]|[上下]调|调整|里氏)*:?|规模){_VALUE}(?![\d万亿])"
    ),
)
_REVISED = re.compile("修[正订]|[上下]调|调整为|正式测定")


def read_magnitude(lines: Sequence[Line]) -> tuple[float, int] | None:
    """The main shock's magnitude, with its sentence: a revised value if there is one, else the first."""
    found = []
    for line in lines:
        for match in sorted((m for pattern in _MAGNITUDE for m in pattern.finditer(line.text)), key=re.Match.start):
            clause = clause_before(line.text, match.start()) + clause_after(line.text, match.start())
            if not re.search("余震|级以[上下]|抗震?\\d|抵御|可能", clause):
                tenths = match["tenths"] or "0"
                value = float(f"{read_number(match['whole'])}.{tenths if tenths.isdecimal() else read_number(tenths)}")
                revised = bool(_REVISED.search(clause_before(line.text, match.end())))
                found.append((revised, value, line.sentence))
    if not found:
        return None
    _, value, sentence = max(found, key=lambda item: item[0])
    return value, sentence
