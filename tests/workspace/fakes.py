"""Stand-ins for the models and the store, quick enough for hundreds of runs, and records that they understand."""

import os
import re
import signal
import time
import uuid
from contextlib import nullcontext

from extractors.papers.results import Finding, Mention, Method, PaperExtraction, PaperSentence, StudiedEvent, Study
from extractors.reports.results import Count, Element, Occurrence, ReportExtraction, ReportSentence
from extractors.sections import TITLE
from kg.errors import StoreError
from kg.ingest.models import Extractors

PLACES = {"郑州": "CN-410100", "成都": "CN-510100", "河南": "CN-410000"}


def paper(text, **fields):
    return {"text": text, **fields}


def flood(place="郑州", day="2021-07-20", dead=12, *, more="", **fields):
    text = f"{day}，{place}发生洪水。洪水造成{dead}人死亡。{more}"
    return {"title": f"{place}洪水致{dead}人死亡", "date": day, "text": text, **fields}


class FakeExtractors(Extractors, frozen=True):
    """A word in capitals is a method, which `We` use and others are quoted for."""

    def load(self, kind):
        pass

    def extract(self, text):
        prose = " ".join(section.text for section in text.sections)
        if "raise an error" in prose:
            raise ValueError("as asked")
        if "kill the process" in prose:
            os.kill(os.getpid(), signal.SIGKILL)
        time.sleep(float(os.environ.get("FAKE_SECONDS", 0)))
        sentences = [(text.title, TITLE)] if text.title else []
        sentences += [(sentence.strip(), None) for sentence in re.findall(r"[^.。]+[.。]?", prose)]
        lexicon = self.models.lexicon.read_text().split() if self.models.lexicon else []
        return _paper(sentences, lexicon) if text.kind == "paper" else _report(sentences)


def _paper(plain, lexicon):
    sentences, methods, events = [], {}, []
    for position, (text, section) in enumerate(plain):
        label, relation = ("usage", "uses") if text.startswith("We") else ("quotation", "quotes")
        spans = []
        for found in re.finditer("|".join([r"[A-Z]{3}[\w-]*", *lexicon]), text):
            method = methods.setdefault(found[0].lower(), Method(found[0].lower(), found[0], "method"))
            spans.append(Mention(*found.span(), "method", method.id, relation))
        sentences.append(PaperSentence(text, section, label if spans else "other", 0.9, tuple(spans)))
        if day := re.search(r"Zhengzhou flood of ([\d-]+)", text):
            where = {"country": "CN", "place_ids": (PLACES["郑州"],)}
            events.append(StudiedEvent(hazard="flood", date=day[1], evidence=(position,), **where))
    study = Study(
        hazards=tuple(Finding("flood", event.evidence) for event in events[:1]),
        flood_types=tuple(Finding("urban_flood", event.evidence) for event in events[:1]),
        places=tuple(Finding(PLACES["郑州"], event.evidence) for event in events[:1]),
        events=tuple(events),
    )
    return PaperExtraction(sentences=tuple(sentences), methods=tuple(methods.values()), study=study)


def _report(plain):
    sentences, facts, counts = [], None, {}
    for position, (text, section) in enumerate(plain):
        spans = ()
        if found := re.search(r"([\d-]+)，(..)发生(洪水)", text):
            roles = enumerate(("time", "location", "trigger"), 1)
            spans = tuple(Element(*found.span(group), role, position) for group, role in roles)
            facts = {
                "date": found[1],
                "place_ids": (PLACES[found[2]],),
                "evidence": {"date": position, "place": position},
            }
        if found := re.search(r"造成(\d+)人死亡", text):
            counts["dead"] = Count(int(found[1]), "exact", position)
        sentences.append(ReportSentence(text, section, spans))
    return ReportExtraction(
        hazard="flood" if facts else None,
        hazard_evidence={"flood": 0} if facts else {},
        event=facts and Occurrence(country="CN", counts=counts, **facts),
        sentences=tuple(sentences),
    )


def use_fake_models(patch=setattr):
    patch(
        Extractors, "using", classmethod(lambda _, models, real=Extractors.using.__func__: real(FakeExtractors, models))
    )


def dask_setup(worker):
    use_fake_models()


class MemoryStore:
    """Folds `Changes` into dictionaries, and refuses an edge that a real store would silently drop."""

    def __init__(self):
        self.applied = []
        self.down = False
        self.clear()

    def connect(self):
        if self.down:
            raise StoreError("The store is down")
        return nullcontext(self)

    def clear(self):
        self.identity, self.nodes, self.edges = uuid.uuid4().hex, {}, {}

    def is_empty(self):
        return not self.nodes

    def apply(self, changes):
        self.applied.append(changes)
        for key in changes.dropped_edges:
            self.edges.pop(key, None)
        for key in changes.dropped_nodes:
            self.nodes.pop(key, None)
        if changes.dropped_nodes:
            self.edges = {
                key: edge for key, edge in self.edges.items() if {key.source, key.target} <= self.nodes.keys()
            }
        self.nodes.update((node.key, node) for node in changes.nodes)
        for edge in changes.edges:
            assert {edge.key.source, edge.key.target} <= self.nodes.keys(), edge
            self.edges[edge.key] = edge

    def dump(self):
        return [self.nodes[key] for key in sorted(self.nodes)], [self.edges[key] for key in sorted(self.edges)]


if __name__ == "__main__":
    from kg.cli import main
    from tests.workspace import fakes  # Under this name, worker processes can import it too.

    fakes.use_fake_models()
    main()
