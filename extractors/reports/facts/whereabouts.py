"""Chooses where the occurrence happened: down from the country, while one place clearly outweighs the others."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from extractors.places.gazetteer import CHINA, contains, lineage
from extractors.reports.facts.cues import WIDESPREAD
from extractors.reports.facts.lines import Line
from extractors.reports.facts.patterns import any_of
from extractors.reports.facts.sightings import OFFICE, PASSING, STRUCK, Sighting, find_sightings

COUNTRY, PROVINCE, BELOW = range(3)
"""The steps down."""

# A place is struck as well as the weightiest when it has this share of its weight.
SPOT_SHARE = 0.9
WIDESPREAD_SHARES = {COUNTRY: 0.55, PROVINCE: 0.35, BELOW: 0.35}
LISTED_SHARE = 0.3
REGIONAL_SHARE = 0.1
MIN_SPOT_WEIGHTS = {COUNTRY: 0, PROVINCE: OFFICE, BELOW: 0.5}

_REGION = any_of(
    """[南北]方 [华江][北南东] [东西][北南](?:地区|多地|等地) [中东]东?部地区 (?:我国|全国)(?:多|部分|大部|[东西南北中])
    ^各地 (?<![一-鿿])多地 多省 全国共 长江[中上] 流域 京津冀"""
)
_DOMESTIC = any_of(
    r"""我国 全国多地 各地各部门 [南北]方 [华江][北南东] [江黄]淮 东北 长江 黄河 淮河 珠江 松花江 三峡 [渤黄东]海
    琼州海峡 国务院 国家防 防总 中央气象台 应急管理部 水利部 民政部 财政部 科技部 农业部 [保银]监会 [省市县]委
    [我本全][省市县] 派出所 消防[官中大支] 人民[医法]院 [民交武]警 (?<!\d)1[12][09](?![\d多余人名]) 国道 村民 小区
    公安部 本报"""
)


class Whereabouts(NamedTuple):
    ids: tuple[str, ...]
    """One place, or each of several provinces or countries."""
    sentence: int | None
    by_line: Mapping[Line, Sequence[Sighting]]
    """Every place that the report names."""

    def holds(self, sighting: Sighting) -> bool:
        return any(contains(id, named) for id in self.ids for named in sighting.mention.ids)

    def without_places(self, line: Line, *, keep_abroad: bool = False) -> str:
        """The line with the gazetteer's places blanked, so that a name that follows one starts cleanly."""
        characters = list(line.text)
        for sighting in self.by_line.get(line, ()):
            mention = sighting.mention
            end = mention.last if keep_abroad and mention.form == "abroad" else mention.end
            characters[mention.start : end] = " " * (end - mention.start)
        return "".join(characters)


def read_whereabouts(lines: Sequence[Line], hazard: str) -> Whereabouts:
    sightings = find_sightings(lines, hazard)
    widespread = hazard in WIDESPREAD
    ids = _descend(None, sightings, widespread=widespread, regional=widespread and _is_regional(lines, sightings))
    if not ids and any(_DOMESTIC.search(line.text) for line in lines):
        ids = (CHINA,)
    where = Whereabouts(ids, None, {line: list(seen) for line, seen in groupby(sightings, lambda s: s.line)})
    best = max(filter(where.holds, sightings), key=lambda s: (s.line.rank > 0, s.weight), default=None)
    return where._replace(sentence=best.line.sentence) if best else where


def _is_regional(lines: Sequence[Line], sightings: Sequence[Sighting]) -> bool:
    """Whether the report opens with a region larger than a province, and its headline picks none out."""
    if any(sighting.line.rank == 0 and sighting.mention.ids != (CHINA,) for sighting in sightings):
        return False
    return any(_REGION.search(line.text) for line in lines if line.rank <= 1)


def _descend(above: str | None, sightings: Sequence[Sighting], *, widespread: bool, regional: bool) -> tuple[str, ...]:
    here = (above,) if above else ()
    step = min(len(lineage(above)), BELOW) if above else COUNTRY
    parts = _by_part(above, sightings)
    if not parts:
        return here
    first = max(parts, key=lambda id: _total(parts[id]))
    # Both ends of a road, though neither is the spot, give its province.
    is_route = step == PROVINCE and len(parts) == 1 and sum(s.part == PASSING for s in parts[first]) > 1
    if _total(parts[first]) < MIN_SPOT_WEIGHTS[step] and not is_route:
        return here
    # A passing mention elsewhere does not settle which 朝阳区 the report is about.
    open_names = [
        s for s in sightings if len(s.mention.ids) > 1 and not any(contains(first, id) for id in s.mention.ids)
    ]
    if step == PROVINCE and _total(open_names) > _total(parts[first]):
        return here

    across_provinces = regional and step == PROVINCE
    share = REGIONAL_SHARE if across_provinces else WIDESPREAD_SHARES[step] if widespread else SPOT_SHARE
    struck = _struck_with(first, parts, share)
    if len(struck) > 1:
        return here if step == BELOW else struck
    if across_provinces or (widespread and step != COUNTRY and _is_example(first, parts, sightings, step)):
        return here
    return _descend(first, parts[first], widespread=widespread, regional=regional)


def _by_part(above: str | None, sightings: Sequence[Sighting]) -> dict[str, list[Sighting]]:
    """The sightings by the part of `above` that they lie in. Namesakes in different parts count for none."""
    depth = len(lineage(above)) if above else 0
    parts = defaultdict(list)
    for sighting in sightings:
        paths = {lineage(id)[depth : depth + 1] for id in sighting.mention.ids if not above or contains(above, id)}
        if len(paths) == 1 and (path := paths.pop()):
            parts[path[0].id].append(sighting)
    return parts


def _total(sightings: Sequence[Sighting]) -> float:
    return sum(sighting.weight for sighting in sightings)


def _strongest(sightings: Sequence[Sighting]) -> Sighting:
    return max(sightings, key=lambda sighting: sighting.weight)


def _struck_with(first: str, parts: dict[str, list[Sighting]], share: float) -> tuple[str, ...]:
    top, strongest = _total(parts[first]), _strongest(parts[first])
    struck = []
    for id, seen in parts.items():
        in_one_list = strongest.listed and any(s.listed and s.line is strongest.line for s in seen)
        if _total(seen) >= top * (min(share, LISTED_SHARE) if in_one_list else share):
            struck.append(id)
    return tuple(sorted(struck))


def _is_example(first: str, parts: dict[str, list[Sighting]], sightings: Sequence[Sighting], step: int) -> bool:
    """Whether a part only illustrates a flood or a storm that the report places in the whole."""
    top = _total(parts[first])
    leads = any(sighting.line.rank <= 1 for sighting in parts[first])
    if step == PROVINCE:
        addressed = len(parts) == 1 and any(s.mention.start < s.mention.last for s in parts[first])
        return not (leads or addressed) and top < STRUCK
    whole = _total(sightings) - sum(map(_total, parts.values()))
    return _strongest(parts[first]).listed or top < max(STRUCK, LISTED_SHARE * whole) or (not leads and len(parts) > 1)
