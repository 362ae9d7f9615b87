from collections import Counter

import pytest

from extractors.places.gazetteer import (
    LEVELS,
    all_places,
    common_place,
    contains,
    distance_km,
    divisions_named,
    lineage,
    place,
)
from extractors.places.mentions import find_mentions


def names(id):
    return [level.name for level in lineage(id)]


def mentioned(text):
    return [[place(id).name for id in mention.ids] for mention in find_mentions(text)]


def test_lineages_have_no_filler_levels():
    assert names("CN-110111") == ["中国", "北京市", "房山区"]
    assert names("CN-429004") == ["中国", "湖北省", "仙桃市"]
    assert names("CN-513221") == ["中国", "四川省", "阿坝藏族羌族自治州", "汶川县"]
    assert names("CN-810012") == ["中国", "香港特别行政区", "元朗区"]


def test_every_place_is_whole():
    for known in all_places().values():
        ranks = [LEVELS.index(level.level) for level in lineage(known.id)]
        assert ranks[0] == 0
        assert ranks == sorted(set(ranks))
        assert known.name_en[0].isupper()
        assert abs(known.lat) <= 90
        assert abs(known.lon) <= 180
        if known.parent:
            assert 3 < known.lat < 54
            assert 73 < known.lon < 136
    assert max(Counter((known.parent, known.name) for known in all_places().values()).values()) == 1
    assert Counter(known.level for known in all_places().values())["province"] == 34


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("陕西省", "Shaanxi"),
        ("山西省", "Shanxi"),
        ("西安市", "Xi'an"),
        ("重庆市", "Chongqing"),
        ("厦门市", "Xiamen"),
        ("长治市", "Changzhi"),
        ("漯河市", "Luohe"),
        ("内蒙古自治区", "Inner Mongolia"),
        ("西藏自治区", "Tibet"),
        ("香港特别行政区", "Hong Kong"),
        ("拉萨市", "Lhasa"),
        ("乌鲁木齐市", "Urumqi"),
        ("恩施土家族苗族自治州", "Enshi"),
    ],
)
def test_english_names_go_both_ways(chinese, english):
    assert divisions_named(english)[0].name == chinese
    assert divisions_named(english)[0].name_en == english


def test_english_look_up_ignores_spelling_and_keeps_namesakes():
    assert divisions_named("XIAN city")[0].name == "西安市"
    assert divisions_named("Xizang Autonomous Region")[0].name == "西藏自治区"
    assert {known.name for known in divisions_named("Suzhou")} >= {"苏州市", "宿州市"}
    assert divisions_named("Japan") == ()


def test_containment_and_distance():
    assert contains("CN-510000", "CN-513221")
    assert not contains("CN-513221", "CN-510000")
    assert common_place(["CN-513221", "CN-510100"]).id == "CN-510000"
    assert common_place(["CN-513221", "JP"]) is None
    assert common_place([]) is None
    assert distance_km("CN-110000", "CN-310000") == pytest.approx(1068, abs=10)
    assert distance_km("JP", "JP") == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("汶川", "汶川县"),
        ("阿坝州", "阿坝藏族羌族自治州"),
        ("恩施", "恩施土家族苗族自治州"),
        ("恩施市", "恩施市"),
        ("神木县", "神木市"),
        ("襄樊", "襄阳市"),
        ("吉林", "吉林省"),
        ("吉林省吉林", "吉林市"),
        ("青海海南州", "海南藏族自治州"),
        ("荆州公安", "公安县"),
        ("台湾花莲", "花莲县"),
        ("东莞市东城区", "东莞市"),
        ("印尼", "印度尼西亚"),
        ("印度尼西亚", "印度尼西亚"),
        ("刚果(金)", "刚果（金）"),
        ("美国新墨西哥州", "美国"),
        ("苏门答腊岛", "印度尼西亚"),
        ("马里布", "美国"),
    ],
)
def test_short_former_and_foreign_names(text, expected):
    assert mentioned(text) == [[expected]]


@pytest.mark.parametrize(
    "text", ["南京路", "北京东路", "北京时间", "重庆晚报", "公安部门加强合作", "南部沿海地区", "印度洋", "台风“木兰”"]
)
def test_words_and_other_names_are_not_places(text):
    assert mentioned(text) == []


def test_a_place_abroad_has_one_usual_name():
    assert [mention.name for mention in find_mentions("加州，加利福尼亚州")] == ["加利福尼亚", "加利福尼亚"]
