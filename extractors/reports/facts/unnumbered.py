"""Tolls that a report gives without a number of victims: nobody was hurt, the driver died, all aboard died."""

import re
from collections.abc import Sequence

from extractors.reports.facts.cues import QUAKES, WIDESPREAD
from extractors.reports.facts.lines import Line, clause_before
from extractors.reports.facts.patterns import DIED, HURT, NUMBER, any_of, either, read_number
from extractors.reports.results import Count, CountName

_NOBODY = re.compile(
    r"(?:(?:(?<!有)无|没有?|未)(?:造成|导致|发生|出现|发现|[接收]到|传出|有|任何|关于|一){0,3}人员?(?:因灾)?|零)"
    r"(伤亡|死伤|死亡|受伤)"
)
_PERSON = either(
    """[男女][子童孩生婴] 老[人太翁汉伯妪] 孩子 少[年女] 小伙 [孕农]妇 妇女 大学生 研究生 硕士 某
    丈夫 妻子 [父母]亲 儿子 女儿 [男女]主人 房客 [店房车]主 店员 保安 环卫工 清洁工
    司机 驾驶[员人] 的哥 飞行员 [机所队船]长 高官"""
)
_PAIR = either("[一1]对 两男女 夫[妻妇] [母父][子女] 双胞胎 (?:兄[弟妹]|姐[弟妹]|祖孙)[俩二两]")
_DESCRIBED = re.compile(
    rf"(?:(?P<pair>{_PAIR}|{_PERSON}[和与及][^,;。]{{0,4}}?{_PERSON})|{_PERSON})(?:(?![们的等和与及、多数将把未没无不]|造成|避免|担心|险些|致[^其死])[^\d,;。\s]|不[幸慎]|无效){{0,14}}?"
    rf"(?:(?P<dead>{DIED}|惨死|而亡)|{HURT})(?![者人的亡])"
)
_SOMEONE = re.compile(
    f"(?P<dead>{either('(?:不治|无效|当场|窒息|不幸)死亡 (?<![人名])身亡 因公(?:牺牲|殉职) 牺牲了')})|"
    + either("被(?:严重)?[烧炸轧砸]成?重?伤 撞成?重?伤 骨折 致残 (?:严重|[头面腿]部|撞后)受伤")
)
"""Whoever it befell is only named, or stands in another clause."""
_SEVERAL = any_of(r"[多数几两\d][名位个] 部分")
_FEARED = any_of("如果 避免 担心 险些 可能")
_UNCOUNTED = any_of("[多数][十百]?[人名位] 人员(?:伤亡|受伤) 死伤")
_NTH_CASE = re.compile(rf"(?:首|第(?P<nth>{NUMBER}))[例宗个][^,;。疑]{{0,16}}?(?:病例|患者|个案)(?:死亡)?")
_ABOARD = re.compile(rf"(?:载有|搭载了?|[机船车]上共?有?)({NUMBER})(?:人|名乘客和机组)")
_ALL_DIED = any_of("全部(?:遇难|丧生|死亡|罹难) 无[一人]{1,2}(?:生还|幸存)")


def read_unnumbered(lines: Sequence[Line], hazard: str, *, has_figures: bool) -> dict[CountName, Count]:
    """Where the report has figures, or the hazard many victims, only its opening can describe the whole toll."""
    opening = [line for line in lines if line.rank <= 1]
    crowded = has_figures or hazard in WIDESPREAD | QUAKES or any(_UNCOUNTED.search(line.text) for line in opening)
    counts = _nobody(lines)
    if hazard not in QUAKES:
        counts |= _described(opening, _DESCRIBED) if crowded else _described(lines, _DESCRIBED, _SOMEONE)
    return counts | (_nth_case(opening) if hazard == "epidemic" else _all_aboard(lines))


def _nobody(lines: Sequence[Line]) -> dict[CountName, Count]:
    counts: dict[CountName, Count] = {}
    for line in lines:
        if nobody := _NOBODY.search(line.text):
            if nobody[1] != "受伤":
                counts["dead"] = Count(0, "exact", line.sentence)
            if nobody[1] != "死亡":
                counts["injured"] = Count(0, "exact", line.sentence)
    return counts


def _described(lines: Sequence[Line], *patterns: re.Pattern[str]) -> dict[CountName, Count]:
    """司机受伤, 一对夫妻身亡. One who is hurt and then dies is only dead."""
    victims = [
        (bool(victim["dead"]), Count(2 if victim.groupdict().get("pair") else 1, "at_least", line.sentence))
        for pattern in patterns
        for line in lines
        for victim in pattern.finditer(line.text)
        if not _SEVERAL.search(clause_before(line.text, victim.start(), reach=6))
        and not _FEARED.search(clause_before(line.text, victim.start()))
    ]
    if not victims:
        return {}
    died, count = max(victims, key=lambda victim: (victim[0], victim[1].value))
    return {"dead" if died else "injured": count}


def _nth_case(lines: Sequence[Line]) -> dict[CountName, Count]:
    return {
        "dead" if "死" in case[0] else "injured": Count(read_number(case["nth"] or "1") or 1, "exact", line.sentence)
        for line in lines
        if (case := _NTH_CASE.search(line.text))
    }


def _all_aboard(lines: Sequence[Line]) -> dict[CountName, Count]:
    if any(_ALL_DIED.search(line.text) for line in lines):
        for line in lines:
            if (aboard := _ABOARD.search(line.text)) and (number := read_number(aboard[1])):
                return {"dead": Count(number, "exact", line.sentence)}
    return {}
