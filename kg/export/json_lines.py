"""One JSON object for each node, then one for each relationship."""

from pathlib import Path

import msgspec

from kg.export.snapshot import Snapshot, unique_name


def write_json_lines(snapshot: Snapshot, file: Path) -> None:
    with file.open("wb") as lines:
        for node in snapshot.nodes():
            head = {"type": "node", "id": unique_name(node.key), "labels": [node.key.label]}
            lines.write(msgspec.json.encode({**head, "properties": node.properties}) + b"\n")
        for edge in snapshot.edges():
            ends = {"source": unique_name(edge.key.source), "target": unique_name(edge.key.target)}
            line = {"type": "relationship", "label": edge.key.type, **ends, "properties": edge.properties}
            lines.write(msgspec.json.encode(line) + b"\n")
