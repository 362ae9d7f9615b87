import pytest

from tests.workspace.fakes import flood, paper

STORY = "当地政府已经启动应急响应，救援队伍连夜赶往现场，受灾群众被安置在附近的学校和体育馆，供水供电正在恢复。"


@pytest.mark.parametrize(
    "records",
    [
        [paper("We ran SWAT.", doi="10.1000/A"), paper("We ran SWMM.", doi="https://doi.org/10.1000/a")],
        [
            paper("We ran SWAT.", url="http://example.org/a/"),
            paper("We did.", url="https://example.org/a?utm_source=x"),
        ],
        [paper("We ran SWAT.", title="Flood routing.", year=2019), paper("We did.", title="FLOOD Routing", year=2019)],
        [
            paper("We ran SWAT.", title="Routing", year=2019, doi="10.1000/a"),
            paper("We did.", title="Routing", year=2019),
        ],
        [paper("We ran  SWAT.", id="a"), paper("We ran SWAT.", id="b", title="Routing")],
        [flood(more=STORY), flood(more=f"{STORY}（完）")],
    ],
)
def test_one_document(desk, records):
    desk.add("a.jsonl", *records)
    assert len(desk.nodes("Paper") | desk.nodes("Report")) == 1


@pytest.mark.parametrize(
    "records",
    [
        [paper("We ran SWAT.", id="1"), paper("We ran SWMM.", id="1")],
        [paper("We ran SWAT.", title="Routing"), paper("We ran SWMM.", title="Routing")],
        [paper("We ran SWAT.", title="Routing", year=2019), paper("We ran SWMM.", title="Routing", year=2020)],
        [paper("We ran SWAT.", title="Editorial", year=2019, doi=doi) for doi in ("10.1000/a", "10.1000/b")],
        [paper(text, url="https://example.org/") for text in ("We ran SWAT.", "We ran SWMM.")],
        [paper(text, url="N/A") for text in ("We ran SWAT.", "We ran SWMM.")],
        [paper("There is no summary of this.", title=title) for title in ("Routing", "Networks")],
        [paper("The depth was 1.5 m."), paper("The depth was 15 m.")],
        [flood(more=STORY), flood(more="气象台预计明天仍有大到暴雨，提醒市民减少外出，远离河道与低洼地带。")],
        [flood(dead=dead, more=STORY, title="郑州洪水") for dead in (12, 13)],
        [flood(date=day) for day in ("2021-07-20", "2021-07-21")],
    ],
)
def test_two_documents(desk, records):
    desk.add("a.jsonl", *records)
    assert len(desk.nodes("Paper") | desk.nodes("Report")) == 2


def test_a_bridge_joins_two_documents_until_it_is_removed(desk):
    desk.add("ends.jsonl", paper("We ran SWAT.", doi="10.1000/a"), paper("We ran SWMM.", url="https://example.org/a"))
    apart = desk.graph()
    desk.add("bridge.jsonl", paper("We did.", doi="10.1000/a", url="https://example.org/a"))
    assert len(desk.nodes("Paper")) == 1
    desk.remove(desk.files / "bridge.jsonl")
    assert desk.graph() == apart


def test_the_fullest_version_gives_the_text_and_metadata_is_pooled(desk):
    full = [{"heading": "Methods", "text": "We ran SWMM."}]
    desk.add(
        "a.jsonl",
        {"doi": "10.1000/a", "abstract": "We ran SWAT at great length.", "journal": "Water", "cited_by": 9},
        {"doi": "10.1000/a", "sections": full, "title": "Routing", "cited_by": 2},
    )
    assert desk.only("Paper", title="Routing", journal="Water", cited_by=9, text_level="full")
    assert list(desk.nodes("Method")) == ["swmm"]


def test_an_id_outlives_a_change_of_text(desk):
    desk.add("a.jsonl", paper("We ran SWAT.", doi="10.1000/a"))
    before = desk.only("Paper")["id"]
    desk.add("a.jsonl", paper("We ran SWMM.", doi="10.1000/a"))
    assert desk.only("Paper")["id"] == before
