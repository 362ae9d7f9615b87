"""Weighs each place that a report names by how surely it is where the occurrence happened."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extractors.places.gazetteer import CHINA, lineage, place
from extractors.places.mentions import Mention, find_mentions, narrow
from extractors.reports.facts.cues import FORECAST, WIDESPREAD, hazard_words, own_words
from extractors.reports.facts.lines import Line, clause_after, clause_before
from extractors.reports.facts.patterns import any_of, either, ending_in

POSITION_WEIGHTS = {0: 3.0, 1: 2.0}
"""For the title and the first sentence. The others weigh 1."""

# A mention's part in its sentence multiplies that weight.
UNSTRUCK = 0.01
"""It felt the quake, or rain is forecast for it."""
PASSING = 0.05
"""Someone comes from it, or goes to it."""
OFFICE = 0.3
"""It names an office, a hospital or a source."""
BYSTANDER = 0.5
"""Its sentence does not speak of the hazard, or it is a craft's flag."""
NEAR = 1.0
STRUCK = 1.5
"""The hazard follows it in its clause."""
PINPOINTED = 3.0
"""It is given as the very spot: 震中位于…, 在…坠毁."""
ASTRAY = 0.15
"""A further factor for a name from a country that the report never names: likely a namesake, or a person."""

_PASSING_BEFORE = ending_in(
    r"""来自 (?<!记者)从 由 距离? 往 送[到至] 转[至到院] 返回 回到 老家在? 家住 籍贯 邻国 靠近 毗邻 [\d一两三]名 向
    [《<] 抽调 调[集派]"""
)
_PASSING_AFTER = any_of(
    """人(?![员民口数群]) [^,]{0,3}?(?:[开飞驶发]往|出发|起飞|驾驶人|方向) [至往] 以[东西南北](?![^,]{0,8}海)
    [游旅乘]客 公民 工人 留学生 登山者 船员 同胞 驻 总领 援 老家 [^,]{0,4}?(?:救援队|医疗队|储备库) 的邻国"""
)
_OFFICE_AFTER = re.compile(
    "[^,、]{0,5}?"
    + either(
        """政府 [省市县区州]委 消防 公安 警方 交警 武警 军区 医院 法院 气象 部门 媒体 [局厅办队] [^东西南北中]部
        总[统理] 官员 主席 中心 红十字 通讯社 电视台 公司 集团 矿业 煤电 委员会 防[总指] 火车站"""
    )
)
_CRAFT_AFTER = re.compile("[^,在]{0,12}?" + either("[客军战飞货]机 战斗机 直升机 火箭 飞船 [货客油邮]轮 [货渔]船 军舰"))
_SCENE_AFTER = any_of(".{0,14}?(?:现场|灾区|震区)")
_FELT = any_of("震感 有感 感觉到 感受到")
_SPOT_BEFORE = ending_in("震中(?:位[于置]|在)?.{0,2} 事发地?[于在] 发生在 位于")
_SPOT_AFTER = any_of(r"境内 \(北纬 (?:交界处?|附近海域)?(?:发生)?了?(?:里氏)?(?:[\d.]+级|强烈|特?大)?[地强]震")
_SMALLER_AFTER = any_of(r"[^,、]{0,4}?(?:[镇乡村段]|街道|境内|城区|开发区|工业区) \d [一某]")
_LIST_JOINT = re.compile("[、和与及]?|以及")


class Sighting(NamedTuple):
    line: Line
    mention: Mention
    part: float
    listed: bool
    """True when it is one of several places in a row."""

    @property
    def weight(self) -> float:
        return self.part * POSITION_WEIGHTS.get(self.line.rank, 1)


def find_sightings(lines: Sequence[Line], hazard: str) -> list[Sighting]:
    named = [sighting for line in lines for sighting in _in_line(line, hazard)]
    sure = [s.mention for s in named if len(s.mention.ids) == 1 and not _is_doubtful(s.mention)]
    around = {above.id for mention in sure for above in lineage(mention.ids[0])}
    countries = {lineage(mention.ids[0])[0].id for mention in sure if mention.form != "abroad"}
    foreign = countries - {CHINA}
    struck_abroad = any(s.part >= NEAR and s.mention.form != "abroad" and s.mention.ids[0] in foreign for s in named)

    sightings = []
    for sighting in named:
        mention = sighting.mention._replace(ids=narrow(sighting.mention.ids, around))
        unsupported = around.isdisjoint(above.id for above in lineage(mention.ids[0])[1:])
        plausible = (CHINA in countries or not foreign) and _reads_as_place(sighting, hazard)
        if _is_doubtful(mention) and unsupported and not plausible:
            continue
        astray = mention.form == "abroad" and struck_abroad and mention.ids[0] not in foreign
        sightings.append(sighting._replace(mention=mention, part=sighting.part * (ASTRAY if astray else 1)))
    return sightings


def _in_line(line: Line, hazard: str) -> Iterator[Sighting]:
    runs: list[list[Mention]] = []
    for mention in find_mentions(line.text):
        if runs and _LIST_JOINT.fullmatch(line.text, runs[-1][-1].end, mention.start):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    on_topic = bool(hazard_words(hazard).search(line.text))
    for run in runs:
        part = _part(line.text, run[0].start, run[-1].end, hazard) or (NEAR if on_topic else BYSTANDER)
        for mention in run:
            yield Sighting(line, mention, part, len(run) > 1 or line.text.startswith("等", mention.end))


def _part(text: str, start: int, end: int, hazard: str) -> float | None:
    before, after = clause_before(text, start), clause_after(text, end)
    struck, felt = hazard_words(hazard).search(after), _FELT.search(after)
    if (felt and not own_words(hazard).search(after, 0, felt.start())) or FORECAST.search(
        text, max(start - 80, 0), start
    ):
        return UNSTRUCK
    is_scene = not before.endswith("《") and (own_words(hazard).match(after) or _SCENE_AFTER.match(after))
    if not is_scene and (_PASSING_BEFORE.search(before) or _PASSING_AFTER.match(after)):
        return PASSING
    at = before.endswith(("在", "位于"))
    if before.endswith(("据", "援引")) or (_OFFICE_AFTER.match(after) and not (at and struck)):
        return OFFICE
    if _CRAFT_AFTER.match(after) and not at:
        return BYSTANDER
    has_spot = hazard not in WIDESPREAD or "登陆" in after
    if has_spot and ((at and struck) or _SPOT_BEFORE.search(before) or _SPOT_AFTER.match(after)):
        return PINPOINTED
    return STRUCK if struck else None


def _is_doubtful(mention: Mention) -> bool:
    """Two characters that spell a county are often a mere word, or the end of another name."""
    return mention.end - mention.start == 2 and place(mention.ids[0]).level == "county"


def _reads_as_place(sighting: Sighting, hazard: str) -> bool:
    line, mention = sighting.line, sighting.mention
    before = clause_before(line.text, mention.start)
    opens = not before or before.endswith(("在", "位于", " ", "】", "日"))
    marked = line.rank == 0 or mention.form != "short" or _SMALLER_AFTER.match(line.text, mention.end)
    return bool((opens and marked) or hazard_words(hazard).match(line.text, mention.end))
