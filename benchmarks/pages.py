"""Times every view of the pages in Chromium, from a click on a link until its charts are drawn.

    python -m benchmarks.pages WORKSPACE

The first visit to a view asks the graph, unless an earlier view asked the same. The second finds every answer kept.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import typer
from playwright.sync_api import Page, sync_playwright

from benchmarks.commands import subjects
from benchmarks.meter import seconds_of
from kg.workspace import Workspace

VIEWS = (
    "",
    "explore",
    "explore?search=wenchuan",
    "explore?node=Event:{event}",
    "explore?node=Hazard:flood",
    "methods",
    "methods?hazard=flood&from=2010",
    "methods?view=trend",
    "methods?view=together",
    "methods?view=table",
    "methods?method={method}",
    "events",
    "events?place=CN-510000",
    "events?view=timeline",
    "events?event={event}",
    "events?event={event}&view=reports",
    "events?event={event}&view=actions",
    "document",
    "document?search=flood",
    "document?id={paper}",
    "cypher?query=methods-used",
    "review",
    "review?method={method}&action=split",
    "review?view=events",
    "ingest",
    "ingest?view=changes",
)
_LONGEST_PAPER = "MATCH (p:Paper) RETURN p.id ORDER BY p.sentence_count DESC, p.id LIMIT 1"
_FOLLOW = """href => {
  window.ran = false;
  new MutationObserver((_, observer) => { window.ran = true; observer.disconnect() })
    .observe(document.querySelector('[data-testid=stApp]'), {attributeFilter: ['data-test-script-state']});
  const link = Object.assign(document.createElement('a'), {className: 'inward', href});
  document.body.append(link); link.click(); link.remove();
}"""
_DRAWN = """() => window.ran && document.querySelector('[data-testid=stApp]').dataset.testScriptState === 'notRunning'
  && !document.querySelector('[data-testid=stSkeleton]')
  && [...document.querySelectorAll('[data-testid=stVegaLiteChart]')].every(each => each.querySelector('svg, canvas'))"""
_PATIENCE_MILLISECONDS = 120_000
_PAUSE_MILLISECONDS = 200


def visit(page: Page, view: str) -> None:
    page.evaluate(_FOLLOW, f"./{view}")
    page.wait_for_function(_DRAWN)


def time_view(page: Page, view: str) -> float:
    seconds = seconds_of(visit, page, view)
    page.wait_for_timeout(_PAUSE_MILLISECONDS)
    if errors := page.locator("[data-testid=stException], .notice.error").all_inner_texts():
        raise RuntimeError(f"/{view} failed: {errors}")
    return seconds


def main(path: Path) -> None:
    with Workspace.open(path, create=False) as workspace, workspace.store() as store:
        known = subjects(store) | {"paper": store.query(_LONGEST_PAPER).rows[0][0]}
    command = [sys.executable, "-P", "-m", "kg", "ui", "--no-browser", "--workspace", str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            assert server.stdout
            url = next(word for word in server.stdout.readline().split() if word.startswith("http"))
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.set_default_timeout(_PATIENCE_MILLISECONDS)
            page.goto(f"{url}/document?view=paste")
            page.wait_for_selector("textarea")
            for view in VIEWS:
                first, again = (time_view(page, view.format(**known)) for _ in range(2))
                print(f"/{view}: {first:.2f} s, {again:.2f} s again", flush=True)
        finally:
            server.terminate()


if __name__ == "__main__":
    typer.run(main)
