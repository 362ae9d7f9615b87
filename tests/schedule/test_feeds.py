import gzip
from html import escape

import pytest

from kg.schedule import feeds
from tests.workspace.fakes import FakeExtractors

SUMMARY = "2021-07-20，郑州发生洪水。"


def story(dead):
    return f"<p>{SUMMARY}洪水造成{dead}人死亡。</p><p>当地已经启动应急响应，救援队伍正在转移受困群众。</p>"


def page(dead):
    return f"<html><head><title>郑州洪水</title></head><body><article>{story(dead)}</article></body></html>"


def item(name="a", *, link=None, title="郑州洪水", summary=SUMMARY, dead=None, more=""):
    content = f"<content:encoded>{escape(story(dead))}</content:encoded>" if dead else ""
    return (
        f'<item><guid isPermaLink="false">{name}</guid><title>{title}</title><link>{link or f"/{name}"}</link>'
        f"<pubDate>Tue, 20 Jul 2021 20:00:00 GMT</pubDate><description>{summary}</description>{content}{more}</item>"
    )


def rss(*items):
    names = 'xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/"'
    return f'<rss version="2.0" {names}><channel><title>应急快讯</title>{"".join(items)}</channel></rss>'


def tagged(body):
    return lambda request: (304, {}, "") if request.headers["If-None-Match"] == '"1"' else (200, {"ETag": '"1"'}, body)


@pytest.fixture(autouse=True)
def _feed(home, site):
    home.configure({"feed": site.url("/feed"), "collection": "news"})


def test_a_summary_is_replaced_by_its_article_and_a_whole_entry_is_not_fetched(home, site):
    site.pages = {"/feed": rss(item("a"), item("b", dead=7, title="洪水续报")), "/a": page(12)}
    assert (home.run(), home.tolls(), site.asked("/b")) == (0, {12, 7}, [])
    (report,) = [report for report in home.nodes("Report") if report["url"] == site.url("/a")]
    assert (report["date"], report["outlet"], report["collections"]) == ("2021-07-21", "应急快讯", ["news"])


def test_only_changed_entries_cost_work_and_one_that_drops_off_stays(home, site):
    site.pages = {"/feed": rss(item("a"), item("b", dead=7)), "/a": page(12)}
    home.run()
    site.pages["/feed"] = rss(item("b", dead=9))
    assert (home.run(), home.tolls()) == (0, {12, 9})
    site.pages["/feed"] = rss(item("a"), item("b", dead=9))
    assert (home.run(), len(site.asked("/a")), "0 records read" in home.out) == (0, 1, True)


def test_a_feed_or_one_of_its_articles_is_removed_by_its_url(home, site):
    site.pages = {"/feed": tagged(rss(item("a", dead=12), item("b", dead=7, title="洪水续报")))}
    home.run()
    assert (home.kg("remove", site.url("/a")), home.tolls()) == (0, {7})
    assert (home.run(), home.tolls()) == (0, {7})
    assert (home.kg("remove", site.url("/other")), home.tolls()) == (1, {7})
    assert (home.kg("remove", site.url("/feed")), home.tolls()) == (0, set())
    assert (home.run(), home.tolls()) == (0, {12, 7})


def test_atom_in_gb2312_and_gzip(home, site):
    entry = f'<entry><id>1</id><title>信阳浉河</title><content type="html">{escape(story(3))}</content></entry>'
    atom = f'<?xml version="1.0" encoding="gb2312"?><feed xmlns="http://www.w3.org/2005/Atom">{entry}</feed>'
    site.pages["/feed"] = (200, {"Content-Encoding": "gzip"}, gzip.compress(atom.encode("gbk")))
    assert (home.run(), home.tolls(), home.nodes("Report")[0]["title"]) == (0, {3}, "信阳浉河")


def test_requests_become_conditional_only_once_the_entries_are_in(home, site, monkeypatch):
    modified = "Tue, 20 Jul 2021 20:00:00 GMT"
    site.pages["/feed"] = [(200, {"ETag": '"1"', "Last-Modified": modified}, rss(item(dead=7)))] * 2 + [(304, {}, "")]

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(FakeExtractors, "extract", interrupt)
        assert home.run() == 130
    assert (home.run(), home.run(), home.tolls()) == (0, 0, {7})
    conditions = [(asked["If-None-Match"], asked["If-Modified-Since"]) for asked in site.asked("/feed")]
    assert conditions == [(None, None), (None, None), ('"1"', modified)]


@pytest.mark.parametrize("status", [404, 503])
def test_an_article_that_fails_is_fetched_next_run_though_the_feed_is_unchanged(home, site, status):
    site.pages = {"/feed": tagged(rss(item())), "/a": (status, {}, "")}
    assert (home.run(), home.tolls()) == (1, {None})
    assert "its summary is kept; the next run tries again" in home.errors
    site.pages["/a"] = page(12)
    assert (home.run(), home.tolls(), len(home.nodes("Report"))) == (0, {12}, 1)


def test_a_changed_summary_does_not_replace_the_article_while_that_is_down(home, site):
    site.pages = {"/feed": [rss(item()), rss(item(summary=f"{SUMMARY}更新。"))], "/a": [page(12), (503, {}, "")]}
    assert (home.run(), home.run(), home.tolls()) == (0, 1, {12})


@pytest.mark.parametrize(("status", "codes"), [(403, [1, 1, 1, 0]), (410, [1, 0, 0, 0]), (503, [1, 1, 1, 1])])
def test_an_article_is_given_up_unless_its_server_is_only_down(home, site, status, codes):
    site.pages = {"/feed": rss(item()), "/a": (status, {}, "")}
    assert [home.run() for _ in codes] == codes


def test_an_entry_that_fails_in_the_model_is_tried_again_and_then_left(home, site):
    site.pages["/feed"] = tagged(rss(item(link="/", summary=f"{SUMMARY}raise an error")))
    assert [home.run() for _ in range(4)] == [1, 1, 1, 0]


def test_articles_past_the_time_allowed_wait_for_the_next_run(home, site, monkeypatch):
    site.pages = {"/feed": tagged(rss(item())), "/a": page(12)}
    with monkeypatch.context() as patch:
        patch.setattr(feeds, "FETCHING_SECONDS", -1)
        assert (home.run(), "1 article left for the next run" in home.out) == (0, True)
    assert (home.run(), home.tolls()) == (0, {12})


def test_english_news_is_refused_by_name_once_and_papers_are_read(home, site):
    doi = "<dc:identifier>doi:10.1000/a1</dc:identifier>"
    news = item(title="Floods hit the town", summary="The river rose and SWAT teams came.")
    site.pages["/feed"] = rss(news, item("b", link="/", title="Routing", summary="We ran SWMM.", more=doi))
    assert (home.run(), home.methods(), site.asked("/a")) == (1, {"SWMM"}, [])
    assert "English news" in home.errors
    assert (home.run(), home.errors, home.status()[0]) == (0, "", 0)


def test_a_feed_can_be_declared_to_hold_papers(home, site):
    site.pages["/feed"] = rss(item(link="/", title="Routing", summary="We ran SWMM."))
    home.run()
    home.configure({"feed": site.url("/feed"), "kind": "paper"})
    assert (home.run(), home.methods()) == (0, {"SWMM"})


def test_entries_that_share_an_id_and_a_link_stay_apart(home, site):
    site.pages["/feed"] = rss(item(dead=1, title="洪水首报"), item(dead=2, title="洪水续报"))
    assert (home.run(), home.tolls()) == (0, {1, 2})


def test_a_page_with_less_than_the_summary_does_not_replace_it(home, site):
    summary = f"{SUMMARY}洪水造成5人死亡。{'救援仍在进行。' * 10}"
    notice = "<html><body><p>请您先登录或者付费订阅本站，然后才能继续阅读这篇文章的全部内容。</p></body></html>"
    site.pages = {"/feed": rss(item(summary=summary)), "/a": notice}
    assert (home.run(), home.tolls()) == (0, {5})


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (page(1), "not an RSS or Atom feed"),
        ("", "not an RSS or Atom feed"),
        (rss(item(dead=9))[:-60], "cut short"),
        (f'<!DOCTYPE rss [\n<!ENTITY a "{"洪" * 999}">\n]>{rss(item(summary="&a;" * 999))}', "long XML entities"),
    ],
    ids=["page", "empty", "cut", "entities"],
)
def test_a_bad_feed_is_named_and_loses_nothing(home, site, body, cause):
    site.pages["/feed"] = [rss(item(dead=7)), (200, {"ETag": '"bad"'}, body)]
    assert (home.run(), home.run(), home.run(), home.tolls()) == (0, 1, 1, {7})
    assert cause in home.errors
    assert site.asked("/feed")[-1]["If-None-Match"] is None


def test_a_feed_cannot_have_a_local_file_read(home, site):
    local = home.write("local.xml", rss(item(dead=99)))
    outside = f'<!DOCTYPE rss [\n<!ENTITY local SYSTEM "{local.as_uri()}">\n]>'
    site.pages["/feed"] = [
        str(local),
        rss(item(link=local.as_uri())),
        outside + rss(item("b", link="/", summary=f"{SUMMARY}&local;")),
    ]
    assert (home.run(), "not an RSS" in home.errors) == (1, True)
    assert (home.run(), "not an http or https URL" in home.errors) == (1, True)
    home.run()
    assert home.tolls() == {None}


def test_a_private_link_is_refused_once_and_its_summary_kept(home, site, network):
    private, network.names["intranet.test"] = network.start(), ["127.0.0.1"]
    site.pages["/feed"] = rss(item(link=private.url("/a", "intranet.test")))
    assert (home.run(), "private address" in home.errors) == (1, True)
    assert (home.run(), private.requests, len(home.nodes("Report"))) == (0, [], 1)


def test_a_long_retry_after_holds_for_later_runs(home, site):
    site.pages["/feed"] = (429, {"Retry-After": 3600}, "")
    assert (home.run(), home.run(), len(site.requests)) == (1, 1, 1)
    assert "asked us to wait" in home.errors


def test_credentials_are_sent_but_never_shown_or_stored(home, site):
    home.configure({"feed": site.url("/feed?key=secret-key", "reader:secret-word@127.0.0.1")})
    site.pages = {"/feed?key=secret-key": [rss(item(), item("b", link="#top")), (500, {}, "")], "/a": page(12)}
    shown = ""
    for command in (["schedule", "--once"], ["schedule", "--once"], ["status"], ["status", "--format", "json"]):
        home.kg(*command)
        shown += home.out + home.errors
    assert site.asked("/a")[0]["Authorization"] == "Basic cmVhZGVyOnNlY3JldC13b3Jk"
    assert "answered 500" in shown
    assert "secret" not in shown + str(home.store.dump())
    assert not any(b"secret" in file.read_bytes() for file in home.path.glob("workspace.*"))


def test_an_entry_still_replaces_itself_after_its_source_is_renamed(home, site):
    site.pages["/feed"] = [rss(item(dead=120)), rss(item(dead=9))]
    home.run()
    home.configure({"feed": site.url("/feed"), "name": "renamed"})
    assert (home.run(), home.tolls()) == (0, {9})
