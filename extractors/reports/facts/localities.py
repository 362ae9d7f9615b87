"""The struck spots that are not in the gazetteer: towns, roads, places abroad, and unresolved namesakes."""

import re
from collections.abc import Iterator, Sequence

from extractors.places.gazetteer import CHINA, contains
from extractors.reports.facts.cues import hazard_words
from extractors.reports.facts.lines import Line
from extractors.reports.facts.patterns import NAME_CHARACTER, SOUND, either
from extractors.reports.facts.whereabouts import Whereabouts

MAX_LOCALITIES = 12

_NO_NAME = either(
    """[一多数两几] 十字 联合 当地 附近 部分 周边 境内 受灾 事发 地?震 危险 行政 高速 城市 首都 沿海 居民 [中大]小
    [上下][游坡]"""
)
_TOWN = either("(?<![城农山小])[镇乡村](?![镇村民庄长干委]) 街道")
_SITE = either("大[桥厦街道] 隧道 水库 [广机]场 小区 (?<![一-鿿]{3})高速 (?<![公道铁线马走])路(?![边旁上])")
# Without a segmenter, a name's start is sure only after a larger place or a preposition.
_IN_CHINA = re.compile(
    f"(?:(?<=[ 镇乡村在])|(?<=位于))(?!{_NO_NAME}){NAME_CHARACTER}{{2,4}}?(?:{_TOWN}|{_SITE})"
    f"|(?<![^,:])(?!{_NO_NAME}){NAME_CHARACTER}{{2,3}}?{_TOWN}"
)
_ABROAD = re.compile(f"(?:美|(?!美))({SOUND}{{2,9}}?)(?:[省州邦市县郡镇岛]|地区|[半群]岛)")


def read_localities(lines: Sequence[Line], hazard: str, where: Whereabouts) -> tuple[str, ...]:
    struck = (line for line in lines if line.opens or hazard_words(hazard).search(line.text))
    return tuple(dict.fromkeys(name for line in struck for name in _in_line(line, where)))[:MAX_LOCALITIES]


def _in_line(line: Line, where: Whereabouts) -> Iterator[str]:
    for sighting in where.by_line.get(line, ()):
        unplaced = sighting.mention.form == "abroad" or len(sighting.mention.ids) > 1
        if unplaced and sighting.may_be_struck and where.holds(sighting):
            yield sighting.mention.name
    in_china = any(contains(CHINA, id) for id in where.ids)
    yield from (_IN_CHINA if in_china else _ABROAD).findall(where.without_places(line))
