"""Chooses where the occurrence happened, among the places that a report names and the divisions above them."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from extractors.places.gazetteer import CHINA, common_place, contains, lineage, place
from extractors.reports.facts.features import (
    HEADLINE_REACH,
    family,
    held,
    pairs,
    position,
    report_traits,
    words_around,
)
from extractors.reports.facts.lines import Line
from extractors.reports.facts.patterns import any_of
from extractors.reports.facts.ranker import MAX_CLUES, SAME, Choice, Clue, Option, Question, Ranker
from extractors.reports.facts.sightings import Sighting
from extractors.spans import mask_text

IN_MAIN_PART, IN_OTHER_PART, AROUND, NEARBY, FAR = range(SAME + 1, SAME + 6)
"""Where a mention lies from an option. The main part is the one named most, and nearby is in the same holder."""

MASK = "□"

_REGION = any_of(
    r"""[南北]方(?!电网|财经|[日工]报|都市|[+网]) [华江][北南东] [东西][北南](?:地区|多地|等地) [中东]东?部地区
    (?:我国|全国)(?:多|部分|大部|疫情|[东西南北中]) (?<![一-鿿])[各多]地 多省 \d个?省 等\d*省 全国共 我国局地
    长江[中上] 流域 ^国家防总 ^各部门 联防联控"""
)
_DOMESTIC = any_of(
    r"""我国 全国多地 各地各部门 [南北]方 [华江][北南东] [江黄]淮 东北 长江 黄河 淮河 珠江 松花江 三峡 [渤黄东]海
    琼州海峡 国务院 国家防 防总 中央(?:气象台|财政|组织部) 应急管理部 水利部 民政部 财政部 科技部 农业部 [保银]监会
    [省市县]委 [我本全][省市县] 派出所 消防[官中大支] 人民[医法]院 [民交武]警 (?<!\d)1[12][09](?![\d多余人名]) 国道
    村民 小区 公安部 本报 [晨晚快时早]报(?:讯|记者) [一二]审 [京沪][一-鿿]{1,2}高速"""
)
_WORLDWIDE = any_of("全球 世卫 世界卫生 欧洲 非洲 [西东]非 [东南]+亚 加勒比 地中海 公海 国际水域")
_SEVERAL_COUNTRIES = any_of("[多两三各等]国")

Path = tuple[str, ...]
"""The ids from a country down to a place."""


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
        mentions = (sighting.mention for sighting in self.by_line.get(line, ()))
        spans = ((m.start, m.last if keep_abroad and m.form == "abroad" else m.end) for m in mentions)
        return mask_text(line.text, spans, " ")


def read_whereabouts(question: Question[str], sightings: Sequence[Sighting], ranker: Ranker) -> Whereabouts:
    """`question` is the one that was asked of `sightings`."""
    choice = ranker.choose(question)
    chosen = choice.option.answer
    struck = _struck_parts(choice, sightings) if chosen in (None, CHINA) else ()
    shown = [sightings[n] for n in choice.clues(SAME) or choice.clues(IN_MAIN_PART, IN_OTHER_PART)]
    ids = struck if len(struck) > 1 else (chosen,) if chosen else ()
    best = min(shown, key=lambda sighting: sighting.line.rank == 0) if ids and shown else None
    return Whereabouts(ids, best.line.sentence if best else None, _by_line(s for s in sightings if s.is_named))


def ask_place(
    sightings: Sequence[Sighting], lines: Sequence[Line], hazard: str, *, dated: Line | None, current: Container[Line]
) -> Question[str]:
    """`dated` is the line that says when it happened, and `current` those that recall no other occurrence."""
    sightings = sightings[:MAX_CLUES]
    opening = [line for line in lines if line.opens]
    scope = held(
        region_headed=any(_REGION.search(line.text) for line in opening if not line.rank),
        region_leads=any(_REGION.search(line.text) for line in opening if line.rank),
        worldwide=any(_WORLDWIDE.search(line.text) for line in opening),
        two_countries=any(_SEVERAL_COUNTRIES.search(line.text) for line in opening),
        domestic=any(_DOMESTIC.search(line.text) for line in lines),
    )
    paths = [_path(sighting.mention.ids) for sighting in sightings]
    counts = Counter(id for path in paths for id in path)
    parts: dict[str | None, list[str]] = defaultdict(list)
    for id, _ in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        parts[place(id).parent].append(id)

    # The names are masked, so that what is learnt of one flood's places holds for the next.
    masked = {line: mask_text(line.text, map(_span, seen), MASK) for line, seen in _by_line(sightings).items()}
    title = "".join(masked.get(line, line.text) for line in opening if not line.rank)
    shared = {"headline": pairs(title[:HEADLINE_REACH]), "story": (*scope, hazard)}
    first_in_body = next((sighting for sighting in sightings if sighting.line.rank), None)
    headed = {id for s, path in zip(sightings, paths, strict=True) if not s.line.rank for id in path}
    clues = []
    for sighting, path in zip(sightings, paths, strict=True):
        line = sighting.line
        cues = {*sighting.cues, position(line)} | held(
            dated=line is dated,
            background=line not in current,
            headed=line.rank and path[-1] in headed,
            holder_headed=len(path) > 2 and path[-2] in headed,
            initial_headed=len(path) == 1 and place(path[0]).name[0] in title,
            first_in_body=sighting is first_in_body,
            repeated=counts[path[-1]] > 1,
            has_parts=path[-1] in parts,
            has_rivals=len(parts[place(path[-1]).parent]) > 1,
            outnamed=any(parts[place(id).parent][0] != id for id in path),
            among_provinces=len(path) > 1 and len(parts[CHINA]) > 1,
        )
        level = place(path[-1]).level
        words = words_around(masked[line], *_span(sighting)) | shared
        clues.append(Clue(cues, words | {family(hazard): cues, level: cues, hazard: (level,)}))

    options = [_option(id, paths, counts, parts) for id in (None, *sorted({CHINA, *counts}))]
    traits = {"countries": len(parts[None]), "provinces": len(parts[CHINA]), "mentions": len(sightings)}
    return Question(clues, options, report_traits(lines, hazard) | dict.fromkeys(scope, 1) | traits)


@cache
def _path(ids: tuple[str, ...]) -> Path:
    """Namesakes that the report does not tell apart offer only the place that holds them all."""
    holder = common_place(ids)
    return tuple(level.id for level in lineage(holder.id if holder else ids[0]))


def _option(
    id: str | None, paths: Sequence[Path], counts: Mapping[str, int], parts: Mapping[str | None, Sequence[str]]
) -> Option[str]:
    own = _path((id,)) if id else ()
    inside = parts.get(id, ())
    main = inside[0] if inside else None
    relations = [_relation(path, own, main) for path in paths]
    rivals = [counts[other] for other in parts.get(place(id).parent, ()) if other != id] if id else []
    traits = {
        "depth": len(own),
        f"is_{place(id).level if id else 'nowhere'}": 1,
        "in_china": CHINA in own,
        "in_municipality": len(own) == 3 and place(own[2]).level == "county",
        "share": counts.get(id or "", 0) / max(len(paths), 1),
        "parts": len(inside),
        "main_part_share": counts[main] / sum(counts[part] for part in inside) if main else 0,
        "rivals": len(rivals),
        "lead_over_rivals": counts.get(id or "", 0) - max(rivals, default=0),
        "first_named": relations.index(SAME) if SAME in relations else MAX_CLUES,
        "first_inside": next((n for n, relation in enumerate(relations) if relation < AROUND), MAX_CLUES),
    }
    return Option(id, relations, traits)


def _relation(named: Path, option: Path, main: str | None) -> int:
    depth = len(option)
    if named[:depth] == option:
        return SAME if len(named) == depth else IN_MAIN_PART if named[depth] == main else IN_OTHER_PART
    if option[: len(named)] == named:
        return AROUND
    shared = max(depth - 1, 1)
    return NEARBY if named[:shared] == option[:shared] else FAR


def _struck_parts(choice: Choice[str], sightings: Sequence[Sighting]) -> tuple[str, ...]:
    """The provinces, or the countries, that an occurrence of no single one is said to have struck."""
    depth = 1 if choice.option.answer else 0
    inside = (sightings[n] for n in choice.clues(IN_MAIN_PART, IN_OTHER_PART))
    struck = (
        _path(s.mention.ids)
        for s in inside
        if s.may_be_struck and "on_topic" in s.cues and s.cues.isdisjoint({"office", "china", "craft"})
    )
    return tuple(sorted({path[depth] for path in struck if len(path) > depth}))


def _by_line(sightings: Iterable[Sighting]) -> dict[Line, list[Sighting]]:
    by_line = defaultdict(list)
    for sighting in sightings:
        by_line[sighting.line].append(sighting)
    return dict(by_line)


def _span(sighting: Sighting) -> tuple[int, int]:
    return sighting.mention.start, sighting.mention.end
