import pytest

from extractors.hazards import HAZARDS
from extractors.reports.classifier import Classification, Classifier
from extractors.reports.consequences import read_consequences
from extractors.reports.hazard_words import HAZARD_WORDS
from extractors.reports.mentions import find_mentions
from extractors.reports.results import ReportSentence


@pytest.fixture(scope="module")
def classify():
    classifier = Classifier()
    return lambda *texts: classifier.classify([ReportSentence(text) for text in texts])


@pytest.mark.parametrize(
    ("text", "hazard"),
    [
        ("北京市朝阳区发生火灾。", "fire"),
        ("朝阳区发生火灾。", "fire"),
        ("新华社北京8月9日电 四川九寨沟县8日发生7.0级地震", "earthquake"),
        ("臺灣花蓮發生規模６．１地震", "earthquake"),
        ("连日暴雨致河水漫堤，三个乡镇被淹，8000人受灾。", "flood"),
        ("一辆客车在山路上侧翻，4人死亡。", "traffic_accident"),
        ("一座煤矿昨晚发生瓦斯爆炸，9名矿工被困。", "mine_accident"),
        ("两艘货轮在长江口相撞，3名船员失踪。", "water_accident"),
        ("某中学40名学生午餐后食物中毒被送医。", "poisoning"),
        ("雨势持续，" * 101 + "郑州市京广路隧道发生内涝。", "flood"),
    ],
)
def test_one_sentence_can_report_an_occurrence(classify, text, hazard):
    found = classify(text)
    assert (found.hazard, found.occurred) == (hazard, True)


@pytest.mark.parametrize(
    ("texts", "hazard"),
    [
        (["一物流仓库深夜起火", "消防部门称，过火面积约1200平方米，没有人员伤亡。"], "fire"),
        (["一家旅馆遭人纵火 3人死亡", "大火凌晨被扑灭，警方已抓获一名男子。"], "fire"),
        (["面粉厂爆炸案一审宣判", "车间粉尘爆炸事故造成8人死亡，法院认定厂长负有责任。"], "explosion"),
        (["一艘油轮在锚地起火", "船上21名船员全部获救。"], "water_accident"),
        (["皮革厂常年排放废水 小河发黑", "村民说，河水恶臭已有五年，检测显示铬含量严重超标。"], "pollution"),
    ],
)
def test_the_wording_outweighs_a_keyword_of_another_hazard(classify, texts, hazard):
    found = classify(*texts)
    assert (found.hazard, found.occurred) == (hazard, True)


@pytest.mark.parametrize(
    ("texts", "hazard"),
    [
        (["台风“白鹤”明天将登陆浙江", "气象台预计，沿海将有大到暴雨，请注意防范。"], "cyclone"),
        (["绵阳一小学开展地震疏散演练", "演练模拟发生6级地震，两名学生受伤，全校师生3分钟内撤到操场。"], "earthquake"),
        (["上半年全省火灾起数同比下降一成", "据统计，上半年共接报火灾4100起，死亡21人。"], "fire"),
        (["下周当地可能发生泥石流。"], "landslide"),
    ],
)
def test_forecasts_drills_and_statistics_have_a_hazard_but_no_occurrence(classify, texts, hazard):
    found = classify(*texts)
    assert (found.hazard, found.occurred) == (hazard, False)


@pytest.mark.parametrize(
    "texts",
    [
        ["电影《海啸》票房破亿", "导演昨天率主演与观众见面。"],
        ["股市发生大地震"],
        ["昨日发生一起盗窃案，造成损失3万元。"],
        ["双方发生激烈争吵。"],
        ["全市夏粮收购进展顺利", "截至目前，已收购小麦80万吨。"],
        ["全省金融系统把防风险放在首位", "会议要求化解存量债务，做好防风险工作。"],
        ["hello"],
        [" "],
        [""],
        [],
    ],
)
def test_ordinary_news_and_lookalikes_have_no_hazard(classify, texts):
    assert classify(*texts) == Classification()


def test_a_report_names_its_consequences_and_their_sentences(classify):
    found = classify(
        "台风“白鹤”重创温州 已致6人死亡",
        "台风昨天凌晨登陆，全市30万人受灾。",
        "暴雨在永嘉县引发山体滑坡。",
        "城区出现严重内涝。",
        "气象部门提醒警惕龙卷风。",
    )
    evidence = {"cyclone": 0, "landslide": 2, "flood": 3, "urban_flood": 3}
    assert found == Classification("cyclone", True, ("flood", "landslide"), ("urban_flood",), evidence)


def test_a_consequence_is_found_at_the_end_of_a_long_report(classify):
    found = classify("云南发生6.4级地震", *["救援队伍正在震区搜救被困群众。"] * 200, "地震还引发了泥石流。")
    assert found.evidence == {"earthquake": 0, "landslide": 201}


@pytest.mark.parametrize(
    ("hazard", "text"),
    [
        ("cyclone", "强降雨可能引发山洪、泥石流等灾害。"),
        ("cyclone", "山区滑坡风险较高。"),
        ("flood", "各地要严防山体滑坡。"),
        ("earthquake", "地震没有引发海啸。"),
        ("earthquake", "当局发布了海啸警报。"),
        ("earthquake", "地震导致当地经济滑坡。"),
        ("earthquake", "发生火灾的可能性不大。"),
    ],
)
def test_a_risk_a_denial_or_a_metaphor_is_no_consequence(hazard, text):
    assert read_consequences([text], hazard, occurred=True) == ((), (), {hazard: 0})


@pytest.mark.parametrize(
    ("gas", "secondary"), [("煤气", ()), ("天然气", ()), ("液化石油气", ()), ("氯气", ("pollution",))]
)
def test_a_leak_of_fuel_gas_is_no_pollution(gas, secondary):
    assert read_consequences([f"{gas}泄漏引发爆炸。"], "explosion", occurred=True)[0] == secondary


@pytest.mark.parametrize(
    ("text", "flood_type"),
    [
        ("村庄遭遇山洪。", "flash_flood"),
        ("赣江发生超警洪水。", "river_flood"),
        ("海水倒灌淹没农田。", "coastal_flood"),
        ("市区多条道路严重积水。", "urban_flood"),
    ],
)
def test_flood_types_belong_to_floods_that_occurred(text, flood_type):
    assert read_consequences([text], "flood", occurred=True)[1] == (flood_type,)
    assert read_consequences([text], "flood", occurred=False)[1] == ()


def test_the_fuller_of_two_overlapping_names_counts():
    assert [mention.hazard for mention in find_mentions("山体垮塌后,森林大火蔓延")] == ["landslide", "wildfire"]


@pytest.mark.parametrize("text", ["防风险", "防风固沙", "平台风格", "非典型", "过火面积30平方米"])
def test_words_that_only_contain_a_hazards_name_are_no_mention(text):
    assert find_mentions(text) == []


def test_every_hazard_has_words():
    assert list(HAZARD_WORDS) == list(HAZARDS)
