"""CSV that Excel opens with its Chinese intact and no cell read as a formula."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from kg.export.cells import cell_text
from kg.graph.schema import LABELS, RELATIONSHIPS

if TYPE_CHECKING:
    from kg.export.snapshot import Snapshot

_BYTE_ORDER_MARK = "\ufeff"
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def write_sheet(file: TextIO, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """`file` must be UTF-8, opened with `newline=""`."""
    file.write(_BYTE_ORDER_MARK)
    writer = csv.writer(file)
    writer.writerow(map(_inert, columns))
    writer.writerows(map(_inert, row) for row in rows)


def write_sheets(snapshot: "Snapshot", folder: Path) -> None:
    for label in LABELS:
        columns = list(snapshot.columns[label])
        with (folder / f"{label}.csv").open("w", encoding="utf-8", newline="") as file:
            write_sheet(file, columns, (list(map(node.properties.get, columns)) for node in snapshot.nodes(label)))
    for type in RELATIONSHIPS:
        columns = list(snapshot.columns[type])
        rows = (
            [edge.key.source.label, edge.key.source.id, edge.key.target.id, *map(edge.properties.get, columns)]
            for edge in snapshot.edges(type)
        )
        with (folder / f"{type}.csv").open("w", encoding="utf-8", newline="") as file:
            write_sheet(file, ["source_label", "source", "target", *columns], rows)


def _inert(value: Any) -> str:
    text = cell_text(value)
    is_risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(_FORMULA_SIGNS)
    return f"'{text}" if is_risky and not isinstance(value, int | float) else text
