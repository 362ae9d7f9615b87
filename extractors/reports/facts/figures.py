"""Finds every number of people that a sentence gives, with what befell them."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from extractors.reports.facts.lines import Line, clause_before
from extractors.reports.facts.patterns import DIED, HURT, NUMBER, NUMERAL, any_of, either, read_number
from extractors.reports.results import Precision

_OUTCOMES = {
    "dead_or_missing": "(?:死亡|遇难|丧生)[或和及、]?(?:失踪|失联|下落不明)",
    "casualties": either("死伤 伤亡 死亡?[或和]受?伤"),
    "dead": DIED,
    "injured": f"(?:{HURT}|中毒)",
    "infected": either("感染 确诊 [发患染]病"),
    "treated": either(
        r"""不适 中[枪弹] 腹泻 呕吐 头晕 [入住留在]院 [送就]医 [送在到][^\d,;。、]{0,10}?医院 接受[治救医][疗治]
        在[院医](?:治疗|救治) 生命垂危"""
    ),
    "missing": either("失[踪联] 下落不明 失去联[系络] 生死[不未][明卜] 音讯全无 未(?:能|取得)?联系上"),
    "affected": either("受灾(?![村地区现]) 受到?影响"),
    "evacuated": either("转移 疏散 撤离"),
}
# 3人中毒身亡 and 1人送医后不治 count the dead.
_NOT_FATAL = rf"(?![^\d{NUMERAL},;。、\s无未没多数和或]{{0,6}}(?:死亡|身亡|丧生|不治))"
_OUTCOME = "|".join(
    f"(?P<{name}>{words})" + _NOT_FATAL * (name in ("injured", "infected", "treated"))
    for name, words in _OUTCOMES.items()
)
_SYNONYMS = {"cases": "infected", "wounded": "injured"}
_AMOUNT = (
    rf"(?=[\d{NUMERAL}百千万至最不超逾上大约将近\s])"  # Spares the rest of the pattern most characters.
    rf"(?P<bound>至少有?|最少|不少于|超过?|逾|上(?=[百千万])|大?约有?|将?近|大概)?\s?(?<![数几第每])(?P<number>{NUMBER})"
    r"(?P<range>[-—~至到]\d+)?\s?(?P<more>[多余几][万亿]?|来)?"
)
_HOUSEHOLD = "口人?(?=[^,;]{0,8}(?:身亡|遇难|死亡|丧生|中毒|受伤))"
_PEOPLE = (
    either(f"人次?(?!民币) [名位例宗] 个(?:大?人|小孩|孩子|[男女]孩|学生|工人) {_HOUSEHOLD}") + "(?P<after>以上|左右)?"
)
_ROLES = either(
    """[员矿民劳]工 工人 [中小大]?学生 师生 [村居市灾难平]民 群众 民众 [乘游旅]客 儿童 幼儿 警察 士兵 囚犯 [船人]员
    老人 男女 [男女]子 兄弟 姐妹"""
)
# What may stand between a number and its outcome: 3名中国游客在事故中不幸遇难.
_BREAK = either(
    rf"[或另] 造成 [为向](?=遇难|死) 导致(?!的) 致使 出院 获救 生还 [未没无]有?人?员?[受死伤中感被] [{NUMERAL}][名人位]"
)
_BETWEEN = rf"(?:(?!{_BREAK})[^\d,;。、:!?\s]|\d++[岁日号月楼层]|、(?=[^\d{NUMERAL}])){{0,24}}?"
# What may stand between an outcome and its number: 死亡人数已由9人升至17人.
_RISE = either(
    rf"""总?人数 人[员口] 者 总数 数[字量]? 病例数? 患者 (?:灾区|受灾|受威胁|危险区)?(?:群众|[居村]民|民众|人员) 学生
    安置 避险 目前 已经? [累总]计 共计? 进一步 继续 确认 增加 [上攀]?升 [激猛骤]?增 上涨 [下上]调 [修更]正 核实 下?降
    减少 高?达 突破 大?约(?=为) \d++[日号] 可能 调整 大幅 [了的被现则也又至到为有是恐] \d++[多余]?户,?
    [由从][^,由从\d]{{0,6}}{NUMBER}[多余]?[人名例]?"""
)

_CASE_TOTAL = rf"(?:总数|累计)(?=[增升至达到为]{{0,2}}{NUMBER}[例宗])"

_ANY_OUTCOME = any_of("[死亡伤例] 遗体 尸体 遇难 患者 个案 宗 " + " ".join(_OUTCOMES.values()))
"""Most sentences have none, and are spared the patterns below."""
_NUMBER_FIRST = re.compile(rf"{_AMOUNT}(?:{_PEOPLE}|{_ROLES}){_BETWEEN}(?:{_OUTCOME})")
_OUTCOME_FIRST = re.compile(
    rf"(?:{_OUTCOME}|(?P<cases>病例|个案|{_CASE_TOTAL})|(?P<wounded>伤[员者])){_RISE}{{0,7}}:?{_AMOUNT}(?:{_PEOPLE}|(?=[,。;、\s]|$))"
)
_TERSE = re.compile(
    rf"{_AMOUNT}人?(?:(?P<casualties>死伤)|(?P<dead>死亡|遇难|死(?![者于])|亡)"
    r"|(?P<injured>[轻重受]?伤(?![者员亡势情不]))|(?P<missing>失[踪联]))"
)
_PERSONS = re.compile(
    rf"{_AMOUNT}(?:[名位个具例]|(?=[死伤]者))[^,;。、\s名位具例]{{0,14}}?"
    r"(?:(?P<dead>遗体|尸体|死者|遇难者)|(?P<wounded>伤[者员])|(?P<cases>患者|病例|个案))"
)
_COMPANIONS = re.compile(
    rf"(?<![数几第])(?P<number>{NUMBER})[名位个](?!遇险|获救|幸存|生还)[^\d,;。、:\s]{{0,10}}?(?:[和及与、]|以及)$"
)
_SPOKEN_OF = any_of("(?:轻微)?者 人员 的 学生 矿工 乘客 群众")
_HEAD_COUNT = re.compile(rf"{_AMOUNT}(?:{_PEOPLE}|{_ROLES}|具)")

Voice = Literal["stated", "referred", "implied", "loose", "described"]
"""How plainly a figure gives a toll: 3人受伤; 3名伤者; 3人被送往医院; 3人, of whom nothing is known; 司机受伤."""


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

    def follows(self, other: "Figure") -> bool:
        return (self.line.sentence, self.start) > (other.line.sentence, other.start)

    def overlaps(self, match: re.Match[str]) -> bool:
        return self.start < match.end() and match.start() < self.end


def find_figures(line: Line) -> list[Figure]:
    if not _ANY_OUTCOME.search(line.text):
        return []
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


def find_head_counts(line: Line, outcome: str, figures: Sequence[Figure]) -> Iterator[Figure]:
    """The numbers of people outside `figures`, as if `outcome` had befallen them."""
    for match in _HEAD_COUNT.finditer(line.text):
        if not any(figure.overlaps(match) for figure in figures) and (value := _value(match)):
            yield Figure(line, *match.span(), outcome, value, _precision(match), "loose")


def _value(match: re.Match[str]) -> int | None:
    return read_number(match["number"] + (match["more"] or "")[1:])


def _figure(line: Line, match: re.Match[str], free_from: int) -> Figure | None:
    parts = match.groupdict()
    value = _value(match)
    if value is None:
        return None
    start = match.start()
    # 110名乘客和6名机组人员遇难 is one figure.
    while match.re is _NUMBER_FIRST and (more := _COMPANIONS.search(line.text, max(free_from, start - 20), start)):
        value += read_number(more["number"]) or 0
        start = more.start()
    outcome = next(name for name in (*_OUTCOMES, *_SYNONYMS) if parts.get(name))
    voice: Voice = "stated"
    if outcome == "treated" or match[0].endswith(("伤势严重", "伤势较重")):
        outcome, voice = "injured", "implied"
    elif match.re is _PERSONS or (match.re is _NUMBER_FIRST and _SPOKEN_OF.match(line.text, match.end())):
        voice = "referred"
    return Figure(line, start, match.end(), _SYNONYMS.get(outcome, outcome), value, _precision(match), voice)


def _precision(match: re.Match[str]) -> Precision:
    bound = match["bound"] or match.groupdict().get("after") or ""
    if re.search("约|近|大概|左右", bound) or match["more"] == "来":
        return "about"
    return "at_least" if bound or match["more"] or match["range"] else "exact"
