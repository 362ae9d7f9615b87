"""Tolls that a report gives without a number of victims: nobody was hurt, the driver died, all aboard died."""

import re
from collections.abc import Iterator, Sequence

from extractors.reports.facts.figures import Figure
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
_PAIR_BEFORE = re.compile(rf"{_PAIR}|{_PERSON}[和与及][^,;。]{{0,4}}?{_PERSON}|[两2二]人|双双")
_BEFALLS = re.compile(
    f"(?P<dead>{DIED}|惨死|而亡|死者|尸体)|(?P<injured>{HURT}|伤者|骨折|致残|昏迷|中毒)|(?P<missing>失[踪联]|下落不明)"
)
_SOMEONE = re.compile(_PERSON)
_NTH_CASE = re.compile(rf"(?:首|第(?P<nth>{NUMBER}))[例宗个][^,;。疑]{{0,16}}?(?:病例|患者|个案)(?:死亡)?")
_ABOARD = re.compile(rf"(?:载有|搭载了?|[机船车]上共?有?)({NUMBER})(?:人|名乘客和机组)")
_ALL_DIED = any_of("全部(?:遇难|丧生|死亡|罹难) 无[一人]{1,2}(?:生还|幸存)")


def read_nobody(lines: Sequence[Line]) -> dict[CountName, Count]:
    counts: dict[CountName, Count] = {}
    for line in lines:
        if nobody := _NOBODY.search(line.text):
            if nobody[1] != "受伤":
                counts["dead"] = Count(0, "exact", line.sentence)
            if nobody[1] != "死亡":
                counts["injured"] = Count(0, "exact", line.sentence)
    return counts


def find_described(line: Line, figures: Sequence[Figure]) -> Iterator[Figure]:
    """One victim, or a pair, for each word of harm outside `figures`: 司机受伤, 一对夫妻身亡."""
    for harm in _BEFALLS.finditer(line.text):
        if harm.lastgroup and not any(figure.overlaps(harm) for figure in figures):
            value = 2 if _PAIR_BEFORE.search(clause_before(line.text, harm.start())) else 1
            yield Figure(line, *harm.span(), harm.lastgroup, value, "at_least", "described")


def names_someone(text: str) -> bool:
    return bool(_SOMEONE.search(text) or _PAIR_BEFORE.search(text))


def find_nth_case(line: Line) -> Iterator[Figure]:
    """第三例确诊病例 makes three."""
    for case in _NTH_CASE.finditer(line.text):
        if value := read_number(case["nth"] or "1"):
            yield Figure(line, *case.span(), "dead" if "死" in case[0] else "infected", value, "exact", "implied")


def find_all_aboard(lines: Sequence[Line]) -> Iterator[Figure]:
    if any(_ALL_DIED.search(line.text) for line in lines):
        for line in lines:
            if (aboard := _ABOARD.search(line.text)) and (value := read_number(aboard[1])):
                yield Figure(line, *aboard.span(), "dead", value, "exact", "implied")
