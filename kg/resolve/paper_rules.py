"""Corrections to papers and methods, as rules on the documents that the workspace holds now."""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from extractors.papers.results import Mention, Method, PaperExtraction, PaperSentence
from kg.resolve.anchors import anchored_corrections, anchored_documents
from kg.resolve.corrections import (
    ExcludePaper,
    MentionCorrection,
    MergeMethods,
    RejectMethod,
    RenameMethod,
    SetRelation,
    SplitMethod,
)
from kg.workspace.database import Database


class Step(Struct, frozen=True):
    number: int
    correction: MentionCorrection
    papers: frozenset[str] | None
    """None for every paper."""


class PaperRules(Struct, frozen=True):
    excluded: set[str] = set()
    names: dict[str, str] = {}
    steps: dict[str, list[Step]] = {}
    """By the method they start from. A mention passes through them in the order they were made."""


class CorrectedPaper(NamedTuple):
    sentences: tuple[PaperSentence, ...]
    wordings: set[tuple[str, Method]]
    """Each remaining method's id, with what the paper calls it."""
    passed: set[str]
    """Every id that a mention has had on the way: a rule on one of them may change this paper."""


def normal_name(name: str) -> str:
    return re.sub(r"[^\w+]+", "-", unicodedata.normalize("NFKC", name).casefold()).strip("-")


def current_paper_rules(db: Database) -> PaperRules:
    """Those by which the graph was last worked out."""
    return db.recall("paper rules", PaperRules())


def compile_paper_rules(db: Database) -> PaperRules:
    excluded, names, steps = set[str](), {}, defaultdict(list)
    for number, correction, subjects in anchored_corrections(db):
        papers = anchored_documents(db, (anchor for anchors in subjects.values() for anchor in anchors))
        if isinstance(correction, ExcludePaper):
            excluded.update(papers)
        elif isinstance(correction, RenameMethod):
            names[correction.method] = correction.name.strip()
        elif isinstance(correction, MentionCorrection):
            steps[correction.method].append(Step(number, correction, frozenset(papers) if subjects else None))
    return PaperRules(excluded, names, dict(steps))


def correct_paper(paper: str, extraction: PaperExtraction, rules: PaperRules) -> CorrectedPaper:
    methods = {method.id: method for method in extraction.methods}
    wordings: set[tuple[str, Method]] = set()
    passed: set[str] = set()

    def correct(mention: Mention, text: str) -> Mention | None:
        wording, last = methods[mention.method], 0
        passed.add(mention.method)
        while step := next((step for step in rules.steps.get(mention.method, ()) if step.number > last), None):
            last = step.number
            if step.papers is not None and paper not in step.papers:
                continue
            match step.correction:
                case RejectMethod():
                    return None
                case MergeMethods(into=into):
                    mention = replace(mention, method=into)
                case SetRelation(relation=relation) if mention.relation:
                    mention = replace(mention, relation=relation)
                case SplitMethod(name=name, spellings=spellings, into=into):
                    if not spellings or normal_name(text[mention.start : mention.end]) in map(normal_name, spellings):
                        wording = Method(into, name.strip(), wording.kind)
                        mention = replace(mention, method=wording.id)
            passed.add(mention.method)
        wordings.add((mention.method, wording))
        return mention

    sentences = tuple(
        _with_mentions(sentence, [correct(mention, sentence.text) for mention in sentence.spans])
        if sentence.spans
        else sentence
        for sentence in extraction.sentences
    )
    return CorrectedPaper(sentences, wordings, passed)


def _with_mentions(sentence: PaperSentence, corrected: list[Mention | None]) -> PaperSentence:
    """A sentence in which a relation was turned takes the label that its mentions now call for."""
    mentions = tuple(filter(None, corrected))
    if all(new is None or new.relation == old.relation for old, new in zip(sentence.spans, corrected, strict=True)):
        return replace(sentence, spans=mentions)
    used = any(mention.relation == "uses" for mention in mentions)
    return replace(sentence, spans=mentions, label="usage" if used else "quotation", confidence=1.0)
