"""Chooses where the occurrence happened: down from the country, while one place clearly outweighs the others."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from extractors.places.gazetteer import CHINA, common_place, contains, lineage
from extractors.places.spots import find_spots
from extractors.reports.facts.cues import QUAKES, WIDESPREAD, hazard_words
from extractors.reports.facts.lines import Line
from extractors.reports.facts.patterns import any_of
from extractors.reports.facts.roles import BYSTANDER, NEAR, OFFICE, PASSING, PINPOINTED, STRUCK
from extractors.reports.facts.sightings import Sighting, find_sightings

COUNTRY, PROVINCE, BELOW = range(3)
"""The steps down."""
MIN_WEIGHTS = {COUNTRY: 0, PROVINCE: OFFICE, BELOW: 1.5 * OFFICE}
REPEAT_FACTOR = 0.6
"""Each further mention adds this much less, so that talk of a place does not outweigh a statement of the spot."""

# A place is struck as well as the weightiest when it has this share of its weight.
SPOT_SHARE = 0.9
WIDESPREAD_SHARE = 0.55
LISTED_SHARE = 0.25
EXAMPLE_SHARE = 0.4
"""A part with less than this share of the weight of the whole is only an example of it."""

LEAD = 2
"""How many sentences of the body may add places to the headline's by listing them with it."""
OPENING = 4
"""How many sentences of the body may name the town."""

_REGION = any_of(
    r"""[南北]方(?!电网|财经|[日工]报|都市|[+网]) [华江][北南东] [东西][北南](?:地区|多地|等地) [中东]东?部地区
    (?:我国|全国)(?:多|部分|大部|疫情|[东西南北中]) (?<![一-鿿])[各多]地 多省 \d个省 等\d*省 全国共 我国局地
    长江[中上] 流域 ^国家防总 ^各部门 联防联控"""
)
_DOMESTIC = any_of(
    r"""我国 全国多地 各地各部门 [南北]方 [华江][北南东] [江黄]淮 东北 长江 黄河 淮河 珠江 松花江 三峡 [渤黄东]海
    琼州海峡 国务院 国家防 防总 中央(?:气象台|财政|组织部) 应急管理部 水利部 民政部 财政部 科技部 农业部 [保银]监会
    [省市县]委 [我本全][省市县] 派出所 消防[官中大支] 人民[医法]院 [民交武]警 (?<!\d)1[12][09](?![\d多余人名]) 国道
    村民 小区 公安部 本报 [晨晚快时早]报(?:讯|记者) [一二]审 [京沪][一-鿿]{1,2}高速"""
)

Parts = Mapping[str, Sequence[Sighting]]
"""Sightings, by the country, province, city or county that they lie in."""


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


def read_whereabouts(lines: Sequence[Line], hazard: str, dated: Line | None) -> Whereabouts:
    """`dated` is the line that says when the occurrence happened."""
    sightings = find_sightings(lines, hazard, dated)
    by_line = {line: list(seen) for line, seen in groupby(sightings, lambda sighting: sighting.line)}
    regional = (hazard in WIDESPREAD or hazard == "landslide") and _is_regional(lines, sightings)
    ids = _descend(None, sightings, hazard, regional=regional)
    domestic = any(_DOMESTIC.search(line.text) for line in lines)
    if (
        domestic
        and ids
        and not contains(CHINA, ids[0])
        and all(s.role <= BYSTANDER and s.line.rank > 1 for s in sightings)
    ):
        ids = ()
    has_spot = hazard not in WIDESPREAD or hazard == "wildfire"
    if has_spot and (spot := _from_spot(ids, lines, sightings, hazard)):
        return Whereabouts((spot[0],), spot[1].sentence, by_line)
    if not ids and domestic:
        ids = (CHINA,)
    where = Whereabouts(ids, None, by_line)
    best = max(filter(where.holds, sightings), key=lambda s: (s.line.rank > 0, s.weight), default=None)
    return where._replace(sentence=best.line.sentence) if best else where


def _from_spot(
    ids: Sequence[str], lines: Sequence[Line], sightings: Sequence[Sighting], hazard: str
) -> tuple[str, Line] | None:
    """The place of the first town or landmark, for a report that names nothing below a province."""
    above = ids[0] if ids else CHINA
    named = (id for s in sightings if s.role > OFFICE for id in s.mention.ids if contains(above, id))
    if len(ids) > 1 or not contains(CHINA, above) or any(len(lineage(id)) > BELOW for id in (above, *named)):
        return None
    for line in lines:
        if line.rank <= 1 or (line.rank <= OPENING and hazard_words(hazard).search(line.text)):
            for bearers in find_spots(line.text):
                holder = common_place(id for id in bearers if contains(above, id))
                if holder and holder.id != above:
                    return holder.id, line
    return None


def _is_regional(lines: Sequence[Line], sightings: Sequence[Sighting]) -> bool:
    """Whether the report opens with a region larger than a province, and no headline or landfall picks one out."""
    if _is_pinpointed(sightings) or any(s.line.rank == 0 and s.mention.ids != (CHINA,) for s in sightings):
        return False
    return any(_REGION.search(line.text) for line in lines if line.rank <= 1)


def _descend(above: str | None, sightings: Sequence[Sighting], hazard: str, *, regional: bool) -> tuple[str, ...]:
    here = (above,) if above else ()
    step = min(len(lineage(above)), BELOW) if above else COUNTRY
    parts = _by_part(above, sightings)
    if not parts:
        return here
    first = max(parts, key=lambda id: (hazard in QUAKES and _is_pinpointed(parts[id]), _total(parts[id])))
    if not _is_borne_out(first, parts, sightings, hazard, step):
        return here
    # A passing mention elsewhere does not settle which 朝阳区 the report is about.
    open_names = [
        s for s in sightings if len(s.mention.ids) > 1 and not any(contains(first, id) for id in s.mention.ids)
    ]
    if step == PROVINCE and _total(open_names) > _total(parts[first]):
        return here

    struck = _struck_with(first, parts, hazard, step)
    if step == COUNTRY and hazard in WIDESPREAD and CHINA in struck and _is_home_story(parts[CHINA]):
        first, struck = CHINA, (CHINA,)
    if len(struck) > 1:
        return here if step == BELOW else struck
    if step == PROVINCE and regional:
        return here
    if hazard in WIDESPREAD and step != COUNTRY and _is_example(first, parts, sightings, step):
        return here
    if hazard == "cyclone" and step == BELOW and _is_about_the_whole(parts, sightings):
        return here
    return _descend(first, parts[first], hazard, regional=regional)


def _is_home_story(in_china: Sequence[Sighting]) -> bool:
    """A headline on a part of China: where the storm went on to, or the fire came from, is another story."""
    return any(s.line.rank == 0 and s.mention.ids != (CHINA,) and not s.listed for s in in_china)


def _is_about_the_whole(parts: Parts, sightings: Sequence[Sighting]) -> bool:
    """Whether the headline is on a province or a city, and names neither a part of it nor a landfall."""
    headed = any(s.line.rank == 0 and "登陆" not in s.line.text for s in sightings)
    return headed and not any(map(_is_headed, parts.values()))


def _by_part(above: str | None, sightings: Sequence[Sighting]) -> Parts:
    """The sightings by the part of `above` that they lie in. Namesakes in different parts count for none."""
    depth = len(lineage(above)) if above else 0
    parts = defaultdict(list)
    for sighting in sightings:
        paths = {lineage(id)[depth : depth + 1] for id in sighting.mention.ids if not above or contains(above, id)}
        if len(paths) == 1 and (path := paths.pop()):
            parts[path[0].id].append(sighting)
    return parts


def _total(sightings: Sequence[Sighting]) -> float:
    weights = sorted((sighting.weight for sighting in sightings), reverse=True)
    return sum(weight * REPEAT_FACTOR**n for n, weight in enumerate(weights))


def _strongest(sightings: Sequence[Sighting]) -> Sighting:
    return max(sightings, key=lambda sighting: sighting.weight)


def _is_headed(sightings: Sequence[Sighting]) -> bool:
    return any(s.line.rank == 0 for s in sightings)


def _heads_a_list(sightings: Sequence[Sighting], hazard: str) -> bool:
    """Whether the headline gives it as one of several that were struck, however little the body says of it."""
    least_role = BYSTANDER if hazard in WIDESPREAD else STRUCK
    return any(s.line.rank == 0 and s.listed and s.role >= least_role for s in sightings)


def _is_pinpointed(sightings: Sequence[Sighting]) -> bool:
    return any(s.role == PINPOINTED and s.line.rank <= OPENING for s in sightings)


def _is_borne_out(first: str, parts: Parts, sightings: Sequence[Sighting], hazard: str, step: int) -> bool:
    seen = parts[first]
    # Both ends of a road, though neither is the spot, give the place that holds them.
    if len(parts) == 1 and len({s.mention.ids for s in seen if s.role == PASSING}) > 1:
        return True
    # The only place that a report names is the scene, even if it names just its fire brigade.
    if step != COUNTRY and len(seen) == len(sightings) and any(s.role == OFFICE or s.weight >= OFFICE for s in seen):
        return True
    # A quake's report visits many places around the one that it is called after.
    if hazard in QUAKES and step == BELOW:
        return any(s.role >= STRUCK or (s.line.rank <= 1 and s.role > OFFICE) for s in seen)
    # A late aside does not narrow down a place that the report has already given.
    aside = not any(s.role >= STRUCK or s.line.rank <= OPENING or s.mention.start < s.mention.last for s in seen)
    if step == BELOW and aside and len(seen) < len(sightings):
        return False
    return _total(seen) >= MIN_WEIGHTS[step]


def _struck_with(first: str, parts: Parts, hazard: str, step: int) -> tuple[str, ...]:
    """The weightiest part, and the others that the occurrence reached as well."""
    widespread = hazard in WIDESPREAD
    top = _total(parts[first])
    strongest = _strongest(parts[first])
    spreads = widespread or (hazard in QUAKES and step == COUNTRY)
    headed = _is_headed(parts[first])
    lists = {
        s.line
        for s in parts[first]
        if s.listed and (s is strongest or (spreads and s.role >= (STRUCK if step != COUNTRY else NEAR)))
        if s.line.rank <= LEAD or step == COUNTRY or not headed
    }
    # Unless a headline or a landfall picks one out, a flood is in every part that it is said to have struck.
    picked = headed or (step == PROVINCE and any(s.role == PINPOINTED for s in parts[first]))
    least_role = PINPOINTED if picked else NEAR if step == PROVINCE or _is_pinpointed(parts[first]) else BYSTANDER

    def is_struck(seen: Sequence[Sighting]) -> bool:
        if step == PROVINCE and _heads_a_list(seen, hazard) and _heads_a_list(parts[first], hazard):
            return True
        in_one_list = any(s.listed and s.line in lists for s in seen)
        if not (widespread or in_one_list or step == BELOW):
            # One spot is in two provinces or countries only when they are named together.
            return seen is parts[first]
        on_a_par = widespread and (_is_headed(seen) or not headed)
        share = LISTED_SHARE if in_one_list else WIDESPREAD_SHARE if on_a_par else SPOT_SHARE
        return _total(seen) >= top * share or (
            widespread and step != COUNTRY and any(s.role >= least_role for s in seen)
        )

    return tuple(sorted(id for id, seen in parts.items() if is_struck(seen)))


def _is_example(first: str, parts: Parts, sightings: Sequence[Sighting], step: int) -> bool:
    """Whether a part only illustrates a flood or a storm that the report places in the whole."""
    top = _total(parts[first])
    leads = any(sighting.line.rank <= 1 for sighting in parts[first])
    if step == PROVINCE:
        alone = sum(_strongest(seen).role > PASSING for seen in parts.values()) == 1
        return not leads and top < (BYSTANDER if alone else STRUCK)
    whole = _total([s for s in sightings if not any(s in seen for seen in parts.values())])
    least = max(NEAR, EXAMPLE_SHARE * whole) if whole else BYSTANDER
    return _strongest(parts[first]).listed or top < least or (not leads and len(parts) > 1)
