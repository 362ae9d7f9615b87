"""Chooses, for each kind of count, the report's latest total."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import get_args

from extractors.places.gazetteer import contains, lineage
from extractors.reports.facts.cues import WIDESPREAD
from extractors.reports.facts.figures import Figure, Voice, find_figures
from extractors.reports.facts.lines import Line
from extractors.reports.facts.patterns import NUMBER, read_number
from extractors.reports.facts.whereabouts import Whereabouts
from extractors.reports.results import Count, CountName

_SUPPOSED = re.compile("可能|或已|或致|恐(?![怖袭慌])|预计|担心|如果|一旦|传言|网传|谣|一次死亡|每[年天]|平均")
_INCREMENT = re.compile("新增|又有|又发现|再添|新发现|出院|排除|解除")
_OF_ATTACKERS = re.compile("袭击者|武装[分人]|恐怖分子|枪手|暴徒|歹徒|嫌[疑犯]|凶手|同伙")
_AMONG = re.compile("其中|当中|包括(?![^,]*在内)|[者员人]中")
_SEVERITY = re.compile("轻微伤|[轻重]伤")
_REVISION = re.compile("修正|更正|订正|下调|降至|减至|核减|最终|最新")
_UPDATE = re.compile("截[至止]|目前|[升增]至|[升加]到|累计|共|总|已")
_NO_CASUALTIES = re.compile(
    r"(?:无|没有?|未)(?:造成|导致|发生|出现|发现|[接收]到|传出|有|任何|关于|一)*人员?(?:因灾)?(?P<what>伤亡|死伤|死亡|受伤)|零(?P<zero>伤亡|死亡)"
)
_NTH_CASE = re.compile(rf"(?:首|第(?P<nth>{NUMBER}))[例宗个][^,;。]{{0,16}}?(?:病例|患者|个案)")
_LONE_VICTIM = re.compile(
    r"(?:[男女]子|[男女]童|[男女]孩|老[人太翁]|司机|驾驶员|飞行员|[机所队船]长|高官|环卫工)(?:(?![们等和与及、多数致])[^\d,;\s]){0,10}(?:死亡|身亡|丧生|遇难|牺牲|殉职)"
)


def read_counts(lines: Sequence[Line], hazard: str, where: Whereabouts) -> dict[CountName, Count]:
    by_outcome = defaultdict(list)
    for line in lines:
        for figure in _totals(find_figures(line), hazard):
            by_outcome[figure.outcome].append(figure)
    counts = dict(_unnumbered(lines, hazard))
    for name in get_args(CountName):
        if by_outcome[name]:
            counts[name] = _count(by_outcome[name], hazard, where)
    return counts


def _totals(figures: Sequence[Figure], hazard: str) -> list[Figure]:
    """A sentence's figures without guesses and parts, and with the gravely and the slightly injured added up."""
    totals: list[Figure] = []
    for figure in figures:
        if _OF_ATTACKERS.search(figure.words) and "在内" not in figure.before:
            continue
        if figure.outcome == "infected" and hazard in ("epidemic", "poisoning"):
            figure = figure._replace(outcome="injured", voice=Voice.STATED if hazard == "epidemic" else Voice.IMPLIED)
        elif figure.outcome in ("affected", "evacuated") and figure.voice < Voice.STATED:
            continue
        elif hazard == "epidemic" and figure.outcome == "injured":
            figure = figure._replace(voice=Voice.IMPLIED)
        context = figure.before + figure.words + figure.line.text[figure.end : figure.end + 4].split(",")[0]
        if _SUPPOSED.search(figure.before + figure.words) or (_INCREMENT.search(context) and "累计" not in context):
            continue
        earlier = next((total for total in reversed(totals) if total.outcome == figure.outcome), None)
        lead_in = figure.line.text[earlier.end if earlier else max(figure.start - 12, 0) : figure.start]
        graded = _SEVERITY.search(figure.words)
        if _AMONG.search(figure.line.text, earlier.end if earlier else 0, figure.start) and (
            (earlier and earlier.value >= figure.value)
            or (graded and re.search("[受死]伤|伤[者员亡]", figure.line.text[: figure.start]))
        ):
            continue
        if earlier and _adds_to(earlier, figure, lead_in):
            precision = figure.precision if earlier.precision == "exact" else earlier.precision
            totals[totals.index(earlier)] = earlier._replace(
                end=figure.end, value=earlier.value + figure.value, precision=precision
            )
        else:
            totals.append(figure)
    return totals


def _adds_to(earlier: Figure, figure: Figure, between: str) -> bool:
    """1人重伤、4人轻伤, and 2人当场死亡，1人送医后不治."""
    if figure.voice < Voice.STATED or earlier.voice < Voice.STATED or _UPDATE.search(between):
        return False
    if figure.outcome == "injured":
        grades = _SEVERITY.findall(earlier.words)
        return (
            bool(grades) and len(between) <= len(",另外还有") and not set(_SEVERITY.findall(figure.words)) & set(grades)
        )
    return (
        figure.outcome == "dead"
        and "当场" in earlier.before + earlier.words
        and bool(re.search("医|抢救|不治|途中", between + figure.words))
    )


def _count(figures: Sequence[Figure], hazard: str, where: Whereabouts) -> Count:
    plainest = max(figure.voice for figure in figures)
    if all(_SEVERITY.search(figure.words) for figure in figures if figure.voice == plainest):
        # The gravely injured are only some of the 34名伤员 or the 34人住院.
        plainest = max(figures, key=lambda figure: figure.value).voice
    # The headline is read last, since it rounds the body's figure as often as it updates it.
    ordered = sorted((f for f in figures if f.voice == plainest), key=lambda figure: figure.line.rank == 0)
    widespread = hazard in WIDESPREAD or hazard in ("earthquake", "tsunami")
    if widespread and (summed := _sum_over_regions(ordered, where)):
        return summed
    best, *rest = ordered
    for figure in rest:
        if _replaces(figure, best):
            best = figure
    scene = _scene(best, where)
    partial = widespread and bool(scene and not all(contains(scene, id) for id in where.ids))
    return Count(best.value, best.precision, best.line.sentence, partial)


def _replaces(figure: Figure, best: Figure) -> bool:
    context = figure.line.text[max(figure.start - 30, 0) : figure.end]
    if figure.value < best.value:
        later = _REVISION.search(context) or ("当天" in best.line.text[: best.start] and "截至目前" in context)
        return bool(later and figure.line.rank and not _AMONG.search(context))
    if figure.value == best.value or (not figure.line.rank and figure.precision != "exact"):
        return False
    return not _REVISION.search(best.before + best.words)


def _scene(figure: Figure, where: Whereabouts) -> str | None:
    """The one place that a figure's sentence gives it for."""
    named = [
        sighting.mention
        for sighting in where.sightings
        if sighting.line is figure.line and sighting.mention.end <= figure.start
    ]
    if not named or re.search("全[国省市区]|共|累计|总", figure.line.text[named[-1].end : figure.end]):
        return None
    ids = {id for mention in named if named[-1].start - mention.end < 3 for id in mention.ids}
    return ids.pop() if len(ids) == 1 else None


def _sum_over_regions(figures: Sequence[Figure], where: Whereabouts) -> Count | None:
    """The sum of the tolls of several countries or provinces, if the report gives no total."""
    top = max(figures, key=lambda figure: (bool(figure.line.rank), figure.value))
    largest: dict[str, Figure] = {}
    for figure in sorted(figures, key=lambda figure: (figure.value, figure == top)):
        scene = _scene(figure, where)
        if scene and not _AMONG.search(figure.line.text, 0, figure.start):
            largest[lineage(scene)[:2][-1].id] = figure
    nested = any(a != b and contains(a, b) for a in largest for b in largest)
    if len(largest) < 2 or nested or top not in largest.values() or top.line.rank <= 1 and len(where.ids) == 1:
        return None
    total = sum(figure.value for figure in largest.values())
    headline = max((figure.value for figure in figures if not figure.line.rank), default=0)
    return Count(total, "at_least", top.line.sentence) if total > headline else None


def _unnumbered(lines: Sequence[Line], hazard: str) -> Iterator[tuple[CountName, Count]]:
    """What a report says without a number: that nobody was hurt, or that the driver died."""
    for line in lines:
        if none := _NO_CASUALTIES.search(line.text):
            what = none["what"] or none["zero"]
            if what != "受伤":
                yield "dead", Count(0, "exact", line.sentence)
            if what != "死亡":
                yield "injured", Count(0, "exact", line.sentence)
    for line in lines:
        if hazard == "epidemic" and (case := _NTH_CASE.search(line.text)) and line.rank <= 1:
            name: CountName = "dead" if "死" in case[0] else "injured"
            yield name, Count(read_number(case["nth"] or "1") or 1, "exact", line.sentence)
        if line.rank <= 1 and (victim := _LONE_VICTIM.search(line.text)):
            if not re.search("[多数几]|[名位个]", line.text[max(victim.start() - 6, 0) : victim.start()]):
                yield "dead", Count(1, "at_least", line.sentence)
