"""Gathers the figures that may give each count, with the cues to what they count."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from extractors.places.gazetteer import contains, place
from extractors.reports.facts.cues import hazard_words, own_words
from extractors.reports.facts.features import held, position
from extractors.reports.facts.figures import Figure, find_figures, find_head_counts
from extractors.reports.facts.lines import Line, clause_after, opening_text
from extractors.reports.facts.patterns import DIED, HURT, any_of, ending_in
from extractors.reports.facts.sightings import Sighting
from extractors.reports.facts.unnumbered import find_all_aboard, find_described, find_nth_case, names_someone
from extractors.reports.facts.whereabouts import Whereabouts

GRADE = any_of("轻微伤 [轻重]伤 伤势")

_TOPICS = {
    "dead": any_of(f"{DIED} 遗体 尸体 死者 生命体征"),
    "injured": any_of(f"{HURT} 伤[者员] 中毒 医院 症状 病例 感染 确诊 治疗"),
    "missing": any_of("失[踪联] 下落 联系"),
}
"""A bare number of people may give a toll in a sentence with these words."""
_IN_CLAUSE = {
    "supposed": any_of(
        """可能 或[已致] (?<![暴反涉])恐(?![怖袭慌]) 预[计测] 最坏 担心 如果 一旦 避免 险些 传言 网传 谣 一度 一次死亡
        每[年天] 平均"""
    ),
    "denied": any_of("没有 [无未](?:人|造成|发生|出现)"),
    "increase": any_of("新增 又有 又造成 [又新](?:发现|确诊) 再添 单日"),
    "not_all": any_of("(?<!发)现有 疑似病例(?!死) 以下 出院 排除 解除 输入 无症状 失[踪联]者的?(?:遗体|全部)"),
    "attackers": any_of("(?:袭击者|武装[分人]|恐怖分子|枪手|[暴歹]徒|嫌[疑犯]|凶手|同伙)(?!.*在内)"),
    "one_nation": any_of("[中我外]国(?!家) 华[人侨] 籍 同胞"),
    "grade": GRADE,
    "revised": any_of("[修更订]正 下调 [降减]至 核减 最终 最新"),
    "risen": any_of("[升增]至 [升加]到"),
    "in_all": any_of("全[国省市区台] 累计 [共总]"),
    "on_the_spot": any_of("当场"),
    "in_hospital": any_of("抢救 不治 途中 医治"),
    "saved": any_of("获救 救[起出] 生还 脱险 找到"),
    "besides": any_of("还(?:造成|导致|有) 另"),
    "several": any_of(r"[多数几][十百千]?[名位个人] 部分 人员 人数 [重大量]大?伤亡"),
}
_IN_LEAD_UP = {
    "among": any_of("其中 当中 包括(?![^,]*(?:在内|$)) [者员人]中"),
    "as_of": any_of("截[至止] 目前 迄今 至今"),
    "animals": any_of("[猪牛羊鸡鸭鱼禽畜]"),
    "modelled": any_of("预[计测] 最坏 模型 如果 若"),
    "at_first": any_of("此前 起初 曾 初步 早些时候"),
    "over_time": any_of(r"以来 [年月]来 今年 全年 \d月份? 一周 年[间内] 过去 近[期来\d] [年月]底"),
    "past_year": any_of(r"(?:19|20)\d\d年 [去前当]年 年前 历史 世纪"),
    "of_several": any_of("[两三多数]起[^。]{0,6}(?:造成|导致)"),
    "nationwide": any_of("全[国美球] 世界"),
}
_IN_SENTENCE = {
    "strife": any_of("冲突 内战 战争 暴力 动乱"),
    "compared": any_of("相比 [超仅]次?[过于][^,\\d]{0,12}(?:\\d{4}年|地震|海啸) 最(?:严重|惨重|大) 类似"),
    "this_one": any_of("[此本这][次起场轮]"),
    "elsewhere": any_of("^(?:此外|另外|另据|与此同时|同一?[天日]) 也(?:分别|接连)?发生 另[一两]起"),
}
_HAZARD_NAME = any_of(
    """[地强]震 海啸 [飓台]风 龙卷风 风暴 洪[水灾] 暴雨 高温 [山林]火 火灾 爆炸 袭击 枪击 疫情 肺炎 交通事故
    车祸 空难 冲突"""
)
_DOUBTS = frozenset(
    """background another_hazard supposed denied increase not_all attackers over_time past_year strife scene_other
    at_first modelled one_of_them loose described""".split()
)
"""A figure with none of these cues is `plain`."""
_ONE_OF_THEM = ending_in("最后 包括")
_ANY_HURT = any_of("[受死]伤 伤[者员亡]")
_ALL_OF_THEM = any_of("均 都 全部 遗体 中毒")
_STILL = ending_in("[仍尚]有 其余 剩[余下]的?")
_WIDER = any_of("全[国美球]")
_FAMOUS_QUAKE = re.compile("((?:(?![的次场级生了特起])[一-鿿]){2})特?大地震")
_CAUSED = any_of("造成 导致 致 酿")
_SICK = frozenset({"epidemic", "poisoning"})
"""The hazards whose sick are their injured."""


class Tally(NamedTuple):
    figure: Figure
    cues: set[str]
    scene: str | None
    """The one place that its sentence gives it for."""


def find_tallies(
    lines: Sequence[Line], hazard: str, where: Whereabouts, *, current: Container[Line]
) -> dict[str, list[Tally]]:
    """By outcome, in the order of the text. `current` are the lines that recall no other occurrence."""
    figures = {line: find_figures(line) for line in lines}
    for figure in find_all_aboard(lines):
        figures[figure.line].append(figure)
    deaths = [f for each in figures.values() for f in each if f.outcome == "dead" and f.line in current]
    still_missing = [f for each in figures.values() for f in each if f.line in current and _is_still_missing(f)]
    opening_places = {s.mention.name for line in lines if line.opens for s in where.by_line.get(line, ())}
    opening = opening_text(lines)
    local = any(s.mention.form == "abroad" for line in lines if not line.rank for s in where.by_line.get(line, ()))
    tallies = defaultdict(list)
    for line, plain in figures.items():
        if candidates := sorted(_candidates(line, plain, hazard), key=lambda figure: figure.start):
            shared = _line_cues(line, plain, deaths, hazard) | held(
                background=line not in current,
                another_hazard=any(word not in opening for word in _HAZARD_NAME.findall(line.text))
                and not own_words(hazard).search(line.text),
                another_name=any(_names_another(s, opening_places) for s in where.by_line.get(line, ())),
            )
            for figure in candidates:
                cues = shared | _figure_cues(figure, plain) | _scene_cues(figure, where)
                cues |= held(
                    beyond_the_outbreak=hazard == "epidemic" and _is_wider(figure, cues, where, local=local),
                    of_a_famous_quake=_is_of_a_famous_quake(figure, opening, where),
                    plain=cues.isdisjoint(_DOUBTS),
                    since_dead=figure.outcome != "dead" and any(_were_the_dead(figure, f) for f in deaths),
                    since_found=figure.outcome == "missing" and any(_has_fallen(figure, f) for f in still_missing),
                    as_many_dead=figure.outcome != "dead" and any(f.value == figure.value for f in deaths),
                )
                name = "injured" if figure.outcome == "infected" else figure.outcome
                tallies[name].append(Tally(figure, cues, _scene(figure, where)))
    return tallies


def _scene(figure: Figure, where: Whereabouts) -> str | None:
    last = _place_before(figure, where)
    if not last or "listed" in last.cues or len(last.mention.ids) > 1:
        return None
    return None if _IN_CLAUSE["in_all"].search(figure.line.text, last.mention.end, figure.end) else last.mention.ids[0]


def _place_before(figure: Figure, where: Whereabouts) -> Sighting | None:
    """Not the home of whoever gives the figure: 据英国媒体报道."""
    latest_first = reversed(where.by_line.get(figure.line, ()))
    return next((s for s in latest_first if s.mention.end <= figure.start and s.may_be_struck), None)


def _candidates(line: Line, plain: Sequence[Figure], hazard: str) -> Iterator[Figure]:
    yield from (figure for figure in plain if figure.outcome != "infected" or hazard in _SICK)
    if hazard == "epidemic":
        yield from find_nth_case(line)
    for outcome, topic in _TOPICS.items():
        if topic.search(line.text):
            yield from find_head_counts(line, outcome, plain)
    yield from find_described(line, plain)


def _line_cues(line: Line, plain: Sequence[Figure], deaths: Sequence[Figure], hazard: str) -> set[str]:
    dead_here = {figure.value for figure in plain if figure.outcome == "dead"}
    return {position(line), *_found(_IN_SENTENCE, line.text)} | held(
        on_topic=hazard_words(hazard).search(line.text),
        with_first_dead=deaths and deaths[0].value in dead_here,
        with_most_dead=deaths and max(figure.value for figure in deaths) in dead_here,
        with_other_dead=dead_here and deaths and deaths[0].value not in dead_here,
    )


def _figure_cues(figure: Figure, plain: Sequence[Figure]) -> set[str]:
    text = figure.line.text
    clause = figure.before + figure.words + clause_after(text, figure.end, reach=4)
    kin = [other for other in plain if other.end <= figure.start and other.outcome == figure.outcome]
    worded = {*_found(_IN_CLAUSE, clause), *_found(_IN_LEAD_UP, text[: figure.start])}
    return {figure.voice, figure.precision, *worded} | held(
        infected=figure.outcome == "infected",
        graded_part=_is_graded_part(figure),
        one=figure.value == 1,
        one_of_them=_ONE_OF_THEM.search(figure.before),
        someone=names_someone(clause),
        vague=figure.words.startswith(("上", "近")) and not any(map(str.isdecimal, figure.words)),
        after_larger=any(other.value > figure.value for other in kin),
        after_smaller=any(other.value < figure.value for other in kin),
        caused=_CAUSED.search(text, 0, figure.start),
    )


def _is_wider(figure: Figure, cues: Container[str], where: Whereabouts, *, local: bool) -> bool:
    """The world's total in a country's report, or the country's in a province's. `local`: in a state's or city's."""
    wider = _WIDER.findall(figure.line.text, 0, figure.start)
    if "scene_wider" in cues or (local and "scene_whole" in cues):
        return True
    if not (wider and where.ids) or "scene_whole" in cues or "scene_town_abroad" in cues:
        return False
    return wider[-1] == "全球" or local or (len(where.ids) == 1 and bool(place(where.ids[0]).parent))


def _is_of_a_famous_quake(figure: Figure, opening: str, where: Whereabouts) -> bool:
    """阪神大地震's dead, in a report that neither opens with 阪神 nor is placed there."""
    names = _FAMOUS_QUAKE.findall(figure.line.text, 0, figure.start)
    own = (s.mention.name for s in where.by_line.get(figure.line, ()) if s.mention.form != "abroad" and where.holds(s))
    return bool(names) and names[-1] not in opening and not any(names[-1] in name for name in own)


def _were_the_dead(figure: Figure, dead: Figure) -> bool:
    """4人中毒, and later 4人均已死亡."""
    return dead.follows(figure) and dead.value == figure.value and bool(_ALL_OF_THEM.search(dead.words))


def _is_still_missing(figure: Figure) -> bool:
    """仍有9人失联, unless it is said of some of them."""
    stated = figure.outcome == "missing" and figure.voice == "stated" and _STILL.search(figure.before)
    among = stated and _IN_LEAD_UP["among"].search(figure.line.text, 0, figure.start)
    return bool(stated) and not among and not _IN_CLAUSE["one_nation"].search(figure.words)


def _has_fallen(figure: Figure, still_missing: Figure) -> bool:
    """Unlike other tolls, the missing fall. A headline is written last, so the body cannot overtake it."""
    return bool(figure.line.rank) and still_missing.follows(figure) and still_missing.value < figure.value


def _is_graded_part(figure: Figure) -> bool:
    """其中重伤2人 are only some of the injured, but 16人被困，其中2人重伤 may be all."""
    text = figure.line.text
    among = GRADE.search(figure.words) and _IN_LEAD_UP["among"].search(text, 0, figure.start)
    return bool(among and (among.start() == 0 or _ANY_HURT.search(text, 0, among.end())))


def _scene_cues(figure: Figure, where: Whereabouts) -> set[str]:
    before = _place_before(figure, where)
    if not before or not where.ids:
        return set()
    last = before.mention
    if len(where.ids) == 1 and where.ids[0] in last.ids:
        return {"scene_town_abroad" if last.form == "abroad" else "scene_whole"}
    if where.holds(before):
        return {"scene_part"}
    return {"scene_wider" if contains(last.ids[0], where.ids[0]) else "scene_other"}


def _names_another(sighting: Sighting, opening: Container[str]) -> bool:
    """唐山大地震, in a report that opens with 汶川."""
    return sighting.mention.name not in opening and not sighting.cues.isdisjoint({"called_after", "pinpointed"})


def _found(patterns: Mapping[str, re.Pattern[str]], text: str) -> Iterator[str]:
    return (name for name, pattern in patterns.items() if pattern.search(text))
