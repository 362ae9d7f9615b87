import pytest

from extractors.hazards import FLOOD_TYPES, HAZARDS
from extractors.papers.results import Mention, PaperSentence, Study
from extractors.papers.study import read_study
from extractors.papers.study.place_names import NOWHERE, TABLE
from extractors.papers.study.terms import FLOOD_MODIFIERS, FLOOD_TYPE_TERMS, TERMS
from extractors.places.gazetteer import all_places


def study(*texts, title=None, year=2020):
    heading = [PaperSentence(title, "title")] if title else []
    return read_study([*heading, *(PaperSentence(text, "Abstract") for text in texts)], year)


def ids(findings):
    return [finding.id for finding in findings]


def test_nothing_is_found_in_nothing():
    assert read_study([], None) == study("", "…") == Study()


def test_tables_hold_only_known_ids():
    places = {id for line in TABLE.read_text("utf-8").splitlines() for id in line.split("\t")[1].split(",")}
    assert places - {NOWHERE} <= all_places().keys()
    assert {hazard for hazard, *_ in TERMS} == HAZARDS.keys()
    assert {kind for kind, *_ in FLOOD_TYPE_TERMS} == set(FLOOD_MODIFIERS.values()) == FLOOD_TYPES.keys()


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("Mapping flood depth", "Floods, like earthquakes, are costly.", ["flood"]),
        ("Debris flows after wildfires", "Debris flows begin on steep slopes.", ["landslide", "wildfire"]),
        ("Stopping SYN flood attacks", "A flood of packets is dropped at the router.", []),
        ("Tsunami inundation maps", "The inundation of the port by a tsunami is modelled.", ["tsunami"]),
        ("Sand transport in an inlet", "The flood tide carries most of it.", []),
        ("TYPHOON RAINFALL", "Gauges are compared.", ["cyclone"]),
    ],
)
def test_hazards(title, text, expected):
    assert ids(study(text, title=title).hazards) == expected


def test_a_word_in_a_methods_name_is_weak_evidence():
    text = "Tree growth follows the Palmer Drought Severity Index."
    span = Mention(text.index("Palmer"), len(text) - 1, "method", "pdsi", None)
    assert ids(read_study([PaperSentence(text)], None).hazards) == ["drought"]
    assert read_study([PaperSentence(text, spans=(span,))], None).hazards == ()


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Warning of flash-floods", {"flash_flood"}),
        ("Warning of mountain flood disasters", {"flash_flood"}),
        ("Urban flash flooding", {"urban_flood", "flash_flood"}),
        ("Joint fluvial and coastal inundation", {"river_flood", "coastal_flood"}),
        ("Storm surge barriers", {"coastal_flood"}),
        ("Flood levels along a lowland river", {"river_flood"}),
        ("Flood insurance", set()),
        ("Drought in a river", set()),
    ],
)
def test_flood_types(title, expected):
    assert set(ids(study(title=title).flood_types)) == expected


def test_a_kind_of_flood_named_only_as_a_closing_remark_is_not_studied():
    rain = ["We study rain gauges.", "Storms grew shorter.", "They also grew wetter."]
    remark = "This may bring more flash floods."
    assert not study(*rain, remark).flood_types
    assert ids(study(remark, *rain).flood_types) == ["flash_flood"]
    assert ids(study(*rain, "Floods rose.", "Each flood was gauged.", remark).flood_types) == ["flash_flood"]


def test_the_end_of_a_hyphenated_name_is_no_place():
    assert ids(study(title="Floods in I-Lan County of Taiwan").places) == ["CN-710000"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We model a reach of the River Severn.", {"GB"}),
        ("Gauges in Queensland were used.", {"AU"}),
        ("The method is tested on twelve Swiss catchments.", {"CH"}),
        ("Streets in São Paulo were surveyed.", {"BR"}),
        ("Households in the city of Kisumu were asked.", {"KE"}),
        ("Losses from Hurricane Katrina are mapped.", {"US"}),
        ("Basins in Peru and Chile are compared.", {"PE", "CL"}),
        ("The site is in Alexandria, Virginia.", {"US"}),
        ("The site is on the Red River in Vietnam.", {"VN"}),
        ("The site is near Tbilisi, Georgia.", {"GE"}),
        ("The site is in New Mexico.", {"US"}),
        ("The site is in Papua New Guinea.", {"PG"}),
        ("Wadis in central Jordan are dry.", {"JO"}),
        ("More than 80 stations across Canada were used.", {"CA"}),
        ("It was run for Nepal (C) 2012 Hill Press, Germany.", {"NP"}),
        ("A FLOOD MODEL FOR THE UK AND NORWAY", {"GB", "NO"}),
        ("We surveyed Wenchuan County, Sichuan, China.", {"CN-513221"}),
        ("We surveyed Chaoyang District in Changchun.", {"CN-220104"}),
        ("We surveyed Chaoyang District.", {"CN"}),
        ("Drains in Xi’an and Wuhan were mapped.", {"CN-610100", "CN-420100"}),
        ("Slopes in Taiwan were mapped.", {"CN-710000"}),
        ("The Yellow River carries silt.", {"CN"}),
    ],
)
def test_study_area(text, expected):
    assert set(ids(study(text).places)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Elevations come from the U.S. Geological Survey.",
        "Forecasts come from the Japan Meteorological Agency.",
        "The flume is at the University of Iowa.",
        "We follow Jordan et al. (2010) and Chad (1999).",
        "The bound is known (Holland, 1980).",
        "Many deltas, such as those of Bangladesh and Egypt, are sinking.",
        "Department of Geography, Lund, Sweden.",
        "© 2019 Hill Press, Switzerland.",
        "Waves in the Gulf of Mexico and the Indian Ocean are compared.",
        "We ran the Xinanjiang model with Monte Carlo sampling.",
        "Errors in Mobile Sensors",
    ],
)
def test_not_a_study_area(text):
    assert study(text).places == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We rebuild the flood of 8-9 September 2002 in France.", [("flood", "2002-09-08", "FR", None)]),
        ("On July 21st, 2012, a flood struck Beijing.", [("flood", "2012-07-21", "CN", None)]),
        ("The flood of 31 February 2001 is rebuilt.", [("flood", "2001-02", None, None)]),
        ("The flood lasted from 28 December to 3 January 2016.", [("flood", "2015-12-28", None, None)]),
        ("Damage caused by the 2011 flood is mapped.", [("flood", "2011", None, None)]),
        ("Floods in 1998 and 2003 are used.", [("flood", "1998", None, None), ("flood", "2003", None, None)]),
        ("Wells failed in the 2012-2016 drought in Texas.", [("drought", "2012", "US", None)]),
        ("This study maps the surge of Hurricane Sandy.", [("cyclone", None, "US", "Sandy")]),
        (
            "We simulate Typhoons Herb (1996) and Nari (2001).",
            [("cyclone", "1996", "CN", "Herb"), ("cyclone", "2001", "CN", "Nari")],
        ),
        (
            "We compare the 2011 Thailand floods with those of Pakistan, flooded by the 2010 floods in Pakistan.",
            [("flood", "2011", "TH", None), ("flood", "2010", "PK", None)],
        ),
        (
            "We rebuild the floods of 2005 and 2013 in Switzerland and Canada, respectively.",
            [("flood", "2005", "CH", None), ("flood", "2013", "CA", None)],
        ),
    ],
)
def test_events(text, expected):
    assert [(e.hazard, e.date, e.country, e.name) for e in study(text).events] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Floods of 1950-2010 are ranked.",
        "Floods between 1961 and 1990 are ranked.",
        "Floods have grown since 1970.",
        "Floods in 2050 will be deeper.",
        "The 2000-year flood reaches 1850 m3/s.",
        "Floods are routed (Okoro, 2015) as by Lind et al. (2009).",
        "Flood maps were published in 2007.",
        "Great floods, such as the 1931 flood, are rare.",
    ],
)
def test_not_an_event(text):
    assert study(text, title="Flood hazard").events == ()


def test_mentions_of_one_disaster_are_joined():
    (event,) = study(
        "Slopes were mapped from the air.",
        "The Mw 7.9 earthquake struck Sichuan on 12 May 2008.",
        title="Ground motion in the 2008 Wenchuan earthquake",
    ).events
    assert (event.hazard, event.date, event.name, event.magnitude) == ("earthquake", "2008-05-12", "Wenchuan", 7.9)
    assert (event.country, event.place_ids, event.evidence) == ("CN", ("CN-513221",), (0, 2))


def test_a_storm_is_dated_where_only_its_name_stands():
    (event,) = study("Ike came ashore on 13 September 2008.", title="Dunes after Hurricane Ike").events
    assert (event.name, event.date) == ("Ike", "2008-09-13")


def test_a_full_text_is_about_its_study_area_not_its_introduction():
    sections = {
        "1 Introduction": [
            "The 2010 flood in Pakistan displaced millions (Okoro, 2012).",
            "Hurricane Katrina flooded New Orleans in 2005.",
            "Drought and earthquakes trouble Pakistan too.",
        ],
        "2 Methods > Study area": ["The basin lies in northern Portugal.", "It is the wettest part of Portugal."],
        "3 Results": ["The March 2001 flood is reproduced well."] * 8 + ["The grid has square cells."] * 40,
        "Acknowledgements": ["We thank friends in Norway."] * 9,
    }
    found = read_study([PaperSentence(text, name) for name, texts in sections.items() for text in texts], 2015)
    assert ids(found.hazards) == ["flood"]
    assert [(place.id, place.evidence) for place in found.places] == [("PT", (3, 4))]
    assert [(event.date, event.country) for event in found.events] == [("2001-03", "PT")]


def test_a_flattened_table_holds_no_events():
    found = study(" ".join(f"flood {1900 + row % 100} Peru" for row in range(1500)))
    assert (ids(found.hazards), found.events) == (["flood"], ())
