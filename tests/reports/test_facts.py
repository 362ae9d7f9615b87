from datetime import date, timedelta

import pytest
from cn2an import an2cn
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.hazards import HAZARDS
from extractors.places.gazetteer import all_places, lineage
from extractors.reports.facts import read_occurrence
from extractors.reports.facts.patterns import read_number
from extractors.reports.results import Count, ReportSentence
from extractors.reports.sentences import split_sentences
from extractors.sections import TITLE

seeded = settings(derandomize=True, deadline=None)


def read(text, hazard="fire", published="2021-08-09", title=None):
    sentences = [ReportSentence(title, TITLE)] if title else []
    return read_occurrence([*sentences, *map(ReportSentence, split_sentences(text))], hazard, published)


def counts(text, hazard="fire", **options):
    return {name: count.value for name, count in read(text, hazard, **options).counts.items()}


def test_a_dateline_gives_neither_the_place_nor_the_day():
    quake = read("新华社北京8月9日电 四川九寨沟县8日发生7.0级地震", "earthquake", "2017-08-09")
    assert (quake.date, quake.country, quake.magnitude) == ("2017-08-08", "CN", 7.0)
    assert quake.place == ("四川省", "阿坝藏族羌族自治州", "九寨沟县")
    bare = read("中新社北京八月九日电（记者 在南京） 一家工厂发生火灾。")
    assert (bare.date, bare.place) == (None, None)


def test_each_fact_names_its_sentence():
    quake = read(
        "云南大理州漾濞县发生地震。地震发生在8日晚，震级为6.4级。已有3人死亡。", "earthquake", title="云南地震"
    )
    assert quake.evidence == {"place": 1, "date": 2, "magnitude": 2}
    assert quake.counts == {"dead": Count(3, "exact", 3)}


def test_traditional_script_and_full_width_digits():
    quake = read("臺灣花蓮縣８月７日發生規模６．２地震，造成１２人罹難、約三百人受傷。", "earthquake")
    assert (quake.date, quake.place, quake.magnitude) == ("2021-08-07", ("台湾省", "花莲县"), 6.2)
    assert quake.counts == {"dead": Count(12, "exact", 0), "injured": Count(300, "about", 0)}


@pytest.mark.parametrize(
    ("words", "published", "expected"),
    [
        ("去年12月31日", "2015-01-02", "2014-12-31"),
        ("31日晚", "2015-01-02", "2014-12-31"),
        ("12月31日", "2015-01-02", "2014-12-31"),
        ("前天", "2015-01-01T08:00:00+08:00", "2014-12-30"),
        ("上月29号", "2020-03-02", "2020-02-29"),
        ("二十九日", "2008-06-30", "2008-06-29"),
        ("上周五", "2021-08-09", "2021-08-06"),
        ("星期六", "2021-08-09", "2021-08-07"),
        ("昨天（8月8日）", "2021-08-09", "2021-08-08"),
        ("当地时间7日15时（北京时间8日4时）", "2021-08-09", "2021-08-07"),
        ("2008-05-12，", None, "2008-05-12"),
        ("二〇〇八年五月十二日", None, "2008-05-12"),
        ("昨天", None, None),
        ("8月8日", None, None),
        ("8日", "2021", None),
        ("2月30日", "2021-03-02", None),
        ("近日", "2021-08-09", None),
        ("昨天", "0001-01-01", None),
        ("31日", "9999-12-31", None),
    ],
)
def test_days(words, published, expected):
    assert read(f"{words}一家仓库发生火灾。", published=published).date == expected


@pytest.mark.parametrize(
    ("text", "hazard", "expected"),
    [
        ("警方9日说，一家仓库7日发生火灾。", "fire", "2021-08-07"),
        ("当地已对4日县城一家民办养老院的火灾启动问责。", "fire", "2021-08-04"),
        ("昨晚，多辆汽车发生不同程度的追尾。", "traffic_accident", "2021-08-08"),
        ("昨天下午开始，地震灾区普降大雨。", "earthquake", None),
        ("截至8日，火灾已造成3人死亡。", "fire", None),
        ("8日，总统就邻国发生火灾致慰问电。", "fire", None),
        ("地铁2号线和5号楼发生火灾。", "fire", None),
        ("“7·30”火灾的调查今天结束。", "fire", "2021-07-30"),
        ("新华社西安8月8日电 今天凌晨一家仓库起火。", "fire", "2021-08-08"),
        ("从6日开始，多地遭遇暴雨。今天又有村庄被淹。", "flood", "2021-08-06"),
        ("连日来暴雨持续。昨天，一处河堤决口。", "flood", None),
        ("今天是那场大地震五周年，各地举行悼念活动。", "earthquake", "2016-08-09"),
        ("预计10日台风将在沿海登陆。", "cyclone", None),
    ],
)
def test_only_the_day_of_the_occurrence_counts(text, hazard, expected):
    assert read(text, hazard).date == expected


@seeded
@given(
    st.dates(date(1990, 1, 1), date(2040, 1, 1)),
    st.integers(0, 20),
    st.sampled_from(["{d}日", "{m}月{d}号"]),
    st.booleans(),
)
def test_any_recent_day_is_resolved(published, days_ago, form, in_numerals):
    day = published - timedelta(days=days_ago)
    spell = an2cn if in_numerals else str
    words = form.format(m=spell(day.month), d=spell(day.day))
    assert read(f"{words}一家仓库发生火灾。", published=published.isoformat()).date == day.isoformat()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("致两死三伤", {"dead": 2, "injured": 3}),
        ("死亡人数由9人升至17人", {"dead": 17}),
        ("10人受伤，其中重伤2人", {"injured": 10}),
        ("其中重伤2人", {}),
        ("多人受伤，其中2人重伤", {}),
        ("死伤30余人", {}),
        ("1.2万人受灾", {"affected": 12000}),
        ("紧急转移安置群众2647户，1,244人", {"evacuated": 1244}),
        ("数十人死亡，十几人被困", {}),
        ("无人员伤亡", {"dead": 0, "injured": 0}),
        ("3人死亡5人失联", {"dead": 3, "missing": 5}),
        ("死亡3人，受伤5人", {"dead": 3, "injured": 5}),
        ("21人死亡或失踪", {"dead_or_missing": 21}),
        ("1人重伤、4人轻伤", {"injured": 5}),
        ("2人当场死亡，1人送医后不治", {"dead": 3}),
        ("3人中毒身亡", {"dead": 3}),
        ("16人被困，其中2人经抢救无效死亡", {"dead": 2}),
        ("9名乘客和2名船员遇难", {"dead": 11}),
        ("包括2名儿童在内的8人死亡", {"dead": 8}),
        ("5人死亡。这5名死者均为工人。火灾共造成5人死亡。", {"dead": 5}),
        ("起初有5人死亡。截至目前已有8人死亡。", {"dead": 8}),
        ("曾称有80人遇难。遇难人数现更正为78人。", {"dead": 78}),
        ("已有11人死亡，死亡人数可能超过300人", {"dead": 11}),
        ("8日的火灾造成2人死亡。2010年，当地一场大火造成58人死亡。", {"dead": 2}),
        ("仓库8日起火，2人受伤。本月1日另一家工厂起火，9人死亡。", {"injured": 2}),
        ("火灾造成2人死亡。今年以来各类火灾已造成900人死亡。", {"dead": 2}),
        ("一辆载有12人的客车起火，车上人员全部遇难。", {"dead": 12}),
        ("一辆货车起火，司机被烧伤。", {"injured": 1}),
        ("民房起火，一对夫妻不幸身亡。", {"dead": 2}),
        ("民房起火。周先生被送到医院，最终不治身亡。", {"dead": 1}),
        ("为避免司机被烧伤，消防员先切断了油路。", {}),
        ("有关部门正核查有无人员伤亡。", {}),
        ("一家5口煤气中毒", {"injured": 5}),
        ("4名工人中毒。这4人均已死亡。", {"dead": 4}),
        ("死亡人数13号突破300人", {"dead": 300}),
        ("死亡人数将达300人", {}),
        ("20多名学生受伤。共有21名学生被送往医院。", {"injured": 21}),
        ("火灾造成27人遇难。使馆最终确认3名中国公民遇难。", {"dead": 27}),
        ("火灾造成8人死亡、2人受伤。那家工厂的爆炸造成3人死亡、44人受伤。", {"dead": 8, "injured": 2}),
        ("火灾造成2人受伤。\n相关新闻：商场大火致69人死亡", {"injured": 2}),
        ("约100人到现场为遇难者默哀。", {}),
        ("这起暴恐案共致9人死亡", {"dead": 9}),
        ("当地没有因灾死亡一人", {}),
        ("船上12人一度失联", {}),
        ("造成车上4人死亡，还造成路边1人死亡", {"dead": 5}),
        ("找到80名遇险船员和2名遇难者遗体", {"dead": 2}),
        ("起火后6人失联。傍晚，6名工人遗体全部找到。", {"dead": 6}),
        ("2名工人跳下3楼受伤", {"injured": 2}),
        ("火灾造成1人死亡。12年前的同一天，一场大火造成90人死亡。", {"dead": 1}),
        ("民房起火。周先生跳窗逃生，左腿骨折。", {"injured": 1}),
        ("火灾造成12人死亡。大使馆说，失联人数也大幅上升至63人。", {"dead": 12, "missing": 63}),
        ("贵阳发生火灾，起初有3人死亡。据英国媒体报道，已有10人死亡。", {"dead": 10}),
        ("最初有30人失联。截至2日，已找到21具遗体，仍有9人失联。", {"dead": 21, "missing": 9}),
        ("火灾造成30人失联，其中尚有9名工人下落不明。", {"missing": 30}),
        ("火灾造成30人失联。使馆说，仍有2名中国公民失联。", {"missing": 30}),
        ("一名65岁的老人死亡，损失20万元", {"dead": 1}),
    ],
)
def test_tolls(text, expected):
    assert counts(text) == expected


def test_a_headline_tells_how_many_of_the_injured_have_died():
    text = "事故造成3人当场死亡，5人受伤，其中2人经抢救无效死亡。"
    assert counts(text, "traffic_accident", title="两车相撞致5死3伤") == {"dead": 5, "injured": 3}


def test_a_headlines_several_attacks_are_summed_unless_a_total_is_given():
    parts = "首都一市场发生爆炸，造成9人死亡。东部一车站遭到袭击，造成4人死亡。"
    assert read(parts, "attack", title="该国发生两起袭击").counts["dead"] == Count(13, "at_least", 1)
    assert counts("两起袭击造成14人死亡。" + parts, "attack", title="该国发生两起袭击") == {"dead": 14}


def test_an_undated_follow_up_keeps_the_sentences_that_look_back_on_it():
    fire = read("6月3日的火灾仍在调查。2015年6月3日，郑州市一仓库起火，造成7人死亡。", published=None)
    assert (fire.place[-1], fire.counts["dead"].value) == ("郑州市", 7)
    assert read("火灾索赔案今天宣判。2015年，珠海一出租屋起火。").place[-1] == "珠海市"


@pytest.mark.parametrize(
    ("text", "hazard", "dead"),
    [
        ("日本东北部地震已造成1800人死亡。1995年的阪神大地震造成6433人死亡。", "earthquake", 1800),
        ("汶川地震已有9000人遇难。当年唐山大地震的遇难人数达24万人。", "earthquake", 9000),
        ("大马士革发生爆炸，造成53人死亡。联合国说，已有超过7万人在两年的冲突中丧生。", "attack", 53),
        ("湖北累计死亡病例30例。全国累计死亡病例3000例。", "epidemic", 30),
    ],
)
def test_a_figure_from_the_background_is_not_the_toll(text, hazard, dead):
    assert counts(text, hazard) == {"dead": dead}


def test_a_famous_quakes_toll_is_no_stand_in_for_a_missing_one():
    assert counts("日本地震冲击楼市。日本阪神大地震造成经济损失千亿美元，死亡6433人。", "earthquake") == {}
    assert counts("四川灾区开始重建。汶川特大地震造成近7万人遇难。", "earthquake") == {"dead": 70000}


def test_a_states_outbreak_does_not_take_the_nations_toll():
    text = "得克萨斯州多家医院床位告急。美国累计死亡病例61万例。"
    assert counts(text, "epidemic", title="得州疫情恶化") == {}
    assert counts(text, "epidemic", title="美国疫情恶化") == {"dead": 610000}


def test_a_toll_that_the_headline_repeats_is_not_partial():
    text = "四川多地遭遇洪灾。据雅安市防汛指挥部消息，遇难人数已升至19人。"
    assert not read(text, "flood", title="四川洪灾遇难人数升至19人").counts["dead"].partial


@pytest.mark.parametrize(
    ("text", "expected"),
    [("一万四", 14000), ("一万零四", 10004), ("3万5千", 35000), ("1.2万", 12000), ("千万", 10**7), ("二〇〇八", 2008)],
)
def test_numerals(text, expected):
    assert read_number(text) == expected


@pytest.mark.parametrize("text", ["三四", "两三百", "1.5"])
def test_a_guess_or_a_fraction_is_no_number(text):
    assert read_number(text) is None


@seeded
@given(st.integers(0, 10**10))
def test_any_number_in_words(number):
    assert read_number(an2cn(number)) == number


def test_the_sick_are_injured_only_in_an_epidemic():
    text = "累计确诊病例120例，新增确诊病例300例，死亡4例。"
    assert counts(text, "epidemic") == {"injured": 120, "dead": 4}
    assert "injured" not in counts(text, "wildfire")


def test_countries_are_summed_unless_a_total_is_given():
    parts = "尼泊尔和印度遭遇洪灾。尼泊尔有60人死亡。印度有50人死亡。"
    assert read(parts, "flood").counts["dead"] == Count(110, "at_least", 1)
    assert counts("洪水共造成120人死亡。" + parts, "flood") == {"dead": 120}


def test_one_towns_toll_is_partial():
    lead = "河南多地遭遇洪灾，郑州、新乡、安阳等地受灾。"
    assert read(lead + "巩义市有4人死亡。", "flood").counts["dead"].partial
    assert not read(lead + "全省有40人死亡。", "flood").counts["dead"].partial


@seeded
@given(
    st.integers(1, 99_999),
    st.sampled_from(
        [("{}", "exact"), ("至少{}", "at_least"), ("{}余", "at_least"), ("约{}", "about"), ("近{}", "about")]
    ),
    st.sampled_from(
        [("死亡", "dead"), ("遇难", "dead"), ("受伤", "injured"), ("失联", "missing"), ("受灾", "affected")]
    ),
    st.sampled_from(["造成{amount}人{outcome}。", "{outcome}人数已升至{amount}人。"]),
    st.sampled_from([str, an2cn, "{:,}".format]),
)
def test_any_toll_is_read_with_its_precision(value, bound, outcome, form, spell):
    text = form.format(amount=bound[0].format(spell(value)), outcome=outcome[0])
    assert read(text).counts == {outcome[1]: Count(value, bound[1], 0)}


def test_namesakes_are_told_apart_or_left_open():
    assert read("北京市朝阳区发生火灾。").place == ("北京市", "朝阳区")
    assert read("长春市朝阳区发生火灾。").place == ("吉林省", "长春市", "朝阳区")
    assert read("朝阳区发生火灾。长春消防赶到现场。").place == ("吉林省", "长春市", "朝阳区")
    bare = read("朝阳区发生火灾。")
    assert (bare.country, bare.place, bare.place_ids, bare.localities) == ("CN", None, ("CN",), ("朝阳区",))
    assert read("朝阳区发生火灾。一名河南商户报警。").place is None
    assert read("新华社北京8月9日电 朝阳区发生火灾。").place is None


def test_a_town_or_a_local_outlet_settles_a_namesake():
    assert read("通州区宋庄镇一仓库发生火灾。").place == ("北京市", "通州区")
    assert read("通州区金沙街道一仓库发生火灾。").place == ("江苏省", "南通市", "通州区")
    assert read("新京报讯 朝阳区发生火灾。").place == ("北京市", "朝阳区")
    assert read("长春晚报讯 朝阳区发生火灾。").place == ("吉林省", "长春市", "朝阳区")
    assert read("长春晚报讯 一家工厂发生火灾。").place is None


@pytest.mark.parametrize(
    ("text", "hazard", "expected"),
    [
        ("8日，虎门镇一仓库发生火灾。", "fire", "CN-441900"),
        ("浦东机场一架货机起火。", "fire", "CN-310115"),
        ("长白山发生雪崩。", "landslide", "CN-220000"),
        ("云南曲靖东山镇一煤矿发生透水事故。", "mine_accident", "CN-530300"),
        ("南京白下区一民房起火。", "fire", "CN-320104"),
        ("记者从河源市警方获悉，该市发生一起枪击案。", "attack", "CN-441600"),
        ("四川绵竹往什邡方向发生车祸。", "traffic_accident", "CN-510600"),
        ("台风在福建晋江沿海登陆。泉州、厦门、莆田出现暴雨。", "cyclone", "CN-350000"),
        ("法国南部沿海城市马赛发生大火。", "fire", "FR"),
        ("美国奥克兰一仓库发生火灾。", "fire", "US"),
        ("云南曲靖一栋楼起火，住户甘秀英被救出。", "fire", "CN-530300"),
        ("韩国首尔市龙山区发生踩踏。", "stampede", "KR"),
        ("中国帮助波兰抗击疫情。", "epidemic", "PL"),
        ("九龙塘发生车祸。香港九龙塘昨日两车相撞。", "traffic_accident", "CN-810000"),
        ("四川九龙发生地震。", "earthquake", "CN-513324"),
        ("上海南京路一家商场发生火灾。", "fire", "CN-310000"),
        ("汶川发生地震，重庆、西安、北京等地有震感。", "earthquake", "CN-513221"),
        ("来自广东、湖南的救援队赶到，贵州水城县发生滑坡。", "landslide", "CN-520204"),
        ("一辆从成都开往西安的客车在陕西宁陕县境内侧翻。", "traffic_accident", "CN-610923"),
        ("甘肃岷县、漳县交界发生地震。", "earthquake", "CN-621100"),
        ("广东遭遇暴雨。预计明天福建有大雨。", "flood", "CN-440000"),
        ("一架法国客机在苏门答腊岛坠毁。", "air_accident", "ID"),
        ("据英国媒体报道，得克萨斯州遭遇龙卷风。", "storm", "US"),
        ("兰州震感明显。兰州市区有震感。", "earthquake", "CN"),
        ("秘书长向甘肃定西地震的遇难者致哀。", "earthquake", "CN-621100"),
        ("1日一栋楼起火。火灾发生在上海徐汇区某小区24号13楼。", "fire", "CN-310104"),
        ("台风过后，佛山队伍驰援海南。佛山派出60人，佛山还送去了油锯。", "cyclone", "CN-460000"),
        ("甘肃发生地震，救援队同时增援青海。", "earthquake", "CN-620000"),
        ("南方电网说，广东因台风停电。", "cyclone", "CN-440000"),
        ("记者李明 广州报道广东遭遇台风。", "cyclone", "CN-440000"),
        ("国务院批准《漾濞地震重建规划》。", "earthquake", "CN-532922"),
        ("一栋楼起火。居民都已撤出。海淀消防支队赶到。", "fire", "CN-110108"),
        ("嘉义阿里山发生山火。", "wildfire", "CN-711900"),
        ("南方多地遭遇暴雨。安庆城区内涝。", "flood", "CN"),
    ],
)
def test_the_struck_place_is_chosen(text, hazard, expected):
    assert read(text, hazard).place_ids == (expected,)


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("广东拨付台风救灾资金", "台风6日在徐闻县登陆。", ("CN-440000",)),
        ("台风登陆广东", "台风6日在徐闻县登陆。", ("CN-440825",)),
        ("广东调低防风响应", "广东遭受台风后，台风已在越南沿海登陆。", ("CN-440000",)),
        ("台风影响闽浙赣", "台风在福建登陆。福州遭遇暴雨，福建多地受灾。", ("CN-330000", "CN-350000", "CN-360000")),
    ],
)
def test_a_headline_sets_the_scope_of_a_typhoon(title, text, expected):
    assert read(text, "cyclone", title=title).place_ids == expected


def test_an_occurrence_across_borders_keeps_each_side():
    provinces = read("湖南、江西遭遇洪灾。", "flood")
    assert (provinces.country, provinces.place, provinces.place_ids) == ("CN", None, ("CN-360000", "CN-430000"))
    assert read("京津冀遭遇暴雨。", "flood").place_ids == ("CN-110000", "CN-120000", "CN-130000")
    assert read("边境发生地震。", "earthquake", title="伊朗 伊拉克边境发生地震").place_ids == ("IQ", "IR")
    countries = read("德国和比利时遭遇洪灾。", "flood")
    assert (countries.country, countries.place, countries.place_ids) == (None, None, ("BE", "DE"))


def test_every_division_is_found_by_its_full_address():
    for id, known in all_places().items():
        if known.parent:
            address = tuple(level.name for level in lineage(id)[1:])
            assert read("".join(address) + "发生火灾。").place == address


@pytest.mark.parametrize(
    ("text", "hazard", "expected"),
    [
        ("台风“摩羯”登陆。它比台风“威马逊”更强。", "cyclone", ("摩羯",)),
        ("台风杜苏芮登陆福建。", "cyclone", ("杜苏芮",)),
        ("飓风“艾达”登陆。", "cyclone", ("艾达",)),
        ("天津港“8.12”爆炸事故的调查结束。", "explosion", ("8·12",)),
        ("一架A320客机执飞的QZ8501航班失联。", "air_accident", ("QZ8501",)),
        ("客机失事。幸存者搭乘CA986航班回国。", "air_accident", ()),
        ("台风来袭，全市落实防台风“五停”措施。", "cyclone", ()),
        ("“东方之星”号客轮翻沉。", "water_accident", ("东方之星",)),
        ("美国夏威夷基拉韦厄火山喷发。", "volcano", ("基拉韦厄火山",)),
        ("吉林省白山市八宝煤矿发生爆炸，各地要加强煤矿检查。", "mine_accident", ("八宝煤矿",)),
        ("发生“7.8级”地震。", "earthquake", ()),
    ],
)
def test_names(text, hazard, expected):
    assert read(text, hazard).names == expected


def test_localities():
    assert read("四川茂县叠溪镇新磨村发生滑坡。", "landslide").localities == ("叠溪镇", "新磨村")
    assert read("美国加州文图拉县发生山火。", "wildfire").localities == ("加利福尼亚", "文图拉")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("发生六点一级地震。", 6.1),
        ("发生里氏7.8级强震，随后发生5.1级余震。", 7.8),
        ("发生7.8级地震。震级后修订为8.0级。", 8.0),
        ("发生地震。余震不断，最大震级5.1级。此次地震为6.9级。", 6.9),
        ("7.0级地震发生后已有多次余震。", 7.0),
        ("连续发生5.7级和5.6级地震。", 5.7),
        ("地震救援仍在继续。伤员已经送医。昨晚当地再次发生4.5级地震。", None),
        ("发生6.0级地震。上次的7.9级地震后来修订为8.0级地震。", 6.0),
        ("震区记录到3.0级以上地震5次，启动二级响应。", None),
    ],
)
def test_magnitude(text, expected):
    assert read(text, "earthquake").magnitude == expected


def test_facts_at_the_end_of_an_endless_sentence():
    flood = read("雨势持续，" * 5000 + "郑州市京广路隧道发生内涝，致6人死亡。", "flood")
    assert (flood.place, flood.counts["dead"].value) == (("河南省", "郑州市"), 6)


WORDS = """0 9 31 2021 １ ² ٣ . , · - 十 两 〇 百 万 亿 多 年 月 日 号 去年 昨
当天 上周 人 名 死 伤 其中 级 地震 发生 “ ” ( 。 朝阳 区 美国 电"""


@seeded
@given(
    st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=2), max_size=40),
    st.sampled_from(sorted(HAZARDS)),
    st.none() | st.dates().map(date.isoformat),
)
def test_any_text_gives_a_consistent_occurrence(words, hazard, published):
    text = "".join(words)
    found = read(text, hazard, published)
    evidence = [*found.evidence.values(), *(count.sentence for count in found.counts.values())]
    assert all(0 <= index < len(split_sentences(text)) for index in evidence)
    assert set(found.place_ids) <= all_places().keys()
    assert not (found.date and published and found.date > published)
