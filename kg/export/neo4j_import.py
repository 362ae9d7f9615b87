"""CSV for `neo4j-admin database import full @import.args`. Values are exact, so these are not for spreadsheets."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from kg.export.snapshot import Columns, Snapshot, unique_name
from kg.graph.parts import Properties
from kg.graph.schema import LABELS, RELATIONSHIPS

_TYPES = {bool: "boolean", int: "long", float: "double", str: "string", list: "string[]"}
_ARRAY_DELIMITER = "\x1f"
"""The default, a semicolon, occurs in names and titles."""
_OPTIONS = ("--multiline-fields=true", "--legacy-style-quoting=false", "--array-delimiter=U+001F")


def write_import_files(snapshot: Snapshot, folder: Path) -> None:
    for label in LABELS:
        nodes = (([unique_name(node.key)], node.properties) for node in snapshot.nodes(label))
        _write(folder / f"{label}.csv", [":ID"], snapshot.columns[label], nodes)
    for type in RELATIONSHIPS:
        edges = (
            ([unique_name(edge.key.source), unique_name(edge.key.target)], edge.properties)
            for edge in snapshot.edges(type)
        )
        _write(folder / f"{type}.csv", [":START_ID", ":END_ID"], snapshot.columns[type], edges)
    arguments = [
        *_OPTIONS,
        *(f"--nodes={label}={label}.csv" for label in LABELS),
        *(f"--relationships={type}={type}.csv" for type in RELATIONSHIPS),
    ]
    (folder / "import.args").write_text("\n".join(arguments) + "\n")


def _write(path: Path, keys: Sequence[str], columns: Columns, rows: Iterable[tuple[list[str], Properties]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*keys, *(f"{name}:{_TYPES[kind]}" for name, kind in columns.items())])
        writer.writerows([*ids, *_cells(columns, properties)] for ids, properties in rows)


def _cells(columns: Columns, properties: Properties) -> Iterator[object]:
    for value in map(properties.get, columns):
        if isinstance(value, list):
            yield _ARRAY_DELIMITER.join(item.replace(_ARRAY_DELIMITER, " ") for item in value)
        else:
            yield str(value).lower() if isinstance(value, bool) else value
