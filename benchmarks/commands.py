"""Times every saved query, and the commands that only read, on a workspace whose store is running.

    python -m benchmarks.commands WORKSPACE

A query is timed three times: from Python, when the store may not have met its like; as the whole `kg query` process,
with CSV output; and from Python again.
"""

from pathlib import Path

import typer

from benchmarks.meter import kg, seconds_of
from kg.graph.saved import saved_queries
from kg.graph.store import LONGEST_TIMEOUT, Store
from kg.workspace import Workspace

_BUSIEST = {
    "event": "MATCH (e:Event {hazard: 'flood'}) RETURN e.id ORDER BY e.paper_count * e.report_count DESC, e.id LIMIT 1",
    "method": "MATCH (p:Paper) UNWIND p.uses AS id WITH id, count(*) AS n ORDER BY n DESC, id LIMIT 1 RETURN id",
}
_FILTERS = {"hazard": "flood", "from": "2010"}


def subjects(store: Store) -> dict[str, str]:
    """The hardest values for the required parameters: the flood and the method with most documents, a common word."""
    return {name: store.query(cypher).rows[0][0] for name, cypher in _BUSIEST.items()} | {"text": "flood"}


def time_query(workspace: Workspace, store: Store, name: str, given: dict[str, str]) -> str:
    options = ["--format", "csv", "--timeout", LONGEST_TIMEOUT, "--workspace", workspace.path]

    def ask() -> None:
        store.query(*saved_queries()[name].bind(store, given), timeout=LONGEST_TIMEOUT)

    first = seconds_of(ask)
    whole = seconds_of(kg, "query", name, *(f"--param={key}={value}" for key, value in given.items()), *options)
    return f"{first:.2f} s at first, {whole:.2f} s as a command, {seconds_of(ask):.2f} s alone"


def main(path: Path) -> None:
    with Workspace.open(path, create=False) as workspace, workspace.store() as store:
        known = subjects(store)
        for name, query in saved_queries().items():
            given = {each.name: known[each.name] for each in query.parameters if each.required}
            timings = [time_query(workspace, store, name, given)]
            if _FILTERS.keys() <= {each.name for each in query.parameters}:
                timings.append(f"floods since 2010: {time_query(workspace, store, name, given | _FILTERS)}")
            print(f"{name}: {'; '.join(timings)}", flush=True)
    print(f"kg --help: {seconds_of(kg, '--help'):.2f} s")
    print(f"kg query 'RETURN 1': {seconds_of(kg, 'query', 'RETURN 1', '--workspace', path):.2f} s")
    print(f"kg status: {seconds_of(kg, 'status', '--workspace', path):.2f} s")


if __name__ == "__main__":
    typer.run(main)
