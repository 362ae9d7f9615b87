"""The cues to the role that a place's name plays in its sentence."""

from extractors.reports.facts.cues import FORECAST, hazard_words, own_words
from extractors.reports.facts.features import held
from extractors.reports.facts.lines import clause_after, clause_before
from extractors.reports.facts.patterns import DIED, HURT, any_of, either, ending_in

FORECAST_REACH = 80
LEAD_IN = 8
"""How many characters before a name may say what it is there for."""

UNSTRUCK = frozenset(
    {"felt", "forecast", "origin", "destination", "native", "route", "helper", "source", "beside", "venue"}
)
"""The cues that speak against a place's being struck."""

_BODIES = frozenset({"government", "responder", "hospital", "office", "craft"})
_CAPITAL = ending_in("首[都府] 省会")
_FELT = any_of("震感 有感(?!地震) 感觉到 感受到")
_COMING = any_of("将(?:出现|有|迎来) 可能(?:发生|出现)")
_HELP = either("[驰支增]援 援助 启程")
_HELPED_IN_LIST = ending_in(f"{_HELP}(?:[^,、]{{2,6}}、)*")
_BEFORE = {
    "origin": ending_in("来自 从 由 (?<![撤隔逃驶])离 抽调 调[集派] 老家在? 家住 籍贯 [\\d一两三]名"),
    "destination": ending_in("往 (?<!方)向 途[经径] 穿过 入境 返回 回到 送[到至] 运抵 转[至到院]"),
    "beside": ending_in("距离? 公里[外处]?的 靠近 毗邻 邻国"),
    "helped": ending_in(f"{_HELP} 赴"),
    "in_title": ending_in("《"),
    "source": ending_in("据 援引"),
    "at": ending_in("在 位于"),
    "pinpointed": ending_in("震中(?:位[于置]|在)?.{0,2} 事发地?[于在] 发生[在于] 位于 登陆"),
}
_AFTER = {
    "route": any_of("[^,]{0,3}?(?:[开飞驶发]往|出发|起飞|驾驶人|方向) [至往]"),
    "beside": any_of("以[东西南北](?![^,]{0,8}海) 隔海 的邻国"),
    "native": any_of("人(?![员民口数群保]) [游旅乘]客 公民 工人 留学生 登山者 船员 同胞 老家 各\\d 驻 总领 援"),
    "helper": any_of("[^,]{0,4}?(?:救援队|医疗队|储备库)"),
    "venue": any_of("(?:总部)?(?:发[布表]|召开|举行|表示|宣布|说)"),
    "informs": any_of(".{0,25}(?:获悉|了解到|得知|证实|得到)"),
    "government": any_of("[省市县区州]?(?:委(?!员)|(?:人民)?政府)"),
    "responder": any_of("[^,、]{0,3}?(?:警方|消防|交警|公安|卫生|安监|派出所)"),
    "hospital": any_of("[^,、]{0,5}?(?:医院|法院)"),
    "office": any_of(
        "站 [^,、]{0,5}?"
        + either(
            """委员会 总[统理] 官员 主席 武警 军区 防[总指] 红十字 气象 局(?![部地]) [厅队] 办(?![公理]) 中心
            (?<![东西南北中局大全底顶内])部(?![分署]) [一二三四五六七八九]中 媒体 通讯社 电视台 公司 集团 矿业 煤电"""
        )
    ),
    "craft": any_of("[^,在]{0,12}?" + either("[客军战飞货]机 战斗机 直升机 火箭 飞船 [货客油邮]轮 [货渔]船 军舰")),
    "scene": any_of(".{0,14}?(?:现场|灾区|震区)"),
    "pinpointed": any_of(
        r"""境内 抗震救灾 \(北纬 [^,、]{0,6}?段(?!时间) [“"]?\d+[·.]\d+[”"] [^,、]{0,8}登陆
        (?:交界处?|附近海域)?(?:发生)?了?(?:里氏)?(?:[\d.]+级)?(?:强烈|特?大)?[地强]震"""
    ),
    "address": any_of(r"[^,、的等]{0,5}?(?:[镇乡村路](?![镇村])|街道|小区|城区|开发区|工业区) [一某]"),
    "landfall": any_of("[^,、]{0,12}登陆"),
    "toll": any_of(f"[^,]*?(?:{DIED}|{HURT}|受灾)"),
    "whole": any_of("多地 多[个处] 部分 各地 全[省市] [东西南北中]{1,2}部"),
    "border": any_of("[^,]{0,4}?(?:交界|边境)"),
}


def is_helped(text: str, start: int) -> bool:
    """Whether help is sent to the place named at `start`: 驰援海南."""
    return bool(_HELPED_IN_LIST.search(clause_before(text, start)))


def read_role(text: str, start: int, end: int, hazard: str) -> set[str]:
    """The cues in the words around text[start:end]."""
    before, after = _CAPITAL.sub("", clause_before(text, start, reach=LEAD_IN)), clause_after(text, end)
    felt = _FELT.search(after)
    cues = {
        *(name for name, pattern in _BEFORE.items() if pattern.search(before)),
        *(name for name, pattern in _AFTER.items() if pattern.match(after)),
        *held(
            struck=hazard_words(hazard).search(after),
            called_after=hazard_words(hazard).match(after),
            felt=felt and not own_words(hazard).search(after, 0, felt.start()),
            forecast=_COMING.search(after) or FORECAST.search(text, max(start - FORECAST_REACH, 0), start),
        ),
    }
    if "at" not in cues:
        cues.discard("venue")
    clear = cues.isdisjoint(UNSTRUCK)
    return cues | held(
        struck_at=clear and cues >= {"at", "struck"},
        the_spot=clear and not cues.isdisjoint({"pinpointed", "called_after"}),
        struck_itself=clear and "struck" in cues and cues.isdisjoint(_BODIES),
    )
