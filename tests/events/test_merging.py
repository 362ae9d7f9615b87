import pytest

from extractors.hazards import HAZARDS
from kg.resolve.events.traits import TRAITS

SICHUAN, WENCHUAN, CHANGNING, LUXIAN = "CN-510000", "CN-513221", "CN-511524", "CN-510521"
GUANGDONG, HAINAN, FUJIAN, HUNAN, JIANGXI = "CN-440000", "CN-460000", "CN-350000", "CN-430000", "CN-360000"
BEIJING_CHAOYANG, CHANGCHUN_CHAOYANG, TIANJIN, BINHAI = "CN-110105", "CN-220104", "CN-120000", "CN-120116"


def test_every_hazard_has_traits():
    assert TRAITS.keys() == HAZARDS.keys()


def test_a_follow_up_without_a_day_joins_the_first_report(report, grouping):
    first = report("a", "landslide", "2031-03-02", "长宁县发生山体滑坡", CHANGNING, date="2031-03-01")
    later = report("b", "landslide", "2031-03-06", "长宁滑坡搜救结束", CHANGNING)
    assert grouping(first, later) == "ab"


def test_a_follow_up_dated_by_its_search_still_joins(report, grouping):
    first = report("a", "landslide", "2031-03-02", "长宁县发生山体滑坡", CHANGNING, date="2031-03-01")
    later = report("b", "landslide", "2031-03-05", "长宁滑坡遇难人数升至9人", CHANGNING, date="2031-03-05")
    assert grouping(first, later) == "ab"


def test_two_fires_in_one_district_on_different_days_stay_apart(report, grouping):
    first = report("a", "fire", "2031-03-02", "朝阳区一仓库起火", BEIJING_CHAOYANG, date="2031-03-01")
    second = report("b", "fire", "2031-03-05", "朝阳区一餐馆起火", BEIJING_CHAOYANG, date="2031-03-05")
    assert grouping(first, second) == "a b"


@pytest.mark.parametrize("places", [(), ("CN",), (BEIJING_CHAOYANG, CHANGCHUN_CHAOYANG)])
def test_a_bare_namesake_joins_neither_fire_to_the_other(report, grouping, places):
    day = "2031-03-01"
    beijing = report("a", "fire", day, "北京市朝阳区发生火灾", BEIJING_CHAOYANG, date=day)
    changchun = report("b", "fire", day, "长春市朝阳区发生火灾", CHANGCHUN_CHAOYANG, date=day)
    bare = report("c", "fire", day, "朝阳区发生火灾", *places, date=day, localities=("朝阳区",))
    assert grouping(beijing, changchun, bare) == "a b c"


def test_a_report_of_the_province_bridges_no_two_counties(report, grouping):
    vague = report("a", "mine_accident", "2031-03-01", "四川一煤矿透水", SICHUAN, date="2031-03-01")
    one = report("b", "mine_accident", "2031-03-02", "长宁煤矿透水", CHANGNING, date="2031-03-01")
    other = report("c", "mine_accident", "2031-03-02", "汶川煤矿透水", WENCHUAN, date="2031-03-01")
    assert grouping(vague, one, other) in ("ab c", "ac b", "a b c")


def test_two_quakes_in_one_country_stay_apart(report, grouping):
    first = report("a", "earthquake", "2031-09-08", "墨西哥发生8.2级地震", "MX", date="2031-09-07", magnitude=8.2)
    second = report("b", "earthquake", "2031-09-20", "墨西哥发生7.1级地震", "MX", date="2031-09-19", magnitude=7.1)
    of_first = report("c", "earthquake", "2031-09-21", "墨西哥8.2级地震灾区恢复供电", "MX", magnitude=8.2)
    of_second = report("d", "earthquake", "2031-09-21", "墨西哥7.1级地震死亡人数上升", "MX", magnitude=7.1)
    assert grouping(first, second, of_first, of_second) == "ac bd"


def test_an_aftershock_belongs_with_its_main_shock(report, event):
    main = report("a", "earthquake", "2031-06-18", "长宁发生6.8级地震", CHANGNING, date="2031-06-17", magnitude=6.8)
    after = report("b", "earthquake", "2031-06-23", "长宁发生5.1级余震", CHANGNING, date="2031-06-22", magnitude=5.1)
    assert (event(main, after).date, event(main, after).magnitude) == ("2031-06-17", 6.8)


def test_an_anniversary_makes_no_new_quake(report, event):
    main = report("a", "earthquake", "2031-06-18", "长宁发生6.8级地震", CHANGNING, date="2031-06-17", magnitude=6.8)
    later = report("b", "earthquake", "2034-06-17", "长宁地震三周年", CHANGNING, date="2034-06-17")
    assert event(main, later).date == "2031-06-17"


def test_an_anniversary_abroad_finds_its_day(report, grouping):
    march = report("a", "earthquake", "2031-03-02", "秘鲁发生地震", "PE", date="2031-03-01")
    june = report("b", "earthquake", "2031-06-18", "秘鲁发生地震", "PE", date="2031-06-17")
    assert grouping(march, june, report("c", "earthquake", "2036-06-18", "秘鲁地震五周年", "PE")) == "a bc"


def test_a_later_quake_in_a_famous_place_is_its_own(report, grouping):
    famous = report("a", "earthquake", "2008-05-13", "汶川发生8.0级地震", WENCHUAN, date="2008-05-12", magnitude=8.0)
    small = report("b", "earthquake", "2020-04-07", "汶川发生4.5级地震", WENCHUAN, date="2020-04-06", magnitude=4.5)
    undated = report("c", "earthquake", None, "汶川地震灾区学校复课", WENCHUAN)
    assert grouping(famous, small, undated) == "ac b"


def test_a_day_name_finds_its_accident_across_hazards_and_months(report, grouping):
    fire = report("a", "fire", "2031-08-13", "滨海新区一仓库起火", BINHAI, date="2031-08-12", side=("explosion",))
    blast = report("b", "explosion", "2031-08-13", "滨海新区仓库爆炸", BINHAI, date="2031-08-12")
    inquiry = report("c", "explosion", "2032-02-05", "天津“8·12”事故调查报告公布", TIANJIN, names=("8·12",))
    assert grouping(fire, blast, inquiry) == "abc"


def test_a_flight_is_known_by_its_number(report, grouping):
    crash = report("a", "air_accident", "2031-07-18", "客机坠毁", "UA", date="2031-07-17", names=("XY123",))
    inquiry = report("b", "air_accident", "2032-10-13", "XY123空难原因查明", "NL", names=("XY123",))
    other = report("c", "air_accident", "2031-07-18", "客机坠毁", "UA", date="2031-07-17", names=("ZZ900",))
    assert grouping(crash, inquiry, other) == "ab c"


def test_a_typhoon_crosses_countries_under_any_spelling(report, grouping):
    luzon = report("a", "cyclone", "2031-09-02", "台风“摩羯”袭击菲律宾", "PH", names=("摩羯",))
    hainan = report("b", "cyclone", "2031-09-06", "台风“魔羯”登陆海南", HAINAN, names=("魔羯",))
    flood = report("c", "flood", "2031-09-12", "“摩羯”在越南引发洪水", "VN", names=("摩羯",))
    assert grouping(luzon, hainan, flood) == "abc"


def test_two_typhoons_in_one_week_do_not_chain_through_a_nameless_report(report, grouping):
    one = report("a", "cyclone", "2031-09-01", "台风“苏拉”登陆广东", GUANGDONG, names=("苏拉",))
    other = report("b", "cyclone", "2031-09-03", "台风“海葵”登陆广东", GUANGDONG, names=("海葵",))
    nameless = report("c", "cyclone", "2031-09-02", "广东防御台风", GUANGDONG)
    assert grouping(one, other, nameless) == "a b c"


def test_a_name_comes_round_again(report, grouping):
    first = report("a", "cyclone", "2031-09-01", "台风“海葵”登陆", FUJIAN, names=("海葵",))
    second = report("b", "cyclone", "2036-09-01", "台风“海葵”登陆", FUJIAN, names=("海葵",))
    assert grouping(first, second) == "a b"


def test_one_name_in_two_oceans(report, grouping):
    hurricane = report("a", "cyclone", "2031-09-01", "飓风“玛丽亚”登陆", "PR", names=("玛丽亚",))
    typhoon = report("b", "cyclone", "2031-09-11", "台风“玛莉亚”登陆", FUJIAN, names=("玛莉亚",))
    assert grouping(hurricane, typhoon) == "a b"


def test_rain_before_a_typhoon_is_not_the_typhoons(report, grouping):
    rain = report("a", "flood", "2031-08-28", "广东遭遇暴雨", GUANGDONG)
    typhoon = report("b", "cyclone", "2031-09-01", "台风“苏拉”登陆广东", GUANGDONG, names=("苏拉",))
    assert grouping(rain, typhoon) == "a b"


def test_a_long_flood_is_one_event_until_it_falls_silent(report, grouping):
    days = {"a": "06-02", "b": "06-05", "c": "06-08", "d": "06-11", "e": "06-14", "f": "08-20"}
    assert (
        grouping(*(report(id, "flood", f"2031-{day}", "洪水", HUNAN, JIANGXI) for id, day in days.items())) == "abcde f"
    )


def test_floods_far_apart_on_one_day_are_two(report, grouping):
    south = report("a", "flood", "2031-07-02", "湖南洪水", HUNAN)
    north = report("b", "flood", "2031-07-02", "吉林洪水", "CN-220000")
    nationwide = report("c", "flood", "2031-07-03", "多地洪水", "CN")
    assert grouping(south, north, nationwide) == "a b c"


def test_a_landslide_is_not_its_provinces_flood(report, grouping):
    slide = report("a", "landslide", "2031-07-02", "长宁滑坡", CHANGNING, date="2031-07-02", side=("flood",))
    local = report("b", "flood", "2031-07-02", "长宁山洪", CHANGNING, date="2031-07-02", side=("landslide",))
    wide = report("c", "flood", "2031-07-02", "南方暴雨", SICHUAN, HUNAN, JIANGXI, GUANGDONG, side=("landslide",))
    assert grouping(slide, local) == "ab"
    assert grouping(slide, wide) == "a c"


def test_epidemics_go_by_disease(report, grouping):
    first = report("a", "epidemic", "2031-03-01", "肯尼亚暴发霍乱", "KE")
    later = report("b", "epidemic", "2031-03-28", "肯尼亚霍乱病例增加", "KE")
    other = report("c", "epidemic", "2031-03-02", "肯尼亚暴发麻疹", "KE")
    assert grouping(first, later, other) == "ab c"


def test_a_tsunami_joins_its_quake(report, grouping):
    quake = report("a", "earthquake", "2031-04-02", "秘鲁发生8.1级地震", "PE", date="2031-04-01", magnitude=8.1)
    wave = report("b", "tsunami", "2031-04-02", "海啸袭击秘鲁", "PE", date="2031-04-01", magnitude=8.1)
    assert grouping(quake, wave) == "ab"


def test_undated_reports_need_more_than_a_place(report, grouping):
    def fire(id, title, *localities):
        return report(id, "fire", None, title, BEIJING_CHAOYANG, localities=localities)

    same = fire("a", "金穗大厦顶层配电室起火", "金穗大厦"), fire("b", "金穗大厦配电室火灾查明", "金穗大厦")
    assert grouping(*same, fire("c", "早点摊煤气罐着火")) == "ab c"


def test_the_users_links_win(report, grouping):
    same = [report(id, "fire", "2031-03-01", "泸县仓库起火", LUXIAN, date="2031-03-01") for id in "abc"]
    far = report("d", "flood", "2020-01-01", "洪水", "KE")
    assert grouping(*same, far) == "abc d"
    assert grouping(*same, far, must=(("c", "d"),)) == "abcd"
    assert grouping(*same, far, cannot=(("a", "c"), ("b", "c"))) == "ab c d"
    assert grouping(*same, far, must=(("c", "d"),), cannot=(("a", "d"),)) == "ab cd"


@pytest.mark.parametrize("published", [None, "2031", "2031-02", "2031-02-30", "soon", "0001-01-01", "9999-12-31"])
@pytest.mark.parametrize("hazard", ["cyclone", "fire"])
def test_a_claim_that_says_next_to_nothing_is_still_an_event(report, event, hazard, published):
    assert event(report("a", hazard, published, None, names=("海葵",))).claims == ("a",)


def test_each_spell_of_rain_is_its_own_until_the_flood_is_a_long_one(report, grouping):
    def rain(id, day, title="南方多地降雨"):
        return report(id, "flood", f"2031-05-{day:02}", title, HUNAN, JIANGXI)

    assert grouping(rain("a", 2), rain("b", 3), rain("c", 9), rain("d", 10)) == "ab cd"
    assert grouping(rain("a", 2), rain("b", 3), rain("c", 7, "湘赣灾区安置群众")) == "abc"
    assert grouping(*map(rain, "abcdefghij", range(1, 11)), rain("k", 15)) == "abcdefghijk"


def test_a_late_report_of_the_relief_bridges_no_two_spells(report, grouping):
    first = [report(id, "flood", f"2031-05-0{day}", "湖南大雨", HUNAN) for id, day in (("a", 1), ("b", 2))]
    second = report("c", "flood", "2031-05-07", "湘赣大雨", HUNAN, JIANGXI, GUANGDONG, date="2031-05-07")
    relief = report("d", "flood", "2031-05-08", "湖南灾区重建", HUNAN)
    assert not any({"a", "c"} <= set(event) for event in grouping(*first, second, relief).split())


def test_round_ups_that_headline_different_provinces_are_two_floods(report, grouping):
    east = report("a", "flood", "2031-07-02", "江西福建抢险", JIANGXI, FUJIAN, HUNAN)
    west = report("b", "flood", "2031-07-03", "四川抢险", SICHUAN, HUNAN)
    assert grouping(east, west) == "a b"


def test_a_listed_flood_outlasts_a_silence_and_is_not_its_typhoon(report, grouping):
    june, july = (report(id, "flood", day, "南方暴雨", HUNAN) for id, day in (("a", "2020-06-05"), ("b", "2020-07-20")))
    typhoon = report("c", "cyclone", "2020-06-06", "台风登陆", HUNAN, side=("flood",))
    assert grouping(june, july, typhoon, report("d", "flood", "2020-07-20", "吉林暴雨", "CN-220000")) == "ab c d"


def test_two_wildfires_in_neighbouring_counties_stay_apart(report, grouping):
    one = report("a", "wildfire", "2031-03-30", "珙县山火扑救", "CN-511526", date="2031-03-28", localities=("青杠村",))
    other = report("b", "wildfire", "2031-03-30", "长宁山火救援", CHANGNING, date="2031-03-30", localities=("青杠村",))
    assert grouping(one, other) == "a b"


def test_american_wildfires_weeks_apart_are_two(report, grouping):
    def fires(country, state):
        days = {"a": "2031-07-01", "b": "2031-07-15"}
        return [report(id, "wildfire", day, "山火蔓延", country, localities=(state,)) for id, day in days.items()]

    assert grouping(*fires("US", "加州")) == "a b"
    assert grouping(*fires("AU", "新南威尔士")) == "ab"


def test_a_pandemic_is_one_event_and_a_later_local_outbreak_another(report, grouping):
    claims = [
        report("a", "epidemic", "2020-02-01", "湖北全力防控疫情", "CN-420000"),
        report("b", "epidemic", "2020-04-01", "意大利新冠病例增加", "IT"),
        report("c", "epidemic", "2022-10-01", "巴西新冠疫情反弹", "BR"),
        report("d", "epidemic", "2022-03-01", "海南防控疫情", HAINAN),
        report("e", "epidemic", "2022-03-03", "海南疫情趋缓", HAINAN),
        report("f", "epidemic", "2022-04-20", "海南再现疫情", HAINAN),
        report("g", "epidemic", "2020-04-01", "意大利出现麻疹", "IT"),
    ]
    assert grouping(*claims) == "abc de f g"


def test_an_undated_report_joins_no_year_by_its_place_or_a_reused_name(report, grouping):
    quake = report("a", "earthquake", "2031-09-25", "俾路支地震", "PK", date="2031-09-24", localities=("俾路支",))
    aid = report("b", "earthquake", None, "俾路支地震灾区获捐款", "PK", localities=("俾路支",))
    typhoon = report("c", "cyclone", "2031-09-21", "台风“凤凰”登陆", FUJIAN, names=("凤凰",))
    some_year = report("d", "cyclone", None, "“凤凰”吹倒果树", FUJIAN, names=("凤凰",))
    same_days = report("e", "cyclone", None, "“凤凰”过境", FUJIAN, names=("凤凰",), lead="9月21日风雨交加")
    assert grouping(quake, aid, typhoon, some_year) == "a b c d"
    assert grouping(typhoon, same_days) == "ce"


def test_the_anniversary_of_one_attack_is_not_news_of_another(report, grouping):
    facts = {"localities": ("纽约",)}
    attack = report("a", "attack", "2031-04-16", "纽约爆炸袭击遇难者身份确认", "US", date="2031-04-15", **facts)
    other = report("b", "attack", "2031-09-12", "纽约纪念袭击遇难者三十周年", "US", names=("9·11",), **facts)
    comparing = report("c", "attack", "2031-04-17", "纽约爆炸袭击调查", "US", names=("9·11",), **facts)
    assert grouping(attack, other) == "a b"
    assert grouping(attack, other, comparing) == "ac b"


def test_a_strong_quake_called_an_aftershock_years_later_is_its_own(report, grouping):
    famous = report("a", "earthquake", "2011-03-12", "日本发生9.0级地震", "JP", date="2011-03-11", magnitude=9.0)
    facts = {"date": "2014-02-03", "magnitude": 7.0, "lead": "专家说，此次地震属于东日本大地震的余震。"}
    assert grouping(famous, report("b", "earthquake", "2014-02-03", "日本近海发生7.0级地震", "JP", **facts)) == "a b"


def test_a_condolence_joins_the_grave_disaster_of_its_country(report, grouping):
    fire = report("a", "fire", "2031-03-02", "秘鲁一仓库起火", "PE", date="2031-03-01", dead=60)
    assert grouping(fire, report("b", "fire", "2031-03-04", "总理就秘鲁火灾致慰问电", "PE")) == "ab"


def test_an_airline_ties_a_crash_to_its_follow_ups_abroad_but_not_to_its_next_accident(report, grouping):
    crash = report("a", "air_accident", "2031-03-02", "翠鸟航空客机坠毁", "KE", date="2031-03-01")
    mourning = report("b", "air_accident", "2031-03-05", "法国悼念翠鸟航空遇难者", "FR")
    another = report("c", "air_accident", "2031-03-09", "翠鸟航空客机迫降", "KE", date="2031-03-09")
    assert grouping(crash, mourning) == "ab"
    assert grouping(crash, another) == "a c"


def test_a_round_up_of_a_listed_floods_part_of_china_is_news_of_it(report, grouping):
    titles = {"a": ("06-05", "南方暴雨"), "b": ("07-20", "长江汛情"), "c": ("07-20", "东北暴雨")}
    assert grouping(*(report(id, "flood", f"2020-{day}", title, "CN") for id, (day, title) in titles.items())) == "ab c"
