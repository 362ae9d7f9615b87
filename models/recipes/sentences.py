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
from models.scores import percent
from models.sentence_examples import inputs_of, labelled_examples, taught_examples, unlabelled_examples
from models.sentence_scores import Sentences, score_sentences
from models.shrinking import shrink
from models.training import Schedule, fit, predict

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

_STUDENT_LAYERS = 4
_STUDENT_NEURON_SHARE = 0.5
_UNLABELLED_SENTENCES = 14_000
_EMPTY_SHARE = 0.3
"""The share of sentences without a span that each epoch sees. The gate spares the encoder most of them anyway."""
_GATE_WIDTH = 64
_GATE_RECALL = 0.975


def train(job: Job) -> None:
    papers = read_papers(job.unlabelled)
    passages = [*read_passages(job.data), *join_labels(job.labels, papers)]
    torch.manual_seed(job.seed)
    rng = np.random.default_rng(job.seed)
    encoder = PretrainedEncoder(job.encoder or ENCODER)
    tokenizer: Tokenizer = encoder.tokenizer.backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    lexicon = Lexicon.load()
    gold, validation = (
        list(labelled_examples(part, tokenizer, lexicon))
        for part in hold_out(passages, lambda passage: passage.paper or passage.id)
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

    for network, file in ((gate, tagger.GATE_FILE), (student, tagger.NETWORK_FILE)):
        export_token_network(network, inputs_of(gold[0]), job.output / file)
    tokenizer.save(str(job.output / tagger.TOKENIZER_FILE), pretty=False)
    settings = tagger.SentenceSettings(student.chain.transitions.tolist(), _gate_threshold(gate, validation, gold))
    (job.output / tagger.SETTINGS_FILE).write_bytes(msgspec.json.encode(settings))


def evaluate(model: Path | None, data: Sequence[Path]) -> dict[str, float]:
    extractor = PaperExtractor(model=model)
    gold, found = [], []
    for passage in read_passages(data):
        sentences, _ = extractor.read_sentences([Section(passage.section, s.text) for s in passage.sentences])
        gold += [(s.label, [Span(span.start, span.end, span.role) for span in s.spans]) for s in passage.sentences]
        found += [(s.label, [Span(span.start, span.end, span.role) for span in s.spans]) for s in sentences]
    return score_sentences(gold, found)


def _mostly_with_spans(examples: Sequence[Example], rng: np.random.Generator) -> list[Example]:
    return [e for e in examples if e["tags"].any() or e["lexicon"].any() or rng.random() < _EMPTY_SHARE]


def _validate(network: SentenceNetwork, examples: Sequence[Example]) -> dict[str, float]:
    """Counts tags, where `evaluate` counts spans."""
    pairs = list(zip(examples, taught_examples(network, [inputs_of(example) for example in examples]), strict=True))
    labels: list[Sentences] = [
        [(tagger.LABELS[e["label"].argmax()] if e["label"].any() else "other", ()) for e in side]
        for side in zip(*pairs, strict=True)
    ] or [[], []]
    hits = sum(((gold["tags"] == found["tags"]) & (gold["tags"] > 0)).sum() for gold, found in pairs)
    tags = sum((example["tags"] > 0).sum() for pair in pairs for example in pair)
    return {"macro_f1": score_sentences(*labels)["macro_f1"], "tag_f1": percent(2 * int(hits), int(tags))}


def _gate_threshold(gate: Gate, validation: Sequence[Example], gold: Sequence[Example]) -> float:
    """Lets through all but a few of the sentences with spans; of those held out, if there are any."""
    examples = [e for e in validation if e["tags"].any()] or [e for e in gold if e["tags"].any()]
    peaks = [
        scores["inside"][: len(e["ids"])].max() for e, scores in zip(examples, predict(gate, examples), strict=True)
    ]
    return float(np.quantile(peaks, 1 - _GATE_RECALL))
