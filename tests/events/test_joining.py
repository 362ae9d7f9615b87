import pytest

from extractors.hazards import HAZARDS
from extractors.places.gazetteer import all_places
from kg.resolve.events.names import disasters

BEIJING, HUBEI, WENCHUAN = "CN-110000", "CN-420000", "CN-513221"


@pytest.fixture
def news(report):
    return [
        report("W", "earthquake", "2008-05-13", "汶川发生8.0级地震", WENCHUAN, date="2008-05-12", magnitude=8.0),
        report("B", "flood", "2012-07-22", "北京遭遇特大暴雨", BEIJING, date="2012-07-21"),
        report("S", "cyclone", "2012-10-30", "飓风“桑迪”登陆美国", "US", names=("桑迪",)),
        report("N", "earthquake", "2015-04-26", "尼泊尔发生8.1级地震", "NP", date="2015-04-25", magnitude=8.1),
        report("H", "flood", "2016-07-06", "湖北遭遇洪水", HUBEI, dead=30),
        report("C", "flood", "2013-09-14", "科罗拉多洪水", "US", localities=("科罗拉多",)),
        report("K", "cyclone", "2014-09-16", "台风“海鸥”登陆海南", "CN-460000", names=("海鸥",)),
        report("E", "earthquake", "2016-04-17", "厄瓜多尔发生7.5级地震", "EC", date="2016-04-16", magnitude=7.5),
        report("G", "flood", "2013-05-19", "德国东部降雨", "DE"),
    ]


@pytest.mark.parametrize(
    ("hazard", "date", "places", "facts", "joined"),
    [
        ("earthquake", "2008", ["CN"], {"name": "Wenchuan"}, "W"),
        ("earthquake", None, [], {"name": "Wenchuan"}, "W"),
        ("earthquake", "2008-05-12", ["CN-510000"], {}, "W"),
        ("earthquake", "2013", [WENCHUAN], {}, None),
        ("flood", "2012-07", [BEIJING], {}, "B"),
        ("flood", "2012", ["CN"], {"name": "Beijing"}, "B"),
        ("flood", "2016-07", [BEIJING], {}, None),
        ("cyclone", None, [], {"name": "Sandy"}, "S"),
        ("storm", "2012-10", ["US"], {"name": "Sandy"}, "S"),
        ("flood", "2012", ["US"], {"name": "Sandy"}, "S"),
        ("flood", None, ["GB"], {"name": "Sandy"}, None),
        ("cyclone", "2012", ["US"], {"name": "Isaac"}, None),
        ("earthquake", "2015", ["NP"], {"name": "Gorkha"}, "N"),
        ("earthquake", "2015", ["NP"], {}, "N"),
        ("earthquake", "2016", ["EC"], {"magnitude": 7.8}, "E"),
        ("earthquake", "2016", ["EC"], {"magnitude": 5.1}, None),
        ("flood", "2016-07", [HUBEI], {}, "H"),
        ("flood", "2016", ["CN"], {}, None),
        ("flood", "2016-07", ["CN"], {}, None),
        ("flood", "2013-09", ["US"], {"name": "Colorado"}, "C"),
        ("flood", "2013-09", ["US"], {"name": "Texas"}, None),
        ("flood", "2013-05", ["DE"], {}, None),
        ("cyclone", "2014", ["CN"], {"name": "Kalmaegi"}, "K"),
        ("cyclone", "2008", ["CN"], {"name": "Kalmaegi"}, None),
        ("cyclone", None, ["CN-710000"], {"name": "Kalmaegi"}, None),
    ],
)
def test_a_paper_meets_the_news_that_it_means(news, paper, grouping, hazard, date, places, facts, joined):
    groups = grouping(*news, paper("p", hazard, date, *places, **facts)).split()
    assert f"{joined or ''}p" in groups
    assert len(groups) == len(news) + (not joined)


def test_a_paper_that_fits_two_floods_joins_and_fuses_neither(report, paper, grouping):
    floods = [report(id, "flood", day, "湖北洪水", HUBEI) for id, day in (("a", "2016-07-02"), ("b", "2016-07-29"))]
    assert grouping(*floods, paper("p", "flood", "2016-07", HUBEI)) == "a b p"


def test_papers_share_a_disaster_that_no_news_tells_of(paper, event):
    found = event(
        paper("p", "cyclone", "2005-08-29", "US", name="Katrina"),
        paper("q", "cyclone", "2005", "US", name="Katrina"),
        paper("r", "cyclone", None, name="Katrina"),
    )
    assert (found.name, found.name_zh) == ("Hurricane Katrina", "飓风卡特里娜")
    assert (found.date, found.place_ids, found.first_reported) == ("2005-08-29", ("US",), None)


def test_a_vague_paper_joins_no_other_papers_flood(paper, grouping):
    claims = [
        paper("p", "flood", "2002-09-08", "FR", name="Gard"),
        paper("q", "flood", "2002-09", "FR"),
        paper("r", "flood", "2002-11-24", "FR"),
        paper("s", "flood", "2002", "FR"),
    ]
    assert grouping(*claims) == "pq r s"


def test_a_paper_cannot_study_a_later_storm(report, paper, grouping):
    storm = report("a", "cyclone", "2012-10-30", "飓风“桑迪”登陆", "US", names=("桑迪",))
    assert grouping(storm, paper("p", "cyclone", None, "US", name="Sandy", year=2001)) == "a p"


def test_the_user_can_part_a_paper_from_the_news(news, paper, grouping):
    study = paper("p", "cyclone", "2012", "US", name="Sandy")
    assert "p" in grouping(*news, study, cannot=(("S", "p"),)).split()


def test_famous_disasters_have_known_hazards_and_places():
    assert {disaster.hazard for disaster in disasters()} <= HAZARDS.keys()
    assert {id for disaster in disasters() for id in disaster.places} <= all_places().keys()
