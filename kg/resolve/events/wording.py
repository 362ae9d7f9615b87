"""What a report's opening words tell of which occurrence it is about."""

import re
from datetime import date
from typing import NamedTuple

from extractors.chinese import fold
from extractors.places.mentions import find_mentions
from extractors.spans import mask_text
from kg.resolve.claims import ReportClaim
from kg.resolve.events.days import day_of_year
from kg.resolve.events.sorts import Sort, sorts_in

_HEADLINE_LENGTH = 40
"""How much of an untitled report stands in for its headline."""
_LEAP_YEAR = 2000
_QUAKE_IN_ITS_OWN_RIGHT = 6.0
"""From this magnitude, a quake with a headline of its own is listed, even if experts count it as an aftershock."""

_FOLLOW_UP = re.compile(
    "[升增]至|已(?:致|造成)|上升|人数|救援|搜[救寻]|善后|追捕|残骸|调查|原因|嫌[疑犯]|凶手|主谋|袭击者|[逮被抓][捕获]|起诉|被判|伏法|受审|刑拘|问责|[哀悼][悼念]|受灾|遇难者|遗体|幸存|伤员|"
    "灾[区后民]|震[区后]|抗震|重建|周年|纪念|安置|援助|捐[款助赠]|慰问|谴责|恢复|复[课工航]|后续|进展|持续|继续|第.{1,2}天|黑匣子|关注|探访|事[故件]\\S"
)
_RETROSPECT = re.compile("周年|[重援]建|纪念|[\\d一两三四五六七八九十]年[前后来]|调查报告|宣判|被判|开庭|伏法|死刑")
_AFTERMATH = re.compile("周年|灾后.{0,2}重建|[去前]年.{0,20}(?:发生|地震)")
_ANOTHER = re.compile("[再又][次度]?[发遭现传燃]|另一起|新[山林]火")
_RAINFALL = re.compile("雨|降水|强对流")
_RELIEF = re.compile("救灾|抢险|抗洪|灾[区后民情]|受灾|重建|恢复|安置|慰问|资金|下拨|遇难|死亡|调查")
_CONDOLENCE = re.compile("慰问电|致电慰问|哀悼")
_AIRLINE = re.compile("([一-鿿]{2})(?:航空(?![母器局业管警]|航天)|之翼)|([韩亚马埃狮东南国法俄日]航)(?![空班母行])")
_ZONES = {
    "southern": "南方|江南|华南|西南|长江|珠江|江淮|三峡",
    "northern": "北方|华北|西北|黄河|京津冀|海河",
    "northeastern": "北方|东北|松花江|辽河",
}
_FELT = re.compile("震感|有感|[感觉]到地震|波及")
_MONTH_AND_DAY = re.compile(r"(?<!\d)(\d\d?)月(\d\d?)[日号]")
_YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d)年")

# Words that any report of an emergency may use, and so tie no two together.
_STOCK_WORDS = re.compile(
    "当地时间|记者|报道|消息|新华[社网]|中新网|本报|本台|央视|视频|编辑|目前|截至|已经|发生|造成|导致|至少|死亡|受伤|失踪|遇难|伤亡|人员|人数|事故|事件|现场|"
    "当地|地区|部分|附近|表示|进行|正在|工作|部门|政府|官员|媒体|警方|消防|医院|救援|救治|紧急|应急|原因|调查|严重|影响|超过|[上中下]午|凌晨|[今昨当][天日晚]|"
    "左右|其中|根据|了解|介绍|全力|展开|开展|持续|继续|多地|出现|遭遇|[东西南北中]+部|地震|震[源中]|深度|公里|袭击|爆炸|火灾|大火|起火|暴雨|降雨|台风|疫情|"
    "病例|确诊|国家|主席|总[统理]|习近平|李克强|李强|慰问电?|哀悼|代表|中国|人民|重要|指示|一[起名个辆架座艘家]|没有|"
    "防汛|抢险|救灾|响应|启动|各[地级部]|应对|群众|转移|受灾|天气|气象|预[警计报]|局地|降水|毫米|全国|防总|积极|安全|灾[害情区]|"
    "[的了在和与及等是有为于从对将已被把这那其也都还并而但或就说称据人名时分点日号月年多余约到至中省市县区州\\d]"
)
_WORD = re.compile("[一-鿿]{2,}|[A-Za-z]{2,}")


class Wording(NamedTuple):
    headline: str
    text: str
    """The headline and the lead, folded."""
    follow_up: bool
    """Whether the headline takes the occurrence as known. Its date is then often that of some later step."""
    retrospect: bool
    anniversary: bool
    aftermath: bool
    """Whether the lead tells of rebuilding or remembrance."""
    another: bool
    """Whether the headline says that it happened again."""
    rainfall: bool
    """Whether the headline tells of the weather, and not of its harm or of the relief."""
    zones: frozenset[str]
    """The parts of China that the headline speaks of, or else the lead."""
    condolence: bool
    airlines: frozenset[str]
    aftershock: bool
    felt: bool
    """Whether it may tell of where a quake was felt, not of where it struck."""
    sorts: frozenset[Sort]
    day_of_year: int | None
    years: frozenset[int]


def read_wording(claim: ReportClaim) -> Wording:
    lead = fold(claim.lead)
    headline = fold(claim.title or "") or lead[:_HEADLINE_LENGTH]
    text = f"{headline}\n{lead}"
    quake = claim.hazard == "earthquake"
    return Wording(
        headline,
        text,
        follow_up=bool(_FOLLOW_UP.search(headline)),
        retrospect=bool(_RETROSPECT.search(headline)),
        anniversary="周年" in headline,
        aftermath=bool(_AFTERMATH.search(text)) or "重建" in headline,
        another=bool(_ANOTHER.search(headline)),
        rainfall=bool(_RAINFALL.search(headline)) and not _RELIEF.search(headline),
        zones=_zones(headline) or _zones(lead),
        condolence=bool(_CONDOLENCE.search(headline)),
        airlines=_airlines(headline) if claim.hazard == "air_accident" else frozenset(),
        aftershock=quake and _is_aftershock(headline, lead, claim.occurrence.magnitude),
        felt=quake and bool(_FELT.search(headline)),
        sorts=sorts_in(headline, claim.hazard) or sorts_in(lead, claim.hazard),
        day_of_year=_day_of_year(lead),
        years=frozenset(map(int, _YEAR.findall(text))),
    )


def telling_pairs(text: str) -> frozenset[str]:
    """The pairs of adjacent characters outside stock words, and outside the places, which are compared as places."""
    placeless = mask_text(text, ((mention.start, mention.end) for mention in find_mentions(text)), " ")
    words = _WORD.findall(_STOCK_WORDS.sub(" ", placeless))
    return frozenset(word[at : at + 2] for word in words for at in range(len(word) - 1))


def _is_aftershock(headline: str, lead: str, magnitude: float | None) -> bool:
    """A main shock's lead also tells of aftershocks, but not with the magnitude of its headline."""
    called_one = re.search("(?:此次|这次|本次)地震[^。]{0,6}[是为属系][^。]{0,25}余震", lead)
    return (
        (bool(called_one) and (magnitude or 0) < _QUAKE_IN_ITS_OWN_RIGHT)
        or f"{magnitude}级余震" in lead
        or ("余震" in headline and f"{magnitude}级地震" not in headline)
    )


def _zones(text: str) -> frozenset[str]:
    return frozenset(zone for zone, words in _ZONES.items() if re.search(words, text))


def _airlines(headline: str) -> frozenset[str]:
    """By the last two characters of their names, which is all that a short name has."""
    return frozenset(match[1] or match[2] for match in _AIRLINE.finditer(headline))


def _day_of_year(text: str) -> int | None:
    match = _MONTH_AND_DAY.search(text)
    try:
        return day_of_year(date(_LEAP_YEAR, int(match[1]), int(match[2])).toordinal()) if match else None
    except ValueError:
        return None
