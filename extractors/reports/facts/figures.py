"""Finds every number of people that a sentence gives, with what befell them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from extractors.reports.facts.lines import Line
from extractors.reports.facts.numbers import NUMBER, read_number
from extractors.reports.results import Precision

_OUTCOMES = {
    "dead_or_missing": "(?:死亡|遇难|丧生)[或和及、]?(?:失踪|失联|下落不明)(?![\\d一二两三四五六七八九十])",
    "casualties": "死伤|伤亡|死亡[或和]受伤",
    "dead": "死亡|遇难|丧生|身亡|罹难|丧命|殉职|牺牲|死于|[炸打杀烧淹冻砸撞致]死|死去|遇害|被杀害?|去世|溺亡|毙命|失去了?生命",
    "injured": "[受负]了?[轻重]?伤|轻微伤|[轻重]伤|[烧烫砸炸撞砍刺擦摔打咬灼]伤|中毒|感染|确诊|发病|患病|染病|不适|[入住]院|送医|就医",
    "missing": "失踪|失联|下落不明|失去联[系络]|生死[不未][明卜]",
    "affected": "受灾|受到?影响",
    "evacuated": "转移|疏散|撤离|撤出",
}
_OUTCOME = "|".join(f"(?P<{name}>{words})" for name, words in _OUTCOMES.items())
_VAGUE = r"(?<![数几第\d.])"
_AMOUNT = (
    rf"(?P<bound>至少有?|最少|不少于|超过?|逾|上(?=[百千万])|大?约有?|将?近|大概)?\s?{_VAGUE}(?P<number>{NUMBER})"
    rf"(?P<range>[-—~至到]\d+)?\s?(?P<more>[多余几][万亿]?|来)?"
)
_PEOPLE = r"(?:人次?|[名位例]|个人)(?P<after>以上|左右)?"
# What may stand between a number and its outcome: 3名中国游客在事故中不幸遇难.
_BETWEEN = r"(?P<between>(?:(?![和及与或另造导致]|[一二两三四五六七八九十][名人位])[^\d,;。、:!?\s]){0,16}?)"
_RISE = (
    r"(?:总?人数|人员|人口|者|总数|数字|数量?|病例数?|患者|群众|居民|民众|村民|安置|避险|了|的|目前|现|已经?|累计|共计?|总计|则|也|又|进一步"
    rf"|继续|确认|增加|[上攀]?升|[激猛骤]?增|上涨|[下上]调|修正|更正|核实|下?降|减少|高?达|[至到为有是]|[由从][^,由从]{{0,6}}?{NUMBER}[多余]?[人名例]?)"
)
_NUMBER_FIRST = re.compile(rf"{_AMOUNT}{_PEOPLE}{_BETWEEN}(?:{_OUTCOME})")
_OUTCOME_FIRST = re.compile(rf"(?:{_OUTCOME})(?P<between>{_RISE}{{0,7}}):?{_AMOUNT}(?:{_PEOPLE}|(?=[,。;、\s]|$))")
_TERSE = re.compile(
    rf"{_AMOUNT}人?(?:(?P<casualties>死伤)|(?P<dead>死(?![亡者于])|亡|遇难|死亡)|(?P<injured>[轻重受]?伤(?![者员亡]))|(?P<missing>失[踪联]))"
)
_PERSONS = re.compile(
    rf"{_AMOUNT}(?:[名位个具例]|(?=[死伤]者))(?P<between>[^\d,;。、\s]{{0,6}}?)"
    r"(?:(?P<dead>遗体|尸体|死者|遇难者)|(?P<injured>伤[者员]|患者|病例|病人))"
)
_CASES = re.compile(rf"(?P<injured>病例)(?P<between>{_RISE}{{0,7}}){_AMOUNT}{_PEOPLE}")


class Figure(NamedTuple):
    line: Line
    start: int
    end: int
    outcome: str
    value: int
    precision: Precision
    words: str
    """All of its text."""
    is_reference: bool
    """True for 3名伤者, which speaks of some people and need not count them all."""


def find_figures(line: Line) -> list[Figure]:
    taken: dict[int, Figure] = {}
    claimed: set[int] = set()
    for pattern in (_OUTCOME_FIRST, _NUMBER_FIRST, _TERSE, _PERSONS, _CASES):
        pass
    matches = [
        m for pattern in (_NUMBER_FIRST, _OUTCOME_FIRST, _TERSE, _PERSONS, _CASES) for m in pattern.finditer(line.text)
    ]
    covered = 0
    figures = []
    for match in sorted(matches, key=lambda match: match.start()):
        if match.start() >= covered and (figure := _figure(line, match)):
            figures.append(figure)
            covered = match.end()
    return figures


def _figure(line: Line, match: re.Match[str]) -> Figure | None:
    parts = match.groupdict()
    value = read_number(match["number"] + (match["more"] or "")[1:])
    if value is None:
        return None
    outcome = next(name for name in _OUTCOMES if parts.get(name))
    bound = match["bound"] or parts.get("after") or ""
    precision: Precision = "exact"
    if re.search("约|近|大概|左右", bound) or match["more"] == "来":
        precision = "about"
    elif bound or match["more"] or match["range"]:
        precision = "at_least"
    is_reference = match.re is _PERSONS or bool(
        re.match("者|人员|的|学生|矿工|乘客|群众", line.text[match.end() : match.end() + 2])
    )
    return Figure(line, *match.span(), outcome, value, precision, match[0], is_reference)
