"""Finds the places that a report names or points to, each with the cues to what it is there for."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from extractors.places.gazetteer import CHINA, common_place, lineage, place, with_holders
from extractors.places.mentions import Mention, find_mentions, narrow
from extractors.places.spots import find_spots, names_town_of, outlets
from extractors.reports.facts.cues import hazard_words
from extractors.reports.facts.features import held
from extractors.reports.facts.lines import Line, clause_after, clause_before
from extractors.reports.facts.patterns import any_of, ending_in
from extractors.reports.facts.roles import UNSTRUCK, is_helped, read_role

_ROUTE_JOINT = re.compile("[至到往—-]|[开飞驶发]往")
_OUTLET_KIND = any_of("[日晚晨早时商快]报 都市报 青年报 新闻网 在线")
_STARTS_A_PHRASE = ending_in(r"^ 在 位于 登陆 \s 】 日")
_LIST_JOINTS = ("", "、", "和", "与", "及", "以及")


class Sighting(NamedTuple):
    line: Line
    mention: Mention
    cues: set[str]

    @property
    def is_named(self) -> bool:
        """False for a town or a landmark."""
        return self.mention.form != "spot"

    @property
    def may_be_struck(self) -> bool:
        return self.is_named and self.cues.isdisjoint(UNSTRUCK)


def find_sightings(lines: Sequence[Line], hazard: str) -> list[Sighting]:
    """In the order of the text, with namesakes told apart as far as the report allows."""
    text = "\n".join(line.text for line in lines)
    found = [sighting for line in lines for sighting in _in_line(line, hazard)]
    named = [sighting for sighting in found if sighting.mention.form != "spot"]
    sure = [sighting.mention for sighting in named if not _is_open(sighting.mention)]
    sure += [town for s in named if _is_open(s.mention) and (town := _borne_out_by_a_town(s, text))]
    around = with_holders(mention.ids[0] for mention in sure)
    local = with_holders(id for line in lines for id in _served_by(line.outlet))
    local |= with_holders(s.mention.ids[0] for s in found if s.mention.form == "spot" and len(s.mention.ids) == 1)
    countries = {mention.ids[0] for mention in sure if mention.form != "abroad"}
    helpers = _helpers(named) if any("helped" in s.cues for s in named) else set()

    sightings = []
    for sighting in found:
        mention = sighting.mention._replace(ids=narrow(narrow(sighting.mention.ids, around), local))
        cues = sighting.cues | _support(mention, around, local, countries) | held(helper=_province(sighting) in helpers)
        # Every province has a town of a common name.
        common_town = mention.form == "spot" and len(mention.ids) > 1
        if not common_town and ("doubtful" not in cues or _reads_as_place(sighting)):
            sightings.append(Sighting(sighting.line, mention, cues))
    return sightings


def _support(mention: Mention, around: Container[str], local: Container[str], countries: Container[str]) -> set[str]:
    """How the other names of the report bear this one out."""
    levels = lineage(mention.ids[0])
    supported = any(above.id in around for above in levels[1:])
    is_local = any(above.id in local for above in levels[1:])
    return held(
        supported=supported,
        holder_named=len(levels) > 2 and levels[-2].id in around,
        local=is_local and mention.form != "spot",
        doubtful=_is_doubtful(mention) and not (supported or is_local),
        namesake=len(mention.ids) > 1,
        stray=mention.form == "abroad" and mention.ids[0] not in countries,
    )


def _helpers(sightings: Sequence[Sighting]) -> set[str | None]:
    """The provinces that send help to another: 佛山队伍驰援海南."""
    helped = [s for s in sightings if is_helped(s.line.text, s.mention.start)]
    return {
        _province(s)
        for target in helped
        for s in sightings
        if s.line is target.line
        and 0 <= target.mention.start - s.mention.start <= len(clause_before(s.line.text, target.mention.start))
    } - {None, *map(_province, helped)}


def _province(sighting: Sighting) -> str | None:
    levels = lineage(sighting.mention.ids[0])
    return levels[1].id if len(levels) > 1 else None


def _is_open(mention: Mention) -> bool:
    return len(mention.ids) > 1 or _is_doubtful(mention)


def _is_doubtful(mention: Mention) -> bool:
    """Two characters that spell a county are often a mere word, or the end of another name."""
    return mention.end - mention.start == 2 and mention.form != "spot" and place(mention.ids[0]).level == "county"


def _reads_as_place(sighting: Sighting) -> bool:
    """An address, a fire brigade or the hazard next to a doubtful name: not 甘秀英, nor 长海医院."""
    line, mention, cues = sighting
    starts_a_phrase = _STARTS_A_PHRASE.search(clause_before(line.text, mention.start))
    marked = not line.rank or mention.form != "short" or not cues.isdisjoint({"address", "pinpointed"})
    return bool(starts_a_phrase and marked) or not cues.isdisjoint({"called_after", "responder", "helped", "landfall"})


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


def _in_line(line: Line, hazard: str) -> Iterator[Sighting]:
    names = find_mentions(line.text)
    spots = [
        Mention(start, start, end, tuple(ids), "spot", line.text[start:end])
        for start, end, ids in find_spots(line.text)
        if not any(name.start < end and start < name.end and end - start <= name.end - name.last for name in names)
    ]
    runs: list[list[Mention]] = []
    for mention in sorted(names + spots):
        if runs and _are_listed(runs[-1][-1], mention, line.text):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    on_topic = runs and hazard_words(hazard).search(line.text)
    previous_end = None
    for run in runs:
        role = read_role(line.text, run[0].start, run[-1].end, hazard) | held(
            on_topic=on_topic,
            route=previous_end and _ROUTE_JOINT.fullmatch(line.text, previous_end, run[0].start),
            listed=len(run) > 1 or line.text.startswith("等", run[-1].end),
            **_spread(run),
            opens=run[0].start == 0,
        )
        previous_end = run[-1].end
        for mention in run:
            kind = "china" if mention.ids == (CHINA,) else place(mention.ids[0]).level
            yield Sighting(line, mention, {*role, kind, mention.form, *held(in_full=mention.start < mention.last)})


def _spread(run: Sequence[Mention]) -> dict[str, bool]:
    """How far apart the places in a row lie: 岷县漳县 in one city, 湖南、江西 in one country."""
    ids = {mention.ids[0] for mention in run}
    holder = common_place(ids)
    return {f"listed_in_{holder.level if holder else 'world'}": len(ids) > 1}


def _are_listed(first: Mention, second: Mention, text: str) -> bool:
    """A headline joins two places with a blank only at its start, or before a word such as 边境."""
    joint = text[first.end : second.start]
    if joint == " ":
        return first.start == 0 or text.startswith(("边境", "交界", "等"), second.end)
    return joint in _LIST_JOINTS and (bool(joint) or "spot" not in (first.form, second.form))
