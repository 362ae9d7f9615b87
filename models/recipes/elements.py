"""The element tagger of the thesis: BERT + self-attention + CRF, with a jointly trained trigger type."""

from collections.abc import Sequence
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
from models.corpora.cec import TaggedSentence, read_tagged_reports
from models.corpora.rows import hold_out
from models.element_examples import element_example, elements_of
from models.element_scores import score_elements
from models.errors import TrainingError
from models.export import export_token_network
from models.networks.element_tagger import ElementTagger
from models.networks.pretrained import PretrainedEncoder
from models.recipes.job import Job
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
    corpus = read_corpus(job.data)
    torch.manual_seed(job.seed)
    encoder = PretrainedEncoder(job.encoder or ENCODER, layers=job.layers)
    characters = Characters(encoder.vocabulary)
    network = ElementTagger(encoder, encoder.width)
    gold = [element_example(sentence, characters) for sentence in corpus.training]
    related = [element_example(sentence, characters) for sentence in corpus.related]
    fit(
        network,
        [gold + related] + [gold] * ((job.epochs or 5) - 1),
        Schedule(pretrained_learning_rate=job.learning_rate or 7e-5, batch_tokens=448, seed=job.seed),
        checkpoint=job.checkpoints / "teacher",
        validate=lambda: validate(network, characters, corpus.validation),
    )
    export(network, characters, job.output)


def validate(network: ElementTagger, characters: Characters, sentences: Sequence[TaggedSentence]) -> dict[str, float]:
    decoder = SpanDecoder(SCHEME, np.array(network.chain.transitions.tolist()))
    outputs = predict(network, [{"ids": characters.encode(sentence.text)} for sentence in sentences])
    found = [
        group_actions(decoder.decode(scores["emissions"][: len(sentence.text) + 2]), scores)
        for sentence, scores in zip(sentences, outputs, strict=True)
    ]
    return score_elements([elements_of(sentence) for sentence in sentences], found)


def export(network: ElementTagger, characters: Characters, folder: Path) -> None:
    export_token_network(network, {"ids": characters.encode("某地发生火灾。")}, folder / NETWORK_FILE)
    settings = TaggerSettings(characters.vocabulary, network.chain.transitions.tolist())
    (folder / SETTINGS_FILE).write_bytes(msgspec.json.encode(settings))


def evaluate(model: Path | None, data: Sequence[Path]) -> dict[str, float]:
    sentences = [sentence for path in data for report in read_tagged_reports(path) for sentence in report.sentences]
    found = list(Tagger(model).tag(sentence.text for sentence in sentences))
    return score_elements([elements_of(sentence) for sentence in sentences], found)
