"""Chooses where the occurrence happened, among the places that a report names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extractors.places.gazetteer import CHINA, contains, lineage, place
from extractors.places.mentions import Mention, find_mentions, narrow
from extractors.reports.facts.cues import WIDESPREAD, striking_words
from extractors.reports.facts.lines import Line, clause_after, clause_before

_ELSEWHERE_BEFORE = re.compile(
    r"(?:来自|[从由距]|距离|[开飞驶送转运前发]往|送[到至]|转[至到院]|返回|驻|老家在?|家住|籍贯|邻国|记者在|一名|\d名|[和与同]|据|向)$"
)
_ELSEWHERE_AFTER = re.compile(
    r"人(?![员民口数群])|[开飞驶发]往|至|出发|起飞|以[东西南北]|游客|公民|旅客|乘客|工人|留学生|救援队|医疗队|驻|总领"
)
_BODY_AFTER = re.compile(
    r"[^,、]{0,5}?(?:政府|[省市县区州]委|消防|公安|警方|交警|武警|军区|医院|气象|部门|媒体|[局厅部办队]|总[统理]|官员|主席|中心|红十字|通讯社|电视台)"
)
_FELT = re.compile("震感|有感|感觉到|感受到")
_FORECAST = re.compile("预计|预报|未来|明[天后日]")
_DOMESTIC = re.compile(
    "我国|全国多地|[南北]方|国家防|防总|中央气象台|应急管理部|水利部|民政部|国务院|长江|黄河|淮河|珠江|松花江|[华江][北南东]|江淮|黄淮|东北地区"
    "|[省市县]委|派出所|消防[官中大支]|人民医院|民警|交警|武警|[我本全][省市县]|1[12][09]|国道|村民"
)


class Sighting(NamedTuple):
    line: Line
    mention: Mention
    weight: float


class Whereabouts(NamedTuple):
    ids: tuple[str, ...]
    sentence: int | None
    sightings: Sequence[Sighting]


def read_whereabouts(lines: Sequence[Line], hazard: str) -> Whereabouts:
    sightings = list(_sightings(lines, hazard))
    ids = _descend(None, sightings, hazard)
    if not ids and any(_DOMESTIC.search(line.text) for line in lines):
        ids = (CHINA,)
    shown = [s for s in sightings if any(contains(id, s.mention.ids[0]) for id in ids)]
    return Whereabouts(
        ids, max(shown, key=lambda s: (s.line.rank > 0, s.weight)).line.index if shown else None, sightings
    )


def _sightings(lines: Sequence[Line], hazard: str) -> Iterator[Sighting]:
    found = [(line, mention) for line in lines for mention in find_mentions(line.text)]
    sure = [m.ids[0] for _, m in found if len(m.ids) == 1 and not _is_doubtful(m, _)]
    around = {above.id for id in sure for above in lineage(id)[1:]}
    for line, mention in found:
        mention = mention._replace(ids=narrow(mention, sure))
        weight = _weight(line, mention, hazard)
        if _is_doubtful(mention, line) and not any(above.id in around for above in lineage(mention.ids[0])):
            if not (line.rank == 0 and mention.start == 0 or striking_words(hazard).match(line.text, mention.end)):
                continue
        if weight:
            yield Sighting(line, mention, weight)


def _is_doubtful(mention: Mention, line: Line) -> bool:
    return mention.form == "short" and mention.end - mention.start == 2 and place(mention.ids[0]).level == "county"


def _weight(line: Line, mention: Mention, hazard: str) -> float:
    text = line.text
    before, after = clause_before(text, mention.start), clause_after(text, mention.end)
    if _FELT.search(after) or _FORECAST.search(text, 0, mention.start):
        return 0
    weight = 3.0 if line.rank == 0 else 2.0 if line.rank == 1 else 1.0
    if _ELSEWHERE_BEFORE.search(before) or _ELSEWHERE_AFTER.match(after):
        return 0.1 * weight
    if _BODY_AFTER.match(after):
        return 0.3 * weight
    words = striking_words(hazard)
    return weight * (1.5 if words.search(after) else 1 if words.search(text) else 0.5)


def _descend(above: str | None, sightings: Sequence[Sighting], hazard: str) -> tuple[str, ...]:
    depth = len(lineage(above)) if above else 0
    weights: dict[str, float] = defaultdict(float)
    for sighting in sightings:
        below = {
            lineage(id)[depth].id if len(lineage(id)) > depth else None
            for id in sighting.mention.ids
            if not above or contains(above, id)
        }
        if len(below) == 1 and (child := below.pop()):
            weights[child] += sighting.weight
    here = (above,) if above else ()
    if not weights:
        return here
    top = max(weights.values())
    rivals = [id for id, weight in weights.items() if weight >= top * (0.4 if hazard in WIDESPREAD else 0.9)]
    if len(rivals) > 1:
        return tuple(sorted(rivals)) if depth < 2 else here
    if depth > 1 and top < (2 if hazard in WIDESPREAD else 0.25):
        return here
    return _descend(rivals[0], sightings, hazard)
