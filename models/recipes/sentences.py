"""The shipped paper model: a fine-tuned encoder, shrunk into a student of itself, behind a gate."""

import copy
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import msgspec
import numpy as np
import torch
from tokenizers import Tokenizer

from extractors.papers import tagger
from extractors.papers.extractor import PaperExtractor
from extractors.papers.lexicon import Lexicon
from extractors.papers.results import Label
from extractors.sections import Section
from extractors.spans import Span
from models.batches import Example
from models.corpora.rows import hold_out
from models.corpora.sentences import join_labels, read_papers, read_passages
from models.errors import TrainingError
from models.export import export_token_network
from models.networks.compact import narrowed_embedding
from models.networks.gate import Gate
from models.networks.pretrained import PretrainedEncoder
from models.networks.sentence_tagger import SentenceNetwork
from models.recipes.job import Job
from models.scores import Bootstrap, Figure
from models.sentence_examples import inputs_of, labelled_examples, taught_examples, unlabelled_examples
from models.sentence_scores import score_sentences
from models.shrinking import shrink
from models.training import Schedule, fit, predict

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

_STUDENT_LAYERS = 4
_STUDENT_NEURON_SHARE = 0.5
_UNLABELLED_SENTENCES = 14_000
_EMPTY_SHARE = 0.3
"""The share of sentences without a span that each epoch sees. The gate spares the encoder most of them anyway."""
_GATE_WIDTH = 64
_GATE_RECALL = 0.93
"""What the gate is least sure of, the encoder mostly gets wrong too, so a stricter gate costs no F1."""
_QUOTATION_BIAS = -0.5
"""The network calls too many sentences quotations. Chosen on the shipped model's validation split."""


def train(job: Job) -> None:
    papers = read_papers(job.unlabelled)
    own = read_passages(job.data)
    passages = [*own, *join_labels(job.labels, papers)]
    torch.manual_seed(job.seed)
    rng = np.random.default_rng(job.seed)
    encoder = PretrainedEncoder(job.encoder or ENCODER)
    tokenizer: Tokenizer = encoder.tokenizer.backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    lexicon = Lexicon.load()
    gold, validation = (
        list(labelled_examples(part, tokenizer, lexicon))
        for part in hold_out(passages, lambda passage: passage.document)
    )
    if not any(example["tags"].any() for example in gold):
        raise TrainingError(f"{job.data[0]}: no sentence with a span to train on")
    epochs = job.epochs or 3

    def teach(network: SentenceNetwork, examples: Sequence[Example], name: str, rate: float) -> None:
        fit(
            network,
            [_mostly_with_spans(examples, rng) for _ in range(epochs)],
            Schedule(pretrained_learning_rate=job.learning_rate or rate, batch_tokens=768, seed=job.seed),
            checkpoint=job.checkpoints / name,
            validate=lambda: _validate(network, validation),
        )

    teacher = SentenceNetwork(encoder)
    teach(teacher, gold, "teacher", 1.5e-4)

    sections = [section for sections in hold_out(papers.items(), lambda item: item[0])[0] for section in sections[1]]
    shuffled = (sections[index] for index in rng.permutation(len(sections)))
    unlabelled = list(islice(unlabelled_examples(shuffled, tokenizer, lexicon), _UNLABELLED_SENTENCES))
    taught = list(taught_examples(teacher, gold + unlabelled))

    gate = Gate(narrowed_embedding(encoder.bert.get_input_embeddings().weight, min(_GATE_WIDTH, encoder.width)))
    tagged = [{**inputs_of(example), "tags": example["tags"]} for example in taught]
    fit(gate, [tagged] * epochs, Schedule(3e-3, batch_tokens=2048, seed=job.seed), checkpoint=job.checkpoints / "gate")

    student = copy.deepcopy(teacher)
    shrink(
        student.encoder,
        layers=job.layers or _STUDENT_LAYERS,
        neuron_share=_STUDENT_NEURON_SHARE,
        exercise=lambda: predict(student, gold[:: len(gold) // 500 + 1]),
    )
    teach(student, taught, "student", 2e-4)
    _finish(student, list(labelled_examples(own, tokenizer, lexicon)), job)

    _export(gate, student, job.output, validation if any(e["tags"].any() for e in validation) else gold)


def _finish(student: SentenceNetwork, own: Sequence[Example], job: Job) -> None:
    """A last pass over `--data` alone, held-out part included: its conventions outrank the other labels'."""
    fit(
        student,
        [_mostly_with_spans(own, np.random.default_rng(job.seed))],
        Schedule(3e-4, pretrained_learning_rate=5e-5, batch_tokens=768, seed=job.seed),
        checkpoint=job.checkpoints / "finishing",
    )


def _export(gate: Gate, student: SentenceNetwork, folder: Path, validation: Sequence[Example]) -> None:
    with torch.no_grad():
        student.labels.bias[tagger.LABELS.index("quotation")] += _QUOTATION_BIAS
    for network, file in ((gate, tagger.GATE_FILE), (student, tagger.NETWORK_FILE)):
        export_token_network(network, inputs_of(validation[0]), folder / file)
    student.encoder.tokenizer.backend_tokenizer.save(str(folder / tagger.TOKENIZER_FILE), pretty=False)
    settings = tagger.SentenceSettings(student.chain.transitions.tolist(), _gate_threshold(gate, validation))
    (folder / tagger.SETTINGS_FILE).write_bytes(msgspec.json.encode(settings))


def evaluate(model: Path | None, data: Sequence[Path]) -> dict[str, Figure]:
    passages, extractor = read_passages(data), PaperExtractor(model=model)
    pieces = ([Section(passage.section, sentence.text) for sentence in passage.sentences] for passage in passages)
    found = [sentence for each in pieces for sentence in extractor.read_sentences(each)[0]]
    spans = [[Span(span.start, span.end, span.role) for span in sentence.spans] for sentence in found]
    return score_sentences(passages, [sentence.label for sentence in found], spans)


def _mostly_with_spans(examples: Sequence[Example], rng: np.random.Generator) -> list[Example]:
    return [e for e in examples if e["tags"].any() or e["lexicon"].any() or rng.random() < _EMPTY_SHARE]


def _validate(network: SentenceNetwork, examples: Sequence[Example]) -> dict[str, Figure]:
    """Counts tags, where `evaluate` counts spans."""
    sides = examples, list(taught_examples(network, list(map(inputs_of, examples))))
    labels = (set(enumerate(map(_label, side))) for side in sides)
    tags = ({(n, at, tag) for n, e in enumerate(side) for at, tag in enumerate(e["tags"]) if tag} for side in sides)
    sentences = Bootstrap(range(len(examples)))
    return {"macro_f1": sentences.mean_f1(*labels), "tag_f1": sentences.f1(*tags)}


def _label(example: Example) -> Label:
    return tagger.LABELS[example["label"].argmax()] if example["label"].any() else "other"


def _gate_threshold(gate: Gate, validation: Sequence[Example]) -> float:
    """Lets through all but a few of the sentences with spans."""
    examples = [e for e in validation if e["tags"].any()]
    peaks = [
        scores["inside"][: len(e["ids"])].max() for e, scores in zip(examples, predict(gate, examples), strict=True)
    ]
    return float(np.quantile(peaks, 1 - _GATE_RECALL))
