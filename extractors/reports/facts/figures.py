"""Finds every number of people that a sentence gives, with what befell them."""

import re
from enum import IntEnum
from typing import NamedTuple

from extractors.reports.facts.lines import Line, clause_before
from extractors.reports.facts.numbers import NUMBER, NUMERAL, read_number
from extractors.reports.results import Precision

_OUTCOMES = {
    "dead_or_missing": "(?:死亡|遇难|丧生)[或和及、]?(?:失踪|失联|下落不明)",
    "casualties": "死伤|伤亡|死亡?[或和]受?伤",
    "dead": "死亡|遇难|丧生|身亡|罹难|丧命|殉职|牺牲|死于|[炸打杀烧淹冻砸撞致呛电刺砍压病]死|死去|遇害|被杀害?|去世|溺亡|毙命|失去了?生命|不治",
    "injured": "[受负]了?(?:不同程度的?)?[轻重]?伤|轻微伤|[轻重]伤|[烧烫砸炸撞砍刺擦摔打咬灼坠踩击冻划]伤|因伤|中毒",
    "infected": "感染|确诊|发病|患病|染病",
    "treated": "不适|腹泻|呕吐|头晕|[入住留]院|[送就]医|[送在到][^\\d,;。、]{0,10}?[医生]院|在院|接受[治救][疗治]",
    "missing": "失踪|失联|下落不明|失去联[系络]|生死[不未][明卜]",
    "affected": "受灾|受到?影响",
    "evacuated": "转移|疏散|撤离|撤出",
}
_OUTCOME = "|".join(f"(?P<{name}>{words})" for name, words in _OUTCOMES.items())
_AMOUNT = (
    rf"(?P<bound>至少有?|最少|不少于|超过?|逾|上(?=[百千万])|大?约有?|将?近|大概)?\s?(?<![数几第])(?P<number>{NUMBER})"
    r"(?P<range>[-—~至到]\d+)?\s?(?P<more>[多余几][万亿]?|来)?"
)
_PEOPLE = r"(?:人次?(?!民币)|[名位例]|个人)(?P<after>以上|左右)?"
_ROLES = "(?:[员矿民劳]工|工人|[中小大]?学生|师生|[村居市灾难平]民|群众|民众|[乘游旅]客|儿童|幼儿|[男女]子|老人|警察|士兵|囚犯|船员|司机)"
# What may stand between a number and its outcome: 3名中国游客在事故中不幸遇难.
_BETWEEN = rf"(?:(?![或另]|造成|导致|致使|[未没无]|出院|获救|生还|[{NUMERAL}\d][名人位])[^\d,;。、:!?\s]|\d+[岁日号月]|\d\d?(?=\d*[岁日号月])|、(?=[^\d{NUMERAL}])){{0,24}}?"
_RISE = (
    r"(?:总?人数|人员|人口|者|总数|数字|数量?|病例数?|患者|群众|居民|民众|村民|学生|安置|避险|了|的|目前|现|已经?|累计|共计?|总计|则|也|又|进一步"
    rf"|继续|确认|增加|[上攀]?升|[激猛骤]?增|上涨|[下上]调|修正|更正|核实|下?降|减少|高?达|[至到为有是]|可能|恐|[将会]|[由从][^,由从\d]{{0,6}}{NUMBER}[多余]?[人名例]?)"
)
_NUMBER_FIRST = re.compile(rf"{_AMOUNT}(?:{_PEOPLE}|{_ROLES}){_BETWEEN}(?:{_OUTCOME})")
_OUTCOME_FIRST = re.compile(
    rf"(?:{_OUTCOME}|(?P<cases>病例)|(?P<wounded>伤[员者])){_RISE}{{0,7}}:?{_AMOUNT}(?:{_PEOPLE}|(?=[,。;、\s]|$))"
)
_TERSE = re.compile(
    rf"{_AMOUNT}人?(?:(?P<casualties>死伤)|(?P<dead>死(?![亡者于])|亡|遇难|死亡)|(?P<injured>[轻重受]?伤(?![者员亡势情]))|(?P<missing>失[踪联]))"
)
_PERSONS = re.compile(
    rf"{_AMOUNT}(?:[名位个具例]|(?=[死伤]者))[^,;。、\s名位具例]{{0,14}}?"
    r"(?:(?P<dead>遗体|尸体|死者|遇难者)|(?P<wounded>伤[者员])|(?P<cases>患者|病例|个案))"
)
_COMPANIONS = re.compile(rf"(?<![数几第])(?P<number>{NUMBER})[名位][^\d,;。、:\s]{{0,10}}?(?:[和及与、]|以及)$")
_SPOKEN_OF = re.compile("(?:轻微)?者|人员|的|学生|矿工|乘客|群众")
_SYNONYMS = {"cases": "infected", "wounded": "injured"}


class Voice(IntEnum):
    """How plainly a figure gives a toll."""

    IMPLIED = 0
    """3人被送往医院"""
    REFERRED = 1
    """3名伤者, who need not be all of them."""
    STATED = 2
    """3人受伤"""


class Figure(NamedTuple):
    line: Line
    start: int
    end: int
    outcome: str
    value: int
    precision: Precision
    voice: Voice

    @property
    def words(self) -> str:
        return self.line.text[self.start : self.end]

    @property
    def before(self) -> str:
        """Its clause, up to it."""
        return clause_before(self.line.text, self.start)


def find_figures(line: Line) -> list[Figure]:
    patterns = (_NUMBER_FIRST, _OUTCOME_FIRST, _TERSE, _PERSONS)
    figures = []
    position = 0
    upcoming = {pattern: pattern.search(line.text) for pattern in patterns}
    while found := [match for match in upcoming.values() if match]:
        match = min(found, key=lambda match: match.start())
        if figure := _figure(line, match, position):
            figures.append(figure)
        position = match.end()
        for pattern, later in upcoming.items():
            if later and later.start() < position:
                upcoming[pattern] = pattern.search(line.text, position)
    return figures


def _figure(line: Line, match: re.Match[str], free_from: int) -> Figure | None:
    parts = match.groupdict()
    value = read_number(match["number"] + (match["more"] or "")[1:])
    if value is None:
        return None
    start = match.start()
    # 110名乘客和6名机组人员遇难 is one figure.
    while match.re is _NUMBER_FIRST and (more := _COMPANIONS.search(line.text, max(free_from, start - 20), start)):
        value += read_number(more["number"]) or 0
        start = more.start()
    outcome = next(name for name in (*_OUTCOMES, *_SYNONYMS) if parts.get(name))
    voice = Voice.STATED
    if outcome == "treated":
        outcome, voice = "injured", Voice.IMPLIED
    elif match.re is _PERSONS or (match.re is _NUMBER_FIRST and _SPOKEN_OF.match(line.text, match.end())):
        voice = Voice.REFERRED
    return Figure(line, start, match.end(), _SYNONYMS.get(outcome, outcome), value, _precision(match), voice)


def _precision(match: re.Match[str]) -> Precision:
    bound = match["bound"] or match.groupdict().get("after") or ""
    if re.search("约|近|大概|左右", bound) or match["more"] == "来":
        return "about"
    return "at_least" if bound or match["more"] or match["range"] else "exact"
