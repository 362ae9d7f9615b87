"""Weighs each place that a report names by how surely it is where the occurrence happened."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from extractors.places.gazetteer import CHINA, lineage, place
from extractors.places.mentions import Mention, find_mentions, narrow
from extractors.places.spots import landmarks, names_town_of, outlets
from extractors.reports.facts.cues import hazard_words
from extractors.reports.facts.lines import Line, clause_after, clause_before
from extractors.reports.facts.patterns import any_of
from extractors.reports.facts.roles import BYSTANDER, NEAR, OFFICE, PASSING, PINPOINTED, is_helped, read_role

TITLE_WEIGHT, LEAD_WEIGHT = 3.0, 2.0
"""The second is for the first sentence, and for the one that says when it happened. The others weigh 1."""
LATE_RANK, LATE_WEIGHT = 10, 0.5
"""From this sentence on, a long story has mostly moved on to other scenes."""

ASTRAY = 0.15
"""A further factor for a name from a country that the report never names: likely a namesake, or a person."""

_ROUTE_JOINT = re.compile("[至到往—-]|[开飞驶发]往")
_SMALLER_AFTER = any_of(r"[^,、]{0,4}?(?:[镇乡村段]|街道|境内|城区|开发区|工业区) \d [一某]")
_RESPONDER_AFTER = any_of("警方 消防 交警 公安 卫生 安监")
_OUTLET_KIND = any_of("[日晚晨早时商快]报 都市报 青年报 新闻网 在线")
_LIST_JOINTS = ("", "、", "和", "与", "及", "以及")


class Sighting(NamedTuple):
    line: Line
    mention: Mention
    role: float
    prominence: float
    listed: bool
    """True when it is one of several places in a row."""

    @property
    def weight(self) -> float:
        return self.role * self.prominence


def find_sightings(lines: Sequence[Line], hazard: str, dated: Line | None) -> list[Sighting]:
    """`dated` is the line that says when the occurrence happened."""
    text = "\n".join(line.text for line in lines)
    named = [sighting for line in lines for sighting in _in_line(line, hazard, dated=line is dated)]
    sure = [sighting.mention for sighting in named if not _is_open(sighting.mention)]
    sure += [found for s in named if _is_open(s.mention) and (found := _borne_out_by_a_town(s, text))]
    around = _with_holders(mention.ids[0] for mention in sure)
    local = _with_holders(id for line in lines for id in _served_by(line.outlet))
    local |= _with_holders(ids[0] for name, ids in landmarks().items() if name in text)
    countries = {lineage(mention.ids[0])[0].id for mention in sure if mention.form != "abroad"}
    at_home = CHINA in countries or not countries

    sightings = []
    for sighting in named:
        mention = sighting.mention._replace(ids=narrow(narrow(sighting.mention.ids, around), local))
        supported = any(above.id in around or above.id in local for above in lineage(mention.ids[0])[1:])
        if supported or not _is_doubtful(mention) or (at_home and _reads_as_place(sighting, hazard)):
            sightings.append(sighting._replace(mention=mention))
    return _with_helpers_discounted(_with_strays_discounted(sightings, countries - {CHINA}))


def _with_holders(ids: Iterable[str]) -> set[str]:
    return {above.id for id in ids for above in lineage(id)}


def _with_strays_discounted(sightings: list[Sighting], foreign: Container[str]) -> list[Sighting]:
    """Where a named country is struck, 里士满 may not be America's, and 首尔市龙山区 is not Liaoyuan's."""
    if not any(s.role >= NEAR and s.mention.form != "abroad" and s.mention.ids[0] in foreign for s in sightings):
        return sightings
    names_china = any(place(s.mention.ids[0]).parent and not _is_lone_county(s.mention) for s in sightings)

    def is_stray(mention: Mention) -> bool:
        if mention.form == "abroad":
            return mention.ids[0] not in foreign
        return _is_lone_county(mention) and not names_china

    return [s._replace(role=s.role * ASTRAY) if is_stray(s.mention) else s for s in sightings]


def _with_helpers_discounted(sightings: list[Sighting]) -> list[Sighting]:
    """A province that sends help to another (佛山队伍驰援海南) is not struck, however often the report names it."""
    helped = [s for s in sightings if is_helped(s.line.text, s.mention.start)]
    helpers = {
        _province(s)
        for target in helped
        for s in sightings
        if s.line is target.line
        and 0 <= target.mention.start - s.mention.start <= len(clause_before(s.line.text, target.mention.start))
    } - {None, *map(_province, helped)}
    return [s._replace(role=min(s.role, PASSING)) if _province(s) in helpers else s for s in sightings]


def _province(sighting: Sighting) -> str | None:
    levels = lineage(sighting.mention.ids[0])
    return levels[1].id if len(levels) > 1 else None


def _is_open(mention: Mention) -> bool:
    return len(mention.ids) > 1 or _is_doubtful(mention)


def _borne_out_by_a_town(sighting: Sighting, text: str) -> Mention | None:
    """通州西集镇 is in Beijing's 通州."""
    address = clause_after(sighting.line.text, sighting.mention.end)
    ids = tuple(id for id in sighting.mention.ids if names_town_of(id, address, text))
    return sighting.mention._replace(ids=ids) if len(ids) == 1 else None


def _served_by(outlet: str) -> Iterator[str]:
    """The home of a local outlet. It settles a namesake, but is never itself taken for the place."""
    if outlet:
        yield from (ids[0] for name, ids in outlets().items() if name in outlet)
        yield from (m.ids[0] for m in find_mentions(_OUTLET_KIND.sub(" ", outlet)) if not _is_open(m))


def _in_line(line: Line, hazard: str, *, dated: bool) -> Iterator[Sighting]:
    runs: list[list[Mention]] = []
    for mention in find_mentions(line.text):
        if runs and _are_listed(runs[-1][-1], mention, line.text):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    on_topic = bool(hazard_words(hazard).search(line.text))
    prominence = _prominence(line, dated=dated)
    previous_end = None
    for run in runs:
        if previous_end and _ROUTE_JOINT.fullmatch(line.text, previous_end, run[0].start):
            role = PASSING
        else:
            role = read_role(line.text, run[0].start, run[-1].end, hazard) or (NEAR if on_topic else BYSTANDER)
        previous_end = run[-1].end
        for mention in run:
            # Chinese news places what happens at home by its province: a bare 中国 is one that helps or condoles.
            helps = mention.ids == (CHINA,) and role < PINPOINTED
            listed = len(run) > 1 or line.text.startswith("等", mention.end)
            yield Sighting(line, mention, min(role, OFFICE) if helps else role, prominence, listed)


def _prominence(line: Line, *, dated: bool) -> float:
    if line.rank == 0:
        return TITLE_WEIGHT
    return LEAD_WEIGHT if line.rank == 1 or dated else 1 if line.rank < LATE_RANK else LATE_WEIGHT


def _are_listed(first: Mention, second: Mention, text: str) -> bool:
    """A headline joins two places with a blank only at its start, or before a word such as 边境."""
    joint = text[first.end : second.start]
    if joint == " ":
        return first.start == 0 or text.startswith(("边境", "交界", "等"), second.end)
    return joint in _LIST_JOINTS


def _is_lone_county(mention: Mention) -> bool:
    return mention.start == mention.last and place(mention.ids[0]).level == "county"


def _is_doubtful(mention: Mention) -> bool:
    """Two characters that spell a county are often a mere word, or the end of another name."""
    return mention.end - mention.start == 2 and _is_lone_county(mention)


def _reads_as_place(sighting: Sighting, hazard: str) -> bool:
    line, mention = sighting.line, sighting.mention
    before = clause_before(line.text, mention.start)
    opens = not before or before.endswith(("在", "位于", " ", "】", "日"))
    marked = line.rank == 0 or mention.form != "short" or _SMALLER_AFTER.match(line.text, mention.end)
    attends = _RESPONDER_AFTER.match(line.text, mention.end)
    if before.endswith("登陆") or is_helped(line.text, mention.start):
        return True
    return bool((opens and marked) or attends or hazard_words(hazard).match(line.text, mention.end))
