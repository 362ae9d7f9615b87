"""GraphML, laid out for Gephi."""

import re
from collections.abc import Iterable
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from kg.export.cells import cell_text
from kg.export.snapshot import Columns, Snapshot, unique_name, widen
from kg.graph.parts import Properties
from kg.graph.schema import LABELS, RELATIONSHIPS

_TYPES = {bool: "boolean", int: "long", float: "double"}
_CAPTIONS = ("name", "title", "trigger", "text", "id")
_CAPTION_LENGTH = 80
# Gephi keeps these column names for a node's identity and caption.
_RENAMED = {"id": "kg_id", "label": "sentence_label"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graphml(snapshot: Snapshot, file: Path) -> None:
    with file.open("w", encoding="utf-8", newline="\n") as xml:
        xml.write('<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        xml.writelines(_keys("node", {"label": str, "node_type": str}, (snapshot.columns[name] for name in LABELS)))
        xml.writelines(_keys("edge", {"label": str, "weight": float}, map(snapshot.columns.__getitem__, RELATIONSHIPS)))
        xml.write('<graph edgedefault="directed">\n')
        for node in snapshot.nodes():
            caption = next(str(node.properties[name]) for name in _CAPTIONS if name in node.properties)
            data = _data("node", {"label": caption[:_CAPTION_LENGTH], "node_type": node.key.label}, node.properties)
            xml.write(_legal(f"<node id={quoteattr(unique_name(node.key))}>{data}</node>\n"))
        for number, edge in enumerate(snapshot.edges()):
            source, target = (quoteattr(unique_name(end)) for end in (edge.key.source, edge.key.target))
            data = _data("edge", {"label": edge.key.type, "weight": edge.properties.get("count", 1)}, edge.properties)
            xml.write(_legal(f'<edge id="e{number}" source={source} target={target}>{data}</edge>\n'))
        xml.write("</graph>\n</graphml>\n")


def _keys(owner: str, drawn: Columns, tables: Iterable[Columns]) -> Iterable[str]:
    columns = dict(drawn)
    for table in tables:
        widen(columns, ((_RENAMED.get(name, name), kind) for name, kind in table.items()))
    for name, kind in columns.items():
        attribute = f'attr.name={quoteattr(name)} attr.type="{_TYPES.get(kind, "string")}"'
        yield f'<key id={quoteattr(f"{owner}_{name}")} for="{owner}" {attribute}/>\n'


def _data(owner: str, drawn: Properties, properties: Properties) -> str:
    values = drawn | {_RENAMED.get(name, name): value for name, value in properties.items()}
    return "".join(
        f"<data key={quoteattr(f'{owner}_{name}')}>{escape(cell_text(value))}</data>" for name, value in values.items()
    )


def _legal(xml: str) -> str:
    """XML cannot hold most control codes. One character stands for each, so that offsets stay right."""
    return _NOT_XML.sub("\ufffd", xml).replace("\r", "&#13;")
