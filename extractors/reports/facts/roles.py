"""The role that a place's name plays in its sentence, as a factor of its weight."""

import re

from extractors.reports.facts.cues import FORECAST, QUAKES, WIDESPREAD, hazard_words, own_words
from extractors.reports.facts.lines import clause_after, clause_before
from extractors.reports.facts.patterns import any_of, either, ending_in

UNSTRUCK = 0.01
"""It felt the quake, or rain is forecast for it."""
PASSING = 0.05
"""Someone comes from it, goes to it, or is treated or tried in it."""
OFFICE = 0.3
"""It names an office or a source."""
BYSTANDER = 0.5
"""Its sentence does not speak of the hazard, or it is a craft's flag, or its government has taken charge."""
NEAR = 1.0
STRUCK = 1.5
"""The hazard follows it in its clause, or help is sent to it."""
PINPOINTED = 3.0
"""It is given as the very spot: 震中位于…, 在…坠毁, 高速…段."""

FORECAST_REACH = 80

_CAPITAL = ending_in("首[都府] 省会")
_FELT = any_of("震感 有感(?!地震) 感觉到 感受到")
_COMING = any_of("将(?:出现|有|迎来) 可能(?:发生|出现)")
_SOURCE_AFTER = any_of(".{0,25}(?:获悉|了解到|得知|证实|得到)")
_HELP = either("[驰支增]援 援助 启程")
_HELPED_IN_LIST = ending_in(f"{_HELP}(?:[^,、]{{2,6}}、)*")
_HELPED_BEFORE = ending_in(f"{_HELP} 赴")
_SCENE_AFTER = any_of(".{0,14}?(?:现场|灾区|震区)")
_PASSING_BEFORE = ending_in(
    r"""来自 从 由 距 (?<![撤隔逃驶])离 公里[外处]?的 靠近 毗邻 邻国 往 (?<!方)向 途[经径] 穿过 入境 返回
    回到 送[到至] 运抵 转[至到院] 抽调 调[集派] 老家在? 家住 籍贯 [\d一两三]名 [《<]"""
)
_PASSING_AFTER = any_of(
    r"""[^,]{0,3}?(?:[开飞驶发]往|出发|起飞|驾驶人|方向) [至往] 以[东西南北](?![^,]{0,8}海) 隔海 的邻国
    人(?![员民口数群保]) [游旅乘]客 公民 工人 留学生 登山者 船员 同胞 老家 各\d 驻 总领 援
    [^,]{0,4}?(?:救援队|医疗队|储备库) [^,、]{0,4}?(?:法院|附属医院)"""
)
_TITLE_ENDS = any_of(".{0,4}》")
_GOVERNMENT_AFTER = any_of("[省市县区州]?(?:委(?!员)|(?:人民)?政府)")
_OFFICE_AFTER = re.compile(
    "站|[^,、]{0,5}?"
    + either(
        """政府 [省市县区州]委 委员会 总[统理] 官员 主席 消防 公安 警方 交警 武警 军区 防[总指] 红十字 气象 医院
        局(?![部地]) [厅队] 办(?![公理]) (?<![东西南北中局大全底顶内])部(?![分署]) 中心 [一二三四五六七八九]中
        媒体 通讯社 电视台 公司 集团 矿业 煤电"""
    )
)
_CRAFT_AFTER = re.compile("[^,在]{0,12}?" + either("[客军战飞货]机 战斗机 直升机 火箭 飞船 [货客油邮]轮 [货渔]船 军舰"))
_SPOT_BEFORE = ending_in("震中(?:位[于置]|在)?.{0,2} 事发地?[于在] 发生[在于] 位于")
_SPOT_AFTER = any_of(
    r"""境内 抗震救灾 \(北纬 [^,、]{0,6}?段(?!时间) [“"]?\d+[·.]\d+[”"]
    (?:交界处?|附近海域)?(?:发生)?了?(?:里氏)?(?:[\d.]+级)?(?:强烈|特?大)?[地强]震"""
)
_TOWN_AFTER = any_of("[^,、的等]{2,4}?(?:[镇乡](?![镇村])|街道).*发生")


def is_helped(text: str, start: int) -> bool:
    """Whether help is sent to the place named at `start`: 驰援海南."""
    return bool(_HELPED_IN_LIST.search(clause_before(text, start)))


def read_role(text: str, start: int, end: int, hazard: str) -> float | None:
    """None where the words around text[start:end] tell nothing."""
    before, after = _CAPITAL.sub("", clause_before(text, start)), clause_after(text, end)
    struck, felt = hazard_words(hazard).search(after), _FELT.search(after)
    only_felt = felt and not own_words(hazard).search(after, 0, felt.start())
    forecast = _COMING.search(after) or FORECAST.search(text, max(start - FORECAST_REACH, 0), start)
    if only_felt or (forecast and hazard not in QUAKES):
        return UNSTRUCK
    if before.endswith("从") and _SOURCE_AFTER.match(after):
        return OFFICE
    if _HELPED_BEFORE.search(before):
        return STRUCK
    is_scene = own_words(hazard).match(after) or _SCENE_AFTER.match(after) or _SPOT_AFTER.match(after)
    is_film = before.endswith("《") and _TITLE_ENDS.match(after)
    if is_film or (not is_scene and (_PASSING_BEFORE.search(before) or _PASSING_AFTER.match(after))):
        return PASSING
    if _GOVERNMENT_AFTER.match(after):
        return BYSTANDER
    at = before.endswith(("在", "位于"))
    if before.endswith(("据", "援引")) or (
        _OFFICE_AFTER.match(after) and not (at and struck) and not after.startswith("抗震")
    ):
        return OFFICE
    if _CRAFT_AFTER.match(after) and not at:
        return BYSTANDER
    has_spot = hazard not in WIDESPREAD or "登陆" in after
    is_spot = (at and struck) or _SPOT_BEFORE.search(before) or _SPOT_AFTER.match(after) or _TOWN_AFTER.match(after)
    if has_spot and is_spot:
        return PINPOINTED
    return STRUCK if struck else None
