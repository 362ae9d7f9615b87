"""Tolls that a report gives without a number of victims: nobody was hurt, the driver died, all aboard died."""

import re
from collections.abc import Sequence

from extractors.reports.facts.lines import Line
from extractors.reports.facts.patterns import NUMBER, any_of, either, read_number
from extractors.reports.results import Count, CountName

_NOBODY = re.compile(
    r"(?:(?:无|没有?|未)(?:造成|导致|发生|出现|发现|[接收]到|传出|有|任何|关于|一){0,3}人员?(?:因灾)?|零)"
    r"(伤亡|死伤|死亡|受伤)"
)
_PERSON = either(
    "[男女][子童孩] 老[人太翁] 少[年女] 小伙 [孕农]妇 大学生 研究生 司机 驾驶员 飞行员 [机所队船]长 高官 环卫工 清洁工"
)
_ONE_PERSON = re.compile(
    r"(?<![多数几两名位个])" + _PERSON + r"(?:(?![们等和与及、多数致])[^\d,;\s]){0,10}(?:死亡|身亡|丧生|遇难|牺牲|殉职)"
)
_NTH_CASE = re.compile(rf"(?:首|第(?P<nth>{NUMBER}))[例宗个][^,;。]{{0,16}}?(?:病例|患者|个案)")
_ABOARD = re.compile(rf"(?:载有|搭载了?|[机船车]上共?有?)({NUMBER})(?:人|名乘客和机组)")
_ALL_DIED = any_of("全部(?:遇难|丧生|死亡|罹难) 无[一人]{1,2}(?:生还|幸存)")


def read_unnumbered(lines: Sequence[Line], hazard: str) -> dict[CountName, Count]:
    counts: dict[CountName, Count] = {}
    for line in lines:
        if nobody := _NOBODY.search(line.text):
            if nobody[1] != "受伤":
                counts["dead"] = Count(0, "exact", line.sentence)
            if nobody[1] != "死亡":
                counts["injured"] = Count(0, "exact", line.sentence)
    for line in lines:
        if line.rank > 1:
            continue
        if hazard == "epidemic" and (case := _NTH_CASE.search(line.text)):
            count = Count(read_number(case["nth"] or "1") or 1, "exact", line.sentence)
            counts["dead" if "死" in case[0] else "injured"] = count
        if _ONE_PERSON.search(line.text):
            counts["dead"] = Count(1, "at_least", line.sentence)
    if any(_ALL_DIED.search(line.text) for line in lines):
        for line in lines:
            if (aboard := _ABOARD.search(line.text)) and (number := read_number(aboard[1])):
                counts["dead"] = Count(number, "exact", line.sentence)
                break
    return counts
