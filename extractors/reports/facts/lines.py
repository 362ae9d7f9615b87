"""A report's sentences as the rules read them: folded, with datelines and bylines removed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from extractors.chinese import fold
from extractors.reports.facts.patterns import SMALL_NUMBER
from extractors.reports.results import ReportSentence
from extractors.sections import TITLE

_DATELINE = re.compile(
    rf"^[^,。:]{{0,24}}?(?:(?P<month>{SMALL_NUMBER})?月(?P<day>{SMALL_NUMBER})日\s*"
    r"(?:[专快]?[电讯](?![力网视话梯动台站缆线厂器路])|消息|信息)|[网社报线][一-鿿]{0,6}?(?:[专快]?讯|专?电(?=[\s(:据记]|$)))"
)
_NATIONAL = re.compile("新华|中新|中广|中国|人民|央[视广]|国际在线|电$")
_BYLINE = re.compile(r"[(【\[][^()【】\[\]]{0,20}(?:记者|通讯员|编辑|来源)[^()【】\[\]]{0,60}[)】\]]")
_REPORTING_FROM = re.compile(r"记者[^,。:]{2,12}\s[一-鿿]{2,4}报道")
# An endless sentence is read in pieces that end with a clause, so that the time taken grows only with its length.
_PIECE = re.compile(r".{1,600}(?:$|[,;。\s])|.{1,600}", re.DOTALL)


class Line(NamedTuple):
    sentence: int
    """An index into the report's sentences."""
    text: str
    rank: int
    """0 for the title, 1 for the first sentence of the body, and so on."""
    dateline: tuple[str, str] | None = None
    """The month and day of a dateline that was removed."""
    outlet: str = ""
    """The words of that dateline, unless it is a national agency's."""

    @property
    def opens(self) -> bool:
        """Whether it is the title or the first sentence."""
        return self.rank <= 1


def read_lines(sentences: Sequence[ReportSentence]) -> list[Line]:
    lines = []
    rank = 0
    for index, sentence in enumerate(sentences):
        text = fold(sentence.text)
        if sentence.section == TITLE:
            lines += [Line(index, piece, 0) for piece in _PIECE.findall(text)]
            continue
        text = _REPORTING_FROM.sub(" ", _BYLINE.sub(" ", text))
        dateline = _DATELINE.match(text)
        written = (dateline["month"], dateline["day"]) if dateline and dateline["month"] else None
        outlet = dateline[0] if dateline and not _NATIONAL.search(dateline[0]) else ""
        text = text[dateline.end() if dateline else 0 :].lstrip(" :—").rstrip()
        rank += bool(text)
        lines += [Line(index, piece, max(rank, 1), written, outlet) for piece in _PIECE.findall(text) or [""]]
    return lines


def title_text(lines: Sequence[Line]) -> str:
    return "".join(line.text for line in lines if not line.rank)


def opening_text(lines: Sequence[Line]) -> str:
    return "".join(line.text for line in lines if line.opens)


def clause_before(text: str, position: int, *, reach: int = 40) -> str:
    """The text from the start of the clause up to `position`."""
    return re.split("[,;:]", text[max(position - reach, 0) : position])[-1]


def clause_after(text: str, position: int, *, reach: int = 60) -> str:
    return re.split("[,;]", text[position : position + reach])[0]
