import pytest

from extractors.reports.results import Count
from kg.resolve.events import describe_claims

SICHUAN, YIBIN, CHANGNING, GONGXIAN = "CN-510000", "CN-511500", "CN-511524", "CN-511526"


@pytest.fixture
def quake(report):
    def build(day, *, title="长宁地震救援", place=CHANGNING, date="2031-06-01", **facts):
        return report(f"june {day}", "earthquake", f"2031-06-{day:02}", title, place, date=date, **facts)

    return build


@pytest.mark.parametrize(
    ("tolls", "shown", "day"),
    [
        ([3, 12, 40], 40, 3),
        ([3, 40, 38], 38, 3),  # Counted again.
        ([12, 40, 41, 2], 41, 3),  # One family's.
        ([19, 19, 100, 19, 19], 19, 5),  # Misread.
        ([12, 40, Count(45, "exact", 1, partial=True)], 40, 2),
        ([12, 43, Count(40, "at_least", 1)], 43, 2),
        ([90, 150, 210, 262, *[Count(180, "at_least", 1)] * 2], 180, 6),  # Revised without a word.
        ([90, 150, 210, 262, *[Count(200, "at_least", 1)] * 2], 262, 4),  # Rounded.
    ],
)
def test_the_toll_is_the_last_total(quake, event, tolls, shown, day):
    dead = event(*(quake(day, dead=toll) for day, toll in enumerate(tolls, 1))).counts["dead"]
    assert (dead.count.value, dead.report, dead.as_of) == (shown, f"june {day}", f"2031-06-{day:02}")


def test_a_settled_toll_does_not_leap(quake, event):
    assert event(quake(1, dead=30), quake(10, dead=36), quake(20, dead=69000)).counts["dead"].count.value == 36


def test_an_official_revision_stands(quake, event):
    claims = quake(1, dead=80), quake(2, dead=90, title="地震致90人遇难"), quake(3, dead=31, title="遇难人数修正为31人")
    assert event(*claims).counts["dead"].count.value == 31


def test_the_missing_are_not_counted_again_among_the_dead(quake, event):
    assert event(quake(1, dead=2, missing=30), quake(2, dead=20, missing=12)).counts["missing"].count.value == 12
    assert "missing" not in event(quake(1, dead=2, missing=30), quake(2, dead=32)).counts


def test_one_towns_toll_is_not_a_typhoons(report, event):
    def typhoon(id, day, *places, dead):
        return report(id, "cyclone", f"2031-07-{day}", "台风灾情", *places, names=("海葵",), dead=dead)

    whole = typhoon("a", 20, "CN-440000", "CN-460000", dead=14)
    towns = [typhoon(id, day, "CN-460100", dead=2) for id, day in zip("bcd", (21, 22, 23), strict=True)]
    assert event(whole, *towns).counts["dead"].report == "a"


def test_date_place_and_magnitude_go_by_the_most_reports(quake, event):
    found = event(
        quake(1, place=SICHUAN, magnitude=6.0),
        quake(2, magnitude=6.0),
        quake(3, date="2031-06-02", magnitude=5.8),
        quake(4, place=GONGXIAN),
    )
    assert (found.date, found.place_ids, found.magnitude) == ("2031-06-01", (CHANGNING,), 6.0)
    assert (found.first_reported, found.last_reported) == ("2031-06-01", "2031-06-04")


def test_a_later_report_leaves_the_id(quake, event):
    assert event(quake(2)).id == event(quake(2), quake(10)).id


def test_a_famous_disasters_date_is_not_filled_in(report, event):
    found = event(report("a", "earthquake", None, "汶川地震灾区复课", "CN-513221"))
    assert (found.name, found.name_zh, found.date) == ("2008 Wenchuan earthquake", "2008年汶川地震", None)


@pytest.mark.parametrize(
    ("hazard", "title", "places", "facts", "english", "chinese"),
    [
        ("earthquake", "地震", [CHANGNING], {}, "2031 Changning earthquake", "2031年长宁地震"),
        ("cyclone", "飓风来袭", ["US"], {"names": ("桑迪",)}, "Hurricane Sandy", "飓风桑迪"),
        ("cyclone", "台风来袭", ["PH"], {"names": ("玛丽亚",)}, "Typhoon Maria", "台风玛莉亚"),
        ("fire", "起火", ["CN-220104"], {}, "2031 Changchun fire", "2031年长春火灾"),
        ("flood", "洪水", ["US"], {"localities": ("得州",)}, "2031 Texas flood", "2031年得克萨斯洪灾"),
        (
            "flood",
            "洪水",
            ["CN-360000", "CN-420000", "CN-430000"],
            {},
            "2031 southern China flood",
            "2031年中国南方洪灾",
        ),
        ("wildfire", "山火", ["GR"], {"names": ("松林",)}, "2031 Greece wildfire", "2031年希腊“松林”山火"),
        ("epidemic", "霍乱", ["KE"], {}, "2031 Kenya cholera outbreak", "2031年肯尼亚霍乱疫情"),
        ("air_accident", "坠毁", ["KE"], {"names": ("XY123",)}, "2031 Flight XY123 accident", "2031年XY123航班事故"),
    ],
)
def test_names(report, event, hazard, title, places, facts, english, chinese):
    found = event(report("a", hazard, "2031-06-01", title, *places, **facts))
    assert (found.name, found.name_zh) == (english, chinese)


def test_some_of_an_events_claims_can_be_described_alone(quake):
    found = describe_claims([quake(1, dead=3), quake(2, dead=9, place="CN-110105")])
    assert (found.claims, found.counts["dead"].count.value) == (("june 1", "june 2"), 9)


def test_a_great_figure_far_down_one_breaking_report_is_no_toll(report, event):
    def bombing(id, dead):
        return report(id, "attack", "2031-06-02", "首都发生爆炸", "KE", date="2031-06-01", dead=dead)

    assert "dead" not in event(bombing("a", Count(40000, "at_least", 9))).counts
    assert event(bombing("a", Count(40000, "at_least", 9)), bombing("b", 30)).counts["dead"].count.value == 30
    assert event(bombing("a", Count(140, "exact", 9)), bombing("b", 90)).counts["dead"].count.value == 140
    assert event(bombing("a", Count(140, "exact", 1))).counts["dead"].count.value == 140


@pytest.mark.parametrize("published", [None, "2016-03-11"])
@pytest.mark.parametrize(("quoted", "shown"), [(6400, False), (15800, True), (240000, False)])
def test_a_look_back_gives_no_other_disasters_toll(report, event, published, quoted, shown):
    found = event(report("a", "earthquake", published, "东日本大地震五周年", "JP", dead=quoted))
    assert found.name == "2011 Tohoku earthquake"
    assert ("dead" in found.counts) == shown


def test_a_pandemic_shows_its_countries_and_no_one_countrys_toll(report, event):
    tolls = [("CN-420000", 900), ("CN-420000", 3000), ("IT", 9000), ("IT", 60000), ("", 800000), ("IT", 70000)]
    claims = [
        report(f"{month}", "epidemic", f"2020-{month:02}-01", "新冠疫情", *filter(None, [place]), dead=dead)
        for month, (place, dead) in enumerate(tolls, 2)
    ]
    found = event(*claims)
    assert (found.name, found.place_ids, found.date) == ("COVID-19 pandemic", ("CN", "IT"), None)
    assert found.counts["dead"].count.value == 800000


def test_a_local_outbreak_of_the_pandemic_is_named_for_it(report, event):
    assert (
        event(report("a", "epidemic", "2022-03-01", "海南防控疫情", "CN-460000")).name
        == "2022 Hainan COVID-19 outbreak"
    )


def test_an_aftershock_alone_keeps_its_day_and_magnitude(quake, event):
    found = event(quake(2, title="长宁发生5.4级余震", magnitude=5.4))
    assert (found.date, found.magnitude) == ("2031-06-01", 5.4)


def test_a_listed_quake_has_its_final_magnitude_only_if_a_report_gives_it(report, event):
    def wenchuan(id, magnitude):
        return report(id, "earthquake", "2008-05-13", "汶川地震", "CN-513221", date="2008-05-12", magnitude=magnitude)

    assert event(wenchuan("a", 7.8), wenchuan("b", 7.8)).magnitude == 7.8
    assert event(wenchuan("a", 7.8), wenchuan("b", 7.8), wenchuan("c", 8.0)).magnitude == 8.0


def test_a_quake_on_a_border_lies_in_both_countries(report, event):
    places = [("PE",), ("PE",), ("PE", "CL"), ("CL", "PE")]
    claims = [
        report(f"{at}", "earthquake", "2031-06-02", "边境地震", *each, date="2031-06-01")
        for at, each in enumerate(places)
    ]
    assert event(*claims).place_ids == ("CL", "PE")


def test_of_undated_tolls_a_famous_disaster_shows_the_likeliest(report, event):
    claims = [
        report(f"{dead}", "earthquake", None, "汶川地震灾区重建", "CN-513221", dead=dead) for dead in (69000, 87000)
    ]
    assert event(*claims).counts["dead"].count.value == 69000
