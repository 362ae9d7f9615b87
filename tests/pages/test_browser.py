"""The pages as a user meets them: `kg ui` and one headless Chromium for all the tests."""

import re
import shutil
import socket
import subprocess
import sys
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from kg.ingest.operations import remove
from kg.resolve.review import corrected_document
from tests.pages.records import AWKWARD_COLLECTION, MARKUP, WIDE

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PATIENCE_MS = 90_000
CY = "document.querySelector('.kg-canvas')?.cy"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need chromium on PATH")


@pytest.fixture(scope="module")
def origin(samples):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "kg", "ui", "--no-browser", "--port", str(port), "--workspace", samples]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=samples.parent) as server:
        try:
            assert f"http://127.0.0.1:{port} " in server.stdout.readline()
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()
            server.communicate(timeout=PATIENCE_MS / 1000)


@pytest.fixture(scope="module")
def context(origin):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])
        context = browser.new_context(base_url=origin, viewport={"width": 1400, "height": 900})
        context.set_default_timeout(PATIENCE_MS)
        yield context
        browser.close()


@pytest.fixture
def page(context, origin):
    """Every test also shows that nothing is asked of another host, and that no document's markup took effect."""
    page, requests, errors = context.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", errors.append)
    yield page
    assert page.locator("[data-testid=stException]").all_inner_texts() == []
    assert page.evaluate("window.planted") is None
    page.close()
    assert errors == []
    assert [url for url in requests if not url.startswith((origin, f"blob:{origin}", "data:"))] == []
    assert f"{origin}/planted" not in requests


def settle(page):
    page.wait_for_selector("[data-test-script-state=notRunning]")


def enter(field, text):
    field.fill(text)
    field.press("Enter")


def go(page, name):
    page.get_by_test_id("stSidebar").get_by_role("link", name=name).click()
    expect(page.locator("h1")).to_have_text(name)
    settle(page)


def layout(page):
    nodes = f"Object.fromEntries({CY}.nodes().map(node => [node.id(), node.position()]))"
    return page.evaluate(f"({{zoom: {CY}.zoom(), pan: {CY}.pan(), nodes: {nodes}}})")


def spot(page, key):
    corner = page.locator(".kg-canvas .picture").bounding_box()
    position = page.evaluate(f"key => {CY}.$id(key).renderedPosition()", key)
    return corner["x"] + position["x"], corner["y"] + position["y"]


def wait_until_it_fits(page):
    page.wait_for_function(
        f"""() => {{ const cy = {CY}, box = cy?.nodes().length && cy.elements().renderedBoundingBox();
        return box && box.x1 >= 0 && box.y1 >= 0 && box.x2 <= cy.width() && box.y2 <= cy.height()
            && Math.max(box.w / cy.width(), box.h / cy.height()) > 0.5 }}"""
    )


def test_search_expand_and_reach_the_evidence(page, document_id):
    page.goto("/explore")
    enter(page.get_by_role("textbox", name="Search"), "汶川地震")
    expect(page.get_by_text("Or start from")).to_have_count(0)
    page.get_by_role("link", name="2008 Wenchuan earthquake", exact=True).click()
    wait_until_it_fits(page)
    before, paper = layout(page), f"Paper:{document_id('sample-paper-2')}"

    page.mouse.dblclick(*spot(page, paper))
    page.wait_for_function(f"{CY}.$id('Method:insar').nonempty()")
    assert before["nodes"].items() <= layout(page)["nodes"].items()
    settle(page)
    page.mouse.click(*spot(page, "Method:insar"))
    panel = page.locator(".st-key-panel")
    expect(panel.locator("h3").first).to_have_text("InSAR")
    expect(panel.locator("blockquote mark")).to_have_text("InSAR")
    expanded = layout(page)

    panel.locator("cite a").click()
    expect(page.locator(".cited")).to_contain_text("We measured surface displacement with InSAR")
    page.go_back()
    wait_until_it_fits(page)
    assert layout(page) == expanded


def test_the_picture_does_not_jump_and_fits_in_a_second_tab(page, context, wenchuan):
    page.goto("/explore?" + urlencode({"node": f"Event:{wenchuan}"}))
    wait_until_it_fits(page)
    settle(page)
    fitted = layout(page)
    x, y = spot(page, "Hazard:earthquake")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y + 30, steps=4)
    page.mouse.up()
    page.get_by_role("button", name="Zoom out").click()
    arranged = layout(page)
    assert arranged["zoom"] < fitted["zoom"]
    assert arranged["nodes"] != fitted["nodes"]

    page.mouse.click(*spot(page, "Hazard:earthquake"))
    expect(page.locator(".st-key-panel h3").first).to_have_text("earthquake")
    settle(page)
    assert layout(page) == arranged

    with context.new_page() as second:
        second.goto(page.url)
        expect(second.locator(".st-key-panel h3").first).to_have_text("earthquake")
        wait_until_it_fits(second)


def test_a_query_is_shown_as_a_graph_a_table_and_a_download(page):
    page.goto("/cypher")
    page.get_by_role("button", name="Run").click()
    wait_until_it_fits(page)
    page.get_by_text("Table", exact=True).click()
    expect(page.get_by_test_id("stDataFrame")).to_be_visible()
    page.get_by_text("Graph", exact=True).click()
    wait_until_it_fits(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert "汶川" in download.value.path().read_text("utf-8-sig")


def test_the_map_and_the_timeline_lead_to_events(page):
    page.goto("/events?hazard=explosion")
    expect(page.locator(".st-key-map .mark-shape path").first).to_be_visible()
    page.locator(".st-key-map .mark-symbol path").click()
    page.wait_for_url("**place=CN-120116*")
    expect(page.get_by_text("East Asia")).to_have_count(0)
    settle(page)
    page.go_back()
    expect(page.get_by_text("East Asia")).to_be_visible()
    page.get_by_text("Timeline", exact=True).click()
    expect(page.locator(".st-key-map")).to_have_count(0)
    assert "place=" not in page.url
    page.locator(".mark-symbol path").click()
    expect(page.locator("h1")).to_contain_text("Tianjin")


def test_correct_and_undo(page, wenchuan):
    dead = page.locator(".figures strong").first
    page.goto("/events?" + urlencode({"event": wenchuan}))
    page.get_by_role("link", name="Correct").click()
    enter(page.get_by_label("People"), "70000")
    settle(page)
    page.get_by_role("button", name="Save the toll").click()
    expect(page.get_by_text("Saved: Set dead")).to_be_visible()
    page.get_by_role("link", name="Open its page").click()
    expect(dead).to_have_text("70,000")

    page.get_by_role("link", name="Correct").click()
    page.get_by_role("button", name="Undo").click()
    # A plain string would also match the "can be undone" of the page's subtitle.
    expect(page.get_by_text(re.compile("Undone"))).to_be_visible()
    page.get_by_role("link", name="Open its page").click()
    expect(dead).to_have_text("69,227")


def test_upload(page, workspace):
    report = "黄梅县山体滑坡致8人死亡\n\n2020年7月8日，湖北省黄梅县发生山体滑坡，造成8人死亡。"
    files = {"landslide.txt": report.encode(), "**broken**.json": b"{"}
    page.goto("/ingest")
    payloads = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    try:
        page.locator("input[type=file]").set_input_files(payloads)
        expect(page.get_by_text("landslide.txt")).to_be_visible()
        page.get_by_role("button", name="Ingest").click()
        expect(page.get_by_text("Finished: 2 files, 1 record read, 1 extracted, 1 failed")).to_be_visible()
        expect(page.locator("details p")).to_contain_text("**broken**.json")
        page.get_by_text("New and changed events").click()
        page.get_by_role("link", name="Huangmei").click()
        expect(page.locator(".figures strong").first).to_have_text("8")
    finally:
        remove(workspace, workspace.db.column("SELECT key FROM sources WHERE key GLOB 'upload:*.txt'"))


def test_markup_in_documents_stays_text_on_every_page(page):
    page.goto("/document?" + urlencode({"collection": AWKWARD_COLLECTION}))
    page.get_by_role("link", name="=1+1").click()
    expect(page.locator("h1")).to_contain_text(MARKUP.partition("> ")[2])
    expect(page.locator("article")).to_contain_text("as ![x](/planted) and **bold** show")
    expect(page.locator("a[href^=javascript]")).to_have_count(0)
    page.get_by_role("link", name="Show in the graph").click()
    expect(page.locator(".st-key-panel")).to_contain_text("**Nobody**")
    for name in ("Overview", "Methods", "Events", "Cypher", "Review", "Ingest"):
        go(page, name)
        assert urlencode({"collection": AWKWARD_COLLECTION}).replace("%2A", "*") in page.url.replace("%2A", "*")
        expect(page.locator("img[src*=planted]")).to_have_count(0)


def test_highlights_hold_their_own_text(page, workspace, document_id):
    report = corrected_document(workspace, document_id("wide"))
    spans = {s.text: [s.text[span.start : span.end] for span in s.spans] for s in report.extraction.sentences}
    assert any(spans[text] for text in spans if "𠮷" in text)
    page.goto("/document?" + urlencode({"id": report.id}))
    expect(page.locator("article")).to_contain_text(WIDE)
    assert page.locator("article mark").all_text_contents() == [each for found in spans.values() for each in found]
