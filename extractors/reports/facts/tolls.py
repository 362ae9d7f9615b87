"""Chooses, for each kind of count, the report's latest total."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import get_args

from extractors.places.gazetteer import contains, lineage
from extractors.reports.facts.cues import QUAKES, WIDESPREAD, hazard_words
from extractors.reports.facts.figures import Figure, Voice, find_figures
from extractors.reports.facts.lines import Line, clause_after
from extractors.reports.facts.patterns import any_of, ending_in
from extractors.reports.facts.unnumbered import read_unnumbered
from extractors.reports.facts.whereabouts import Whereabouts
from extractors.reports.results import Count, CountName

ROUNDING = 1.1
"""A headline's inexact figure up to this many times the body's is the same figure, rounded."""
MAX_JOINT = len(",另外还有")

_SUPPOSED = any_of(
    """可能 或[已致] (?<![暴反涉])恐(?![怖袭慌]) 预计 担心 如果 一旦 传言 网传 谣 一度 一次死亡 每[年天]
    平均 年前 没有(?:因灾)?死亡"""
)
_NOT_A_TOTAL = any_of(
    "新增 又有 [又新](?:发现|确诊) 再添 (?<!发)现有 疑似病例(?!死) 以下 出院 排除 解除 失[踪联]者的?(?:遗体|全部)"
)
_ONE_OF_THEM = ending_in("最后 包括")
_ATTACKERS = any_of("袭击者 武装[分人] 恐怖分子 枪手 [暴歹]徒 嫌[疑犯] 凶手 同伙")
_AMONG = any_of("其中 当中 包括(?![^,]*在内) [者员人]中")
_OF_ONE_NATION = any_of("[中我外]国 华[人侨] 籍 同胞")
_GRADE = any_of("轻微伤 [轻重]伤 伤势")
_HURT = any_of("[受死]伤 伤[者员亡]")
_BESIDES = any_of("还(?:造成|导致)")
_IN_HOSPITAL = any_of("医 抢救 不治 途中")
_OF_THE_DEAD = any_of("中毒 均")
_SEVERAL = any_of("[两三多数]起")
_REVISION = any_of("[修更订]正 下调 [降减]至 核减 最终 最新")
_UPDATE = any_of("截[至止] 目前 [升增]至 [升加]到 累计 [共总已]")
_IN_ALL = any_of("全[国省市区] 累计 [共总]")


def read_counts(lines: Sequence[Line], hazard: str, where: Whereabouts) -> dict[CountName, Count]:
    by_outcome = defaultdict(list)
    for line in lines:
        for figure in _totals([_for_hazard(figure, hazard) for figure in find_figures(line) if _is_toll(figure)]):
            by_outcome[figure.outcome].append(figure)
    counts = read_unnumbered(lines, hazard, has_figures=bool(by_outcome["dead"] or by_outcome["missing"]))
    has_parts = hazard in WIDESPREAD | QUAKES
    several = any(line.rank == 0 and _SEVERAL.search(line.text) for line in lines)
    for name in get_args(CountName):
        if several and by_outcome[name] and (summed := _sum_over_incidents(by_outcome[name], hazard)):
            counts[name] = summed
            continue
        if name == "injured" and by_outcome["dead"] and not has_parts:
            by_outcome[name] = _beside_the_toll(by_outcome[name], by_outcome["dead"], counts["dead"].value)
        if by_outcome[name]:
            counts[name] = _count(by_outcome[name], where, has_parts=has_parts)
    if "dead" in counts and by_outcome["injured"]:
        survivors = _survivors(counts.pop("injured"), counts["dead"], by_outcome)
        counts |= {"injured": survivors} if survivors else {}
    if "missing" in counts and _were_found_dead(counts["missing"], by_outcome["dead"]):
        del counts["missing"]
    return counts


def _were_found_dead(missing: Count, dead: Sequence[Figure]) -> bool:
    return any(f.value == missing.value and f.line.sentence > missing.sentence and "遗体" in f.words for f in dead)


def _sum_over_incidents(figures: Sequence[Figure], hazard: str) -> Count | None:
    """The sum for a headline's several attacks or crashes, each told in a sentence, if the report gives no total."""
    top = max(figures, key=lambda figure: figure.value)
    told = {f.line: f for f in figures if f.line.rank and hazard_words(hazard).search(f.line.text, 0, f.start)}
    is_total = _SEVERAL.search(top.line.text) or _IN_ALL.search(top.before) or top not in told.values()
    if len(told) < 2 or is_total:
        return None
    return Count(sum(figure.value for figure in told.values()), "at_least", top.line.sentence)


def _beside_the_toll(injured: list[Figure], dead: Sequence[Figure], toll: int) -> list[Figure]:
    """The injured in a later sentence with fewer dead are a part, an early count or another accident's."""
    current = {figure.line for figure in dead if figure.value == toll}
    stale = {figure.line for figure in dead if figure.line.rank > 1} - current
    return [f for f in injured if f.line not in stale] if any(f.line in current for f in injured) else injured


def _survivors(injured: Count, dead: Count, by_outcome: Mapping[str, Sequence[Figure]]) -> Count | None:
    """The injured without those of them who have died since."""
    if injured.value == dead.value and all(
        f.voice < Voice.STATED or _OF_THE_DEAD.search(f.words)
        for f in by_outcome["injured"]
        if f.value == injured.value
    ):
        return None
    headline_is_latest = any(not figure.line.rank and figure.value == dead.value for figure in by_outcome["dead"])
    for figure in by_outcome["injured"]:
        headed = headline_is_latest and not figure.line.rank and figure.precision == "exact"
        if headed and 0 < injured.value - figure.value <= dead.value:
            return Count(figure.value, "exact", figure.line.sentence)
    return injured


def _is_toll(figure: Figure) -> bool:
    """False for a guess, a day's increase, and the attackers' own losses."""
    said = figure.before + figure.words
    around = said + clause_after(figure.line.text, figure.end, reach=4)
    if figure.outcome in ("affected", "evacuated") and figure.voice < Voice.STATED:
        return False
    if figure.value == 1 and (
        (figure.voice is Voice.REFERRED and "具" not in said) or _ONE_OF_THEM.search(figure.before)
    ):
        return False
    return not (
        _SUPPOSED.search(said)
        or (_NOT_A_TOTAL.search(around) and "累计" not in around)
        or (_ATTACKERS.search(figure.words) and "在内" not in figure.before)
    )


def _for_hazard(figure: Figure, hazard: str) -> Figure:
    """The sick are the injured of an epidemic or a poisoning."""
    if figure.outcome == "infected" and hazard in ("epidemic", "poisoning"):
        return figure._replace(outcome="injured", voice=Voice.STATED if hazard == "epidemic" else Voice.IMPLIED)
    if figure.outcome == "injured" and hazard == "epidemic":
        return figure._replace(voice=Voice.IMPLIED)
    return figure


def _totals(figures: Sequence[Figure]) -> list[Figure]:
    """One sentence's figures without their parts, and with those that complete each other added up."""
    totals: list[Figure] = []
    latest: dict[str, int] = {}
    for figure in figures:
        earlier = totals[latest[figure.outcome]] if figure.outcome in latest else None
        if _is_part(figure, earlier):
            continue
        if earlier and _completes(earlier, figure):
            precision = figure.precision if earlier.precision == "exact" else earlier.precision
            value = earlier.value + figure.value
            totals[latest[figure.outcome]] = earlier._replace(end=figure.end, value=value, precision=precision)
        else:
            latest[figure.outcome] = len(totals)
            totals.append(figure)
    return totals


def _is_part(figure: Figure, earlier: Figure | None) -> bool:
    """其中重伤2人 is a part of the injured, but 16人被困，其中2人死亡 gives all the dead."""
    text = figure.line.text
    if not _AMONG.search(text, earlier.end if earlier else 0, figure.start):
        return False
    if earlier:
        return earlier.value >= figure.value
    alone = text.startswith("其中")
    return bool(_GRADE.search(figure.words) and (alone or _HURT.search(text, 0, figure.start)))


def _completes(earlier: Figure, figure: Figure) -> bool:
    """1人重伤、4人轻伤, and 2人当场死亡，1人送医后不治."""
    between = figure.line.text[earlier.end : figure.start]
    if min(figure.voice, earlier.voice) < Voice.STATED or _UPDATE.search(between):
        return False
    if _BESIDES.search(between) and len(between) <= 2 * MAX_JOINT:
        return True
    if figure.outcome == "injured":
        grades = set(_GRADE.findall(earlier.words))
        return bool(grades) and len(between) <= MAX_JOINT and grades.isdisjoint(_GRADE.findall(figure.words))
    on_the_spot = "当场" in earlier.before + earlier.words
    return figure.outcome == "dead" and on_the_spot and bool(_IN_HOSPITAL.search(between + figure.words))


def _count(figures: Sequence[Figure], where: Whereabouts, *, has_parts: bool) -> Count:
    voice = max(figure.voice for figure in figures)
    if all(_GRADE.search(f.words) or _AMONG.search(f.before) for f in figures if f.voice == voice):
        # 其中16人重伤 are only some of the 34名伤员 or the 34人住院.
        voice = max(figures, key=lambda figure: figure.value).voice
    # The headline is read last, since it rounds the body's figure as often as it updates it.
    best, *rest = sorted((f for f in figures if f.voice == voice), key=lambda figure: figure.line.rank == 0)
    if has_parts and (summed := _sum_over_regions([best, *rest], where)):
        return summed
    headline = {figure.value for figure in rest if not figure.line.rank}
    for figure in rest:
        # A headline's 3名中国公民遇难 does not confirm a total.
        if _replaces(figure, best, confirmed=best.value in headline and not _OF_ONE_NATION.search(best.words)):
            best = figure
    if best.precision != "exact":
        # 20多名学生中毒 are the 21 whom the body sends to hospital.
        step = 10 ** (len(str(best.value)) - 1)
        exact = (f for f in figures if f.precision == "exact" and f.voice < voice and 0 < f.value - best.value < step)
        best = next(exact, best)
    scene = _scene(best, where) if has_parts and best.value not in headline else None
    partial = scene is not None and not all(contains(scene, id) for id in where.ids)
    return Count(best.value, best.precision, best.line.sentence, partial)


def _replaces(figure: Figure, best: Figure, *, confirmed: bool) -> bool:
    """Tolls rise, so the larger is the later, unless the report says that it was revised or heads with the other."""
    context = figure.line.text[max(figure.start - 30, 0) : figure.end]
    if figure.value < best.value:
        revised = _REVISION.search(context) or ("当天" in best.before and "截至目前" in context)
        is_part = _AMONG.search(context) or _OF_ONE_NATION.search(figure.words)
        return bool(revised and figure.line.rank and not is_part)
    if not figure.line.rank and figure.precision != "exact":
        return figure.value > ROUNDING * best.value
    if confirmed and not _UPDATE.search(context):
        return False
    return figure.value > best.value and not _REVISION.search(best.before + best.words)


def _scene(figure: Figure, where: Whereabouts) -> str | None:
    """The one place that a figure's sentence gives it for."""
    before = (s for s in where.by_line.get(figure.line, ()) if s.mention.end <= figure.start)
    last = max(before, key=lambda sighting: sighting.mention.end, default=None)
    if not last or last.listed or len(last.mention.ids) > 1:
        return None
    return None if _IN_ALL.search(figure.line.text, last.mention.end, figure.end) else last.mention.ids[0]


def _sum_over_regions(figures: Sequence[Figure], where: Whereabouts) -> Count | None:
    """The sum of the tolls of several countries or provinces, if the report gives no total."""
    top = max(figures, key=lambda figure: (figure.line.rank > 0, figure.value))
    by_region: dict[str, Figure] = {}
    for figure in sorted(figures, key=lambda figure: (figure.value, figure == top)):
        scene = _scene(figure, where)
        if scene and figure.line.rank and not _AMONG.search(figure.line.text, 0, figure.start):
            by_region[lineage(scene)[:2][-1].id] = figure
    nested = any(a != b and contains(a, b) for a in by_region for b in by_region)
    top_is_total = top not in by_region.values() or (top.line.rank <= 1 and len(where.ids) == 1)
    total = sum(figure.value for figure in by_region.values())
    outdone = any(figure.value > ROUNDING * total for figure in figures)
    if len(by_region) < 2 or nested or top_is_total or outdone:
        return None
    return Count(total, "at_least", top.line.sentence)
