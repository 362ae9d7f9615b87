"""Chooses where the occurrence happened, among the places that a report names.

Each mention gets a weight from its position and its part in the sentence. The choice then goes down from the
country, level by level, while one place clearly outweighs the others.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extractors.places.gazetteer import CHINA, contains, lineage, place
from extractors.places.mentions import Mention, find_mentions, narrow
from extractors.reports.facts.cues import WIDESPREAD, hazard_words
from extractors.reports.facts.lines import Line, clause_after, clause_before

TITLE_WEIGHT, LEAD_WEIGHT = 3.0, 2.0
PASSING, OFFICE = 0.05, 0.3
"""Factors for a place that someone comes from or goes to, and for one that only names an office."""

_PASSING_BEFORE = re.compile(
    r"(?:来自|(?<!记者)从|[由距]|距离|[开飞驶送转运前发]往|送[到至]|转[至到院]|返回|回到|老家在?|家住|籍贯|邻国|靠近|毗邻|[\d一两三]名|向|[《<]|抽调|调[集派])$"
)
_PASSING_AFTER = re.compile(
    r"人(?![员民口数群])|[^,]{0,3}?(?:[开飞驶发]往|出发|起飞)|至|以[东西南北]|[游旅乘]客|公民|工人|留学生|登山者|船员|同胞|驻|总领|援"
    r"|[^,]{0,4}?(?:救援队|医疗队|储备库)|的邻国"
)
_OFFICE_AFTER = re.compile(
    r"[^,、]{0,5}?(?:政府|[省市县区州]委|消防|公安|警方|交警|武警|军区|医院|法院|气象|部门|媒体|[局厅办队]|[^东西南北中]部|总[统理]|官员|主席|中心"
    r"|红十字|通讯社|电视台|公司|委员会|防[总指]|火车站)"
)
_CRAFT_AFTER = re.compile(r"[^,在]{0,12}?(?:[客军战飞货]机|直升机|火箭|飞船|[货客油邮]轮|[货渔]船|军舰)")
_FELT = re.compile("震感|有感|感觉到|感受到")
_FORECAST = re.compile("预计|预报|未来|明[天后日]")
_EPICENTRE = re.compile("震中(?:位[于置]|在)|事发地?[于在]|发生在|位于")
_LISTED = re.compile("[、和与及]?|以及")
_MANY_PROVINCES = re.compile(
    r"[南北]方|[华江][北南东]|[东西][北南](?:地区|多地|等地)|[中东]东?部地区|(?:我国|全国)(?:多|部分|大部|[东西南北中])|^各地|多省|长江[中上流]|流域|(?<![一-鿿])多地|全国共|京津冀"
)
_DOMESTIC = re.compile(
    "我国|全国多地|各地各部门|[南北]方|国家防|防总|中央气象台|应急管理部|[水民财科农][利政技业]部|[保银]监会|国务院|长江|黄河|淮河|珠江|松花江|三峡|[华江][北南东]"
    "|[江黄]淮|东北|[渤黄东]海|琼州海峡|[省市县]委|派出所|消防[官中大支]|人民[医法]院|民警|交警|武警|[我本全][省市县]|(?<!\\d)1[12][09](?![\\d多余人名])|国道|村民|小区|本报"
)
_WITHIN = re.compile(r"[^,、]{0,4}?(?:[镇乡村]|街道|境内|城区)|\d|[一某]")


class Sighting(NamedTuple):
    line: Line
    mention: Mention
    weight: float
    listed: bool
    """True when it is one of several places in a row."""


class Whereabouts(NamedTuple):
    ids: tuple[str, ...]
    sentence: int | None
    sightings: Sequence[Sighting]


def read_whereabouts(lines: Sequence[Line], hazard: str) -> Whereabouts:
    sightings = list(_sightings(lines, hazard))
    ids = _descend(None, sightings, hazard, many_provinces=hazard in WIDESPREAD and _spans_provinces(lines, sightings))
    if not ids and any(_DOMESTIC.search(line.text) for line in lines):
        ids = (CHINA,)
    shown = [s for s in sightings if any(contains(id, named) for id in ids for named in s.mention.ids)]
    best = max(shown, key=lambda sighting: (sighting.line.rank > 0, sighting.weight), default=None)
    return Whereabouts(ids, best.line.sentence if best else None, sightings)


def _spans_provinces(lines: Sequence[Line], sightings: Sequence[Sighting]) -> bool:
    """Whether the report opens with a region larger than a province, and its headline picks none out."""
    if any(sighting.line.rank == 0 and sighting.mention.ids != (CHINA,) for sighting in sightings):
        return False
    return any(_MANY_PROVINCES.search(line.text) for line in lines if line.rank <= 1)


def _sightings(lines: Sequence[Line], hazard: str) -> Iterator[Sighting]:
    found = [(line, find_mentions(line.text)) for line in lines]
    sure = [m for _, mentions in found for m in mentions if len(m.ids) == 1 and not _is_doubtful(m)]
    context = {mention.ids[0] for mention in sure}
    around = {above.id for id in context for above in lineage(id)[1:]}
    countries = {lineage(mention.ids[0])[0].id for mention in sure if mention.form != "abroad"}
    abroad = bool(countries - {CHINA}) and CHINA not in countries
    for line, mentions in found:
        head = 0
        for n, mention in enumerate(mentions):
            follows = n > 0 and bool(_LISTED.fullmatch(line.text, mentions[n - 1].end, mention.start))
            leads = n + 1 < len(mentions) and bool(_LISTED.fullmatch(line.text, mention.end, mentions[n + 1].start))
            head = head if follows else mention.start
            mention = mention._replace(ids=narrow(mention, context))
            if _is_doubtful(mention) and around.isdisjoint(above.id for above in lineage(mention.ids[0])):
                if abroad or not _reads_as_place(line, mention, hazard):
                    continue
            weight = _weight(line, mention._replace(start=head), hazard)
            if mention.form == "abroad" and countries - {CHINA} and mention.ids[0] not in countries:
                weight *= OFFICE  # Names abroad have many namesakes, and hide inside longer names.
            listed = follows or leads or line.text.startswith("等", mention.end)
            if weight:
                yield Sighting(line, mention, weight, listed)


def _is_doubtful(mention: Mention) -> bool:
    """Two characters that spell a county are often a mere word, or the end of another name."""
    return mention.end - mention.start == 2 and place(mention.ids[0]).level == "county"


def _reads_as_place(line: Line, mention: Mention, hazard: str) -> bool:
    before = clause_before(line.text, mention.start)
    opens = not before or before.endswith(("在", "位于", " ", "】", "日"))
    return bool(
        hazard_words(hazard).match(line.text, mention.end)
        or (opens and (line.rank == 0 or mention.form != "short" or _WITHIN.match(line.text, mention.end)))
    )


def _weight(line: Line, mention: Mention, hazard: str) -> float:
    text = line.text
    before, after = clause_before(text, mention.start), clause_after(text, mention.end)
    words = hazard_words(hazard)
    if _FELT.search(after) or _FORECAST.search(text, max(mention.start - 80, 0), mention.start):
        return 0
    weight = TITLE_WEIGHT if line.rank == 0 else LEAD_WEIGHT if line.rank == 1 else 1.0
    if _PASSING_BEFORE.search(before) or _PASSING_AFTER.match(after):
        return PASSING * weight
    if (_OFFICE_AFTER.match(after) or before.endswith(("据", "援引"))) and not (
        before.endswith(("在", "位于")) and words.search(after)
    ):
        return OFFICE * weight
    if _CRAFT_AFTER.match(after) and not before.endswith("在"):
        return 0.5 * weight
    if _EPICENTRE.search(before[-6:]) or (before.endswith("在") and words.search(after)):
        return 2.5 * weight
    return weight * (1.5 if words.search(after) else 1 if words.search(text) else 0.5)


def _descend(above: str | None, sightings: Sequence[Sighting], hazard: str, *, many_provinces: bool) -> tuple[str, ...]:
    depth = len(lineage(above)) if above else 0
    inside: dict[str, list[Sighting]] = defaultdict(list)
    own = 0.0
    for sighting in sightings:
        paths = [lineage(id) for id in sighting.mention.ids if not above or contains(above, id)]
        children = {path[depth].id if len(path) > depth else None for path in paths}
        if children == {None}:
            own += sighting.weight
        elif len(children) == 1 and (child := children.pop()):
            inside[child].append(sighting)
    here = (above,) if above else ()
    weights = {id: sum(sighting.weight for sighting in seen) for id, seen in inside.items()}
    if not weights:
        return here
    first = max(weights, key=weights.__getitem__)
    top = weights[first]
    widespread = hazard in WIDESPREAD
    strongest = max(inside[first], key=lambda sighting: sighting.weight)
    share = 0.9 if not widespread else 0.55 if depth == 0 else 0.35
    if many_provinces and depth == 1:
        share = 0.1
    rivals = {id for id, weight in weights.items() if weight >= top * share}
    if strongest.listed:
        rivals |= {
            id
            for id, seen in inside.items()
            if weights[id] >= 0.3 * top and any(s.listed and s.line is strongest.line for s in seen)
        }
    if len(rivals) > 1:
        return tuple(sorted(rivals)) if depth < 2 else here
    if depth == 1 and many_provinces:
        return here
    if depth and top < PASSING * TITLE_WEIGHT * 1.5:
        return here
    if depth > 1:
        if strongest.listed and widespread:
            return here
        if top < (max(1.5, 0.3 * own) if widespread else 0.5):
            return here
    return _descend(first, inside[first], hazard, many_provinces=many_provinces)
