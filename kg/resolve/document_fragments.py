"""A paper or a report as nodes and edges. Only sentences that are evidence for something become nodes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from extractors.papers.results import PaperSentence, Study
from extractors.places.gazetteer import country_of
from extractors.reports.results import Element, Occurrence, ReportExtraction, ReportSentence
from kg.graph.parts import NodeKey, Properties
from kg.resolve.fragments import Fragment, hazard_roles, sentence_id
from kg.resolve.paper_rules import CorrectedPaper
from kg.workspace.documents import StoredDocument

_ELEMENT_ROLES = ("time", "location", "participant", "object")


class _DocumentFragment(Fragment):
    def __init__(self, key: NodeKey, sentences: Sequence[PaperSentence | ReportSentence]) -> None:
        super().__init__()
        self._key = key
        self._sentences = sentences

    def sentence(self, position: int) -> NodeKey:
        key = NodeKey("Sentence", sentence_id(self._key.id, position))
        if key not in self.nodes:
            found = self._sentences[position]
            judged = {"label": found.label, "confidence": found.confidence} if isinstance(found, PaperSentence) else {}
            self.node(key.label, key.id, text=found.text, position=position, section=found.section, **judged)
            self.edge(self._key, "HAS_SENTENCE", key)
        return key

    def evidence(self, positions: Iterable[int]) -> list[str]:
        return [self.sentence(position).id for position in sorted(set(positions))]


def paper_fragment(stored: StoredDocument, corrected: CorrectedPaper, study: Study) -> Fragment:
    document, paper = stored.document, NodeKey("Paper", stored.id)
    fragment = _DocumentFragment(paper, corrected.sentences)
    labels = Counter(sentence.label for sentence in corrected.sentences)
    abstract = [part.text for part in document.sections if (part.heading or "").split(" > ")[0] == "Abstract"]
    as_given = ("ref", "title", "year", "doi", "url", "authors", "journal", "keywords", "type", "cited_by", "retracted")
    mentions = [mention for sentence in corrected.sentences for mention in sentence.spans]
    used, quoted = ({each.method for each in mentions if each.relation == name} for name in ("uses", "quotes"))
    fragment.node(
        paper.label,
        paper.id,
        **{name: getattr(document, name) for name in as_given},
        abstract="\n".join(abstract) or None,
        text_level=document.text_level,
        collections=stored.collections,
        sentence_count=len(corrected.sentences),
        usage_count=labels["usage"],
        quotation_count=labels["quotation"],
        # These repeat the edges: counting over a list is several times quicker than following them.
        uses=sorted(used),
        quotes=sorted(quoted),
        countries=sorted({country_of(found.id) for found in study.places}),
    )

    for method_id, wording in corrected.wordings:
        fragment.method(method_id, wording)
    related = defaultdict(list)
    for position, sentence in enumerate(corrected.sentences):
        for mention in sentence.spans:
            method = NodeKey("Method", mention.method)
            where = fragment.sentence(position)
            fragment.edge(where, "MENTIONS", method, start=mention.start, end=mention.end, relation=mention.relation)
            if mention.relation:
                related[mention.relation.upper(), method].append(position)
    for (relation, method), positions in related.items():
        fragment.edge(paper, relation, method, count=len(positions), evidence=fragment.evidence(positions))

    roles = hazard_roles((found.id for found in study.hazards), (), (found.id for found in study.flood_types))
    hazards = (*study.hazards, *study.flood_types)
    fragment.about(paper, roles, {found.id: fragment.evidence(found.evidence) for found in hazards})
    for found in study.places:
        fragment.edge(paper, "STUDY_AREA", fragment.place(found.id), evidence=fragment.evidence(found.evidence))
    for event in study.events:
        fragment.evidence(event.evidence)
    return fragment


def report_fragment(stored: StoredDocument, found: ReportExtraction) -> Fragment:
    document, report = stored.document, NodeKey("Report", stored.id)
    fragment = _DocumentFragment(report, found.sentences)
    fragment.node(
        report.label,
        report.id,
        **{name: getattr(document, name) for name in ("ref", "title", "date", "url", "outlet")},
        hazard=found.hazard,
        collections=stored.collections,
    )

    roles = hazard_roles(filter(None, [found.hazard]), found.secondary_hazards, found.flood_types)
    shown = {hazard: fragment.evidence([at]) for hazard, at in found.hazard_evidence.items() if hazard in roles}
    fragment.about(report, roles, shown)
    if found.event:
        fragment.evidence(occurrence_evidence(found.event))

    for position, sentence in enumerate(found.sentences):
        actions: dict[int | None, list[Element]] = defaultdict(list)
        for element in sentence.spans:
            actions[element.action].append(element)
        for number, elements in actions.items():
            if properties := _action(sentence.text, elements):
                action = NodeKey("Action", f"{report.id}:a{number}")
                fragment.nodes[action] = properties
                fragment.edge(fragment.sentence(position), "DESCRIBES", action)
    return fragment


def _action(text: str, elements: Iterable[Element]) -> Properties | None:
    """None for elements that have no trigger."""
    worded: dict[str, list[str]] = {role: [] for role in _ELEMENT_ROLES}
    trigger = None
    for element in elements:
        if element.role in worded:
            worded[element.role].append(text[element.start : element.end])
        elif element.role == "trigger":
            trigger = trigger or element
    if not trigger:
        return None
    return {"trigger": text[trigger.start : trigger.end], **({"type": trigger.type} if trigger.type else {}), **worded}


def occurrence_evidence(occurrence: Occurrence) -> set[int]:
    return {*occurrence.evidence.values(), *(count.sentence for count in occurrence.counts.values())}
