"""A small graph with known answers, written by hand."""

from extractors.hazards import HAZARDS
from kg.graph.parts import Changes, Edge, EdgeKey, Node, NodeKey


class Builder:
    def __init__(self):
        self.nodes, self.edges = [], []

    def node(self, label, id, /, **properties):
        self.nodes.append(Node(NodeKey(label, id), _known(properties)))
        return NodeKey(label, id)

    def edge(self, source, type, target, /, start=None, **properties):
        self.edges.append(Edge(EdgeKey(type, source, target, start), _known(properties)))

    def sentence(self, document, text):
        position = sum(edge.key.type == "HAS_SENTENCE" and edge.key.source == document for edge in self.edges)
        sentence = self.node("Sentence", f"{document.id}:{position}", text=text, position=position)
        self.edge(document, "HAS_SENTENCE", sentence)
        return sentence

    def changes(self):
        return Changes(nodes=self.nodes, edges=self.edges)


def _known(properties):
    return {name: value for name, value in properties.items() if value is not None}


PLACES = [
    ("CN", "中国", "China", "country", None),
    ("CN-410000", "河南省", "Henan", "province", "CN"),
    ("CN-410100", "郑州市", "Zhengzhou", "city", "CN-410000"),
    ("CN-510000", "四川省", "Sichuan", "province", "CN"),
    ("IT", "意大利", "Italy", "country", None),
]
METHODS = {"hec-ras": "HEC-RAS", "swmm": "SWMM", "swat": "SWAT", "lstm": "LSTM", "insar": "InSAR"}
# id, year, hazard, study area, event, methods used, methods quoted
PAPERS = [
    ("p1", 2022, "flood", "CN-410100", "zhengzhou", ["swmm"], ["swat"]),
    ("p2", 2022, "flood", "CN-410000", None, ["swmm", "swat"], ["swat"]),
    ("p3", 2019, "flood", "CN-510000", None, ["hec-ras", "swat"], []),
    ("p4", 2019, "flood", "IT", None, ["hec-ras", "lstm", "swat"], ["swmm"]),
    ("p5", 2010, "earthquake", "CN-510000", "wenchuan", ["insar"], []),
    ("p6", 2022, "flood", None, None, [], []),
    ("p7", None, "flood", None, None, ["lstm"], []),
]
# id, name, Chinese name, hazard, date, place, magnitude, dead, sentence behind the toll
EVENTS = [
    ("zhengzhou", "2021 Zhengzhou flood", "郑州市洪涝", "flood", "2021-07-20", "CN-410100", None, 25, "r2:0"),
    ("wenchuan", "2008 Wenchuan earthquake", "汶川县地震", "earthquake", "2008-05-12", "CN-510000", 8.0, 900, "r3:0"),
    ("emilia", "2012 Emilia earthquake", "意大利地震", "earthquake", "2012", "IT", 5.9, None, None),
]
REPORTS = [
    ("r1", "2021-07-21", "zhengzhou", 12),
    ("r2", "2021-07-22", "zhengzhou", 25),
    ("r3", "2008-05-13", "wenchuan", 900),
]


def small_graph():
    graph = Builder()
    for id in ("flood", "earthquake"):
        graph.node("Hazard", id, **HAZARDS[id]._asdict())
    for id, name, name_en, level, parent in PLACES:
        place = graph.node("Place", id, name=name, name_en=name_en, level=level)
        if parent:
            graph.edge(place, "PART_OF", NodeKey("Place", parent))
    for id, name in METHODS.items():
        aliases = ["Storm Water Management Model"] if id == "swmm" else []
        graph.node("Method", id, name=name, kind="data" if id == "insar" else "method", aliases=aliases)
    for id, name, name_zh, hazard, date, place, magnitude, dead, sentence in EVENTS:
        facts = {"date": date, "magnitude": magnitude, "dead": dead, "evidence": [sentence] if sentence else []}
        reports = sum(report[2] == id for report in REPORTS)
        facts |= {"places": [place], "paper_count": sum(paper[4] == id for paper in PAPERS)}
        facts["collections"] = {"zhengzhou": ["review"], "wenchuan": ["news"]}.get(id, [])
        event = graph.node("Event", id, name=name, name_zh=name_zh, hazard=hazard, report_count=reports, **facts)
        graph.edge(event, "ABOUT", NodeKey("Hazard", hazard), role="main")
        graph.edge(event, "LOCATED_IN", NodeKey("Place", place))
    for paper in PAPERS:
        _add_paper(graph, *paper)
    for id, date, event, dead in REPORTS:
        report = graph.node("Report", id, title=f"报道{id}", date=date, collections=["news"] if id == "r3" else [])
        sentence = graph.sentence(report, f"已致{dead}人死亡。")
        graph.edge(report, "REPORTS", NodeKey("Event", event), dead=dead, evidence=[sentence.id])
        action = graph.node("Action", f"{id}:a0", trigger="死亡", type="stateChange", participant=[f"{dead}人"])
        graph.edge(sentence, "DESCRIBES", action)
    return graph.changes()


def _add_paper(graph, id, year, hazard, area, event, used, quoted):
    counts = {"sentence_count": 10, "usage_count": len(used), "quotation_count": len(quoted)}
    level, collections = ("full", ["review"]) if quoted else ("abstract", [])
    paper = graph.node(
        "Paper",
        id,
        ref=f"00{id[1]}",
        title=f"Study {id}",
        year=year,
        text_level=level,
        collections=collections,
        uses=sorted(used),
        quotes=sorted(quoted),
        countries=[area[:2]] if area else [],
        **counts,
    )
    graph.edge(paper, "ABOUT", NodeKey("Hazard", hazard), role="main")
    for relation, methods in (("uses", used), ("quotes", quoted)):
        for method in methods:
            sentence = graph.sentence(paper, f"{id} {relation} {METHODS[method]}.")
            end = len(f"{id} {relation} {METHODS[method]}")
            graph.edge(
                sentence, "MENTIONS", NodeKey("Method", method), start=end - len(method), end=end, relation=relation
            )
            graph.edge(paper, relation.upper(), NodeKey("Method", method), count=1, evidence=[sentence.id])
    if area:
        graph.edge(
            paper, "STUDY_AREA", NodeKey("Place", area), evidence=[graph.sentence(paper, f"{id} is set in {area}.").id]
        )
    if event:
        graph.edge(
            paper, "STUDIES", NodeKey("Event", event), evidence=[graph.sentence(paper, f"{id} studies {event}.").id]
        )
