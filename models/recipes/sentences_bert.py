"""The neural classifiers of the study of method sentences: BERT, BERT-CNN, BERT-RNN and ERNIE."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer

from extractors.papers.tagger import LABELS
from extractors.runtime import WINDOW_TOKENS, open_session
from models.batches import Example
from models.corpora.sentences import LabelledSentence, read_passages, sentences_of, split_classified
from models.export import export_token_network
from models.networks import pooling
from models.networks.classifier import TextClassifier
from models.networks.pretrained import FirstTokens, PretrainedEncoder
from models.recipes.job import Job
from models.scores import Figure
from models.sentence_scores import score_sentences
from models.training import Schedule, fit

_BERT = "google-bert/bert-base-uncased"
_DESIGNS = {
    "sentences-bert": (_BERT, PretrainedEncoder, pooling.FirstToken),
    "sentences-bert-cnn": (_BERT, FirstTokens, pooling.LayerConvolutions),
    "sentences-bert-rnn": (_BERT, PretrainedEncoder, pooling.LastStates),
    "sentences-ernie": ("nghuyong/ernie-2.0-base-en", PretrainedEncoder, pooling.FirstToken),
}
_BATCH_TOKENS = 1024
"""About the study's 32 sentences."""
_NETWORK_FILE = "classes.onnx"
_TOKENIZER_FILE = "classes-tokenizer.json"


def train(job: Job) -> None:
    training, validation = split_classified(job.data)
    torch.manual_seed(job.seed)
    name, encoder_type, pooling_type = _DESIGNS[job.recipe]
    encoder = encoder_type(job.encoder or name, layers=job.layers)
    tokenizer: Tokenizer = encoder.tokenizer.backend_tokenizer
    tokenizer.no_padding()
    tokenizer.enable_truncation(WINDOW_TOKENS + 2)
    network = TextClassifier(encoder, pooling_type(encoder.width), {"label": len(LABELS)})
    examples, held = ([_example(each, tokenizer) for each in sentences_of(part)] for part in (training, validation))
    fit(
        network,
        [examples] * (job.epochs or 20),
        Schedule(pretrained_learning_rate=job.learning_rate or 5e-5, batch_tokens=_BATCH_TOKENS, seed=job.seed),
        checkpoint=job.checkpoints / job.recipe,
        validate=lambda: network.accuracy(held),
    )
    export_token_network(network, {"ids": examples[0]["ids"]}, job.output / _NETWORK_FILE)
    tokenizer.save(str(job.output / _TOKENIZER_FILE), pretty=False)


def evaluate(model: Path, data: Sequence[Path]) -> dict[str, Figure]:
    passages = read_passages(data)
    session, tokenizer = open_session(model / _NETWORK_FILE), Tokenizer.from_file(str(model / _TOKENIZER_FILE))
    inputs = ({"ids": _example(sentence, tokenizer)["ids"][None]} for sentence in sentences_of(passages))
    return score_sentences(passages, [LABELS[session.run(None, each)[0].argmax()] for each in inputs])


def _example(sentence: LabelledSentence, tokenizer: Tokenizer) -> Example:
    ids = tokenizer.encode(sentence.text).ids
    return {"ids": np.array(ids, np.int64), "label": np.array(LABELS.index(sentence.label), np.int64)}
