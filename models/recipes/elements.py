"""The element tagger of the thesis: BERT + self-attention + CRF, with a jointly trained trigger type.

With a parser, its input is segmented into dependency chunks as well. Its baselines are trained here too.
"""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import msgspec
import numpy as np
import torch

from extractors.decoding import SpanDecoder
from extractors.reports.actions import group_actions
from extractors.reports.characters import Characters
from extractors.reports.elements import SCHEME
from extractors.reports.tagger import NETWORK_FILE, SETTINGS_FILE, Tagger, TaggerSettings
from extractors.runtime import WINDOW_TOKENS
from models.batches import Example
from models.character_vectors import learn_vectors
from models.corpora.cec import TaggedSentence, read_tagged_reports
from models.corpora.news import read_news_sentences
from models.corpora.rows import hold_out
from models.element_examples import element_example, elements_of
from models.element_scores import score_elements
from models.errors import TrainingError
from models.export import export_token_network
from models.networks.bilstm import RecurrentEncoder
from models.networks.element_tagger import TYPE_WEIGHT, ElementTagger
from models.networks.pretrained import PretrainedEncoder
from models.networks.segmented_tagger import SegmentedTagger
from models.recipes.job import Job
from models.scores import Figure
from models.segmenter import Segmenter
from models.training import Schedule, fit, predict

ENCODER = "google-bert/bert-base-chinese"


class Corpus(msgspec.Struct):
    """The first data file is what the model is for. Any others are only related, and tagged a little differently."""

    training: list[TaggedSentence]
    validation: list[TaggedSentence]
    related: list[TaggedSentence]


def read_corpus(data: Sequence[Path]) -> Corpus:
    training, validation = hold_out(read_tagged_reports(data[0]), lambda report: report.id)
    related = [report for path in data[1:] for report in read_tagged_reports(path)]
    corpus = Corpus(
        *(
            [sentence for report in reports for sentence in report.sentences if len(sentence.text) <= WINDOW_TOKENS]
            for reports in (training, validation, related)
        )
    )
    if not any(sentence.spans for sentence in corpus.training):
        raise TrainingError(f"{data[0]}: no tagged sentences to train on")
    return corpus


def train(job: Job) -> None:
    if job.granularity and not job.parser:
        raise TrainingError("--granularity needs --parser, whose trees it cuts")
    corpus = read_corpus(job.data)
    segmenter = Segmenter(job.parser, job.granularity, seed=job.seed) if job.parser else None
    torch.manual_seed(job.seed)
    network, characters, schedule = _prepare(job, corpus)

    def example(sentence: TaggedSentence) -> Example:
        plain = element_example(sentence, characters)
        return plain | segmenter.for_training(sentence.text, characters) if segmenter else plain

    epochs = [corpus.training + corpus.related] + [corpus.training] * ((job.epochs or 5) - 1)
    fit(
        network,
        [[example(sentence) for sentence in sentences] for sentences in epochs],
        schedule,
        # A checkpoint's fingerprint does not cover the loss.
        checkpoint=job.checkpoints / f"type-weight-{network.type_weight}" / "tagger",
        validate=lambda: validate(network, characters, corpus.validation, segmenter=segmenter),
    )
    export(network, characters, job.output, segmenter=segmenter)


def _prepare(job: Job, corpus: Corpus) -> tuple[ElementTagger, Characters, Schedule]:
    schedule = partial(Schedule, batch_tokens=448, seed=job.seed)
    if job.recipe == "elements-bilstm":
        tagged = (sentence.text for sentence in corpus.training + corpus.related)
        vectors, characters = learn_vectors(job, chain(tagged, *read_news_sentences(job.unlabelled)))
        lstm = RecurrentEncoder(vectors)
        network = ElementTagger(lstm, lstm.width, attention=False, type_weight=0)
        return network, characters, schedule(learning_rate=job.learning_rate or 1e-2)
    bert = PretrainedEncoder(job.encoder or ENCODER, layers=job.layers)
    if job.recipe == "elements-bert":
        network = ElementTagger(bert, bert.width, attention=False, type_weight=0)
    else:
        type_weight = TYPE_WEIGHT if job.type_weight is None else job.type_weight
        network = (SegmentedTagger if job.parser else ElementTagger)(bert, bert.width, type_weight=type_weight)
    return network, Characters(bert.vocabulary), schedule(pretrained_learning_rate=job.learning_rate or 7e-5)


def validate(
    network: ElementTagger,
    characters: Characters,
    sentences: Sequence[TaggedSentence],
    *,
    segmenter: Segmenter | None = None,
) -> dict[str, Figure]:
    decoder = SpanDecoder(SCHEME, np.array(network.chain.transitions.tolist()))
    inputs = [
        segmenter.for_tagging(sentence.text, characters) if segmenter else {"ids": characters.encode(sentence.text)}
        for sentence in sentences
    ]
    found = []
    for example, padded in zip(inputs, predict(network, inputs), strict=True):
        rows = example["rows"] if segmenter else slice(len(example["ids"]))
        scores = {name: values[rows] for name, values in padded.items()}
        found.append(group_actions(decoder.decode(scores["emissions"]), scores))
    return score_elements([elements_of(sentence) for sentence in sentences], found)


def export(network: ElementTagger, characters: Characters, folder: Path, *, segmenter: Segmenter | None = None) -> None:
    export_token_network(network, {"ids": characters.encode("某地发生火灾。")}, folder / NETWORK_FILE)
    settings = TaggerSettings(characters.vocabulary, network.chain.transitions.tolist())
    if segmenter:
        settings.parser, settings.granularity = segmenter.parser.name, segmenter.granularity
    (folder / SETTINGS_FILE).write_bytes(msgspec.json.encode(settings))


def evaluate(model: Path | None, data: Sequence[Path]) -> dict[str, Figure]:
    reports = [report for path in data for report in read_tagged_reports(path)]
    sentences = [sentence for report in reports for sentence in report.sentences]
    found = list(Tagger(model).tag(sentence.text for sentence in sentences))
    gold = [elements_of(sentence) for sentence in sentences]
    return score_elements(gold, found, [report.id for report in reports for _ in report.sentences])
