"""The shipped element tagger: a compact network that learns from a BERT tagger, then from tagged news."""

from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import nn

from extractors.reports.characters import Characters
from extractors.runtime import WINDOW_TOKENS
from models.batches import Example
from models.corpora.cec import TaggedSentence
from models.corpora.tagged_news import read_tagged_news
from models.element_examples import element_example, with_swapped_spans
from models.errors import TrainingError
from models.lessons import choose_news, lessons_from
from models.networks.compact import CompactEncoder, narrowed_embedding
from models.networks.element_student import ElementStudent
from models.networks.pretrained import PretrainedEncoder
from models.recipes.elements import ENCODER, evaluate, export, read_corpus, validate
from models.recipes.job import Job
from models.training import Schedule, fit

__all__ = ["evaluate", "train"]

_WIDTH = 256
_LABELLED_EPOCHS = 4
_FINISHING_EPOCHS = 3
_FINISHING_TEACHER_WEIGHT = 0.2
"""Where a sentence has tags of its own, they are likelier right than the teacher's."""
_SWAPPED_ONE_IN = 4
"""This share of the tagged news comes again in each finishing epoch, with spans swapped."""


def train(job: Job) -> None:
    """The student learns from the teacher, then from the tagged news if there is any, and last from both together."""
    if not job.teacher or not job.unlabelled:
        raise TrainingError(
            "this recipe needs --teacher, a model from `kg train elements-teacher`, and --unlabelled news"
        )
    corpus = read_corpus(job.data)
    rng = np.random.default_rng(job.seed)
    gold_texts = [sentence.text for sentence in corpus.training]
    held_out = {sentence.text for sentence in corpus.validation}
    tagged = [
        sentence
        for sentence in read_tagged_news(job.labels, job.unlabelled)
        if sentence.text not in held_out and len(sentence.text) <= WINDOW_TOKENS
    ]
    news = [text for text in choose_news(job.unlabelled, gold_texts, rng) if text not in held_out]
    texts = gold_texts + [sentence.text for sentence in corpus.related] + news
    lessons = dict(zip(texts, lessons_from(job.teacher, texts, job.checkpoints), strict=True))

    torch.manual_seed(job.seed)
    characters, embedding = _pruned_characters(PretrainedEncoder(job.encoder or ENCODER, layers=1), texts)
    network = ElementStudent(CompactEncoder(embedding), state_width=lessons[texts[0]]["states"].shape[1])

    def untaught(sentences: Iterable[TaggedSentence]) -> list[Example]:
        return [_untaught(sentence, characters, lessons[texts[0]]) for sentence in sentences]

    def taught(sentences: Sequence[TaggedSentence]) -> list[Example]:
        """With the teacher's scores and states, where it gave any."""
        pairs = zip(sentences, untaught(sentences), strict=True)
        return [own | lessons.get(each.text, {}) | element_example(each, characters) for each, own in pairs]

    def learn(stage: str, epochs: Sequence[Sequence[Example]], learning_rate: float, *, more_dropout: float) -> None:
        network.add_dropout(more_dropout)
        fit(
            network,
            epochs,
            Schedule(learning_rate=learning_rate, batch_tokens=1024, seed=job.seed),
            checkpoint=job.checkpoints / stage,
            validate=lambda: validate(network, characters, corpus.validation),
        )

    gold = taught(corpus.training)
    rest = [lessons[text] | {"ids": characters.encode(text)} for text in texts[len(gold) :]]
    epochs = [gold + rest + gold + untaught(with_swapped_spans(corpus.training, rng)) for _ in range(job.epochs or 5)]
    learn("student", epochs, 2.5e-3, more_dropout=0)
    if tagged:
        learn("tagged", [untaught(tagged + corpus.training)] * _LABELLED_EPOCHS, 1.5e-3, more_dropout=0.05)
    network.teacher_weight = _FINISHING_TEACHER_WEIGHT
    # Without tagged news, the teacher's tags keep floods and typhoons from being forgotten.
    both = gold + taught(corpus.related + tagged) + ([] if tagged else rest[::_SWAPPED_ONE_IN])
    swapped = (with_swapped_spans(corpus.training + tagged[n::_SWAPPED_ONE_IN], rng) for n in range(_FINISHING_EPOCHS))
    learn("finishing", [both + untaught(sentences) for sentences in swapped], 1.2e-3, more_dropout=0.08)
    export(network, characters, job.output)


def _pruned_characters(pretrained: PretrainedEncoder, texts: Sequence[str]) -> tuple[Characters, nn.Embedding]:
    """Only the characters that occur in `texts`, starting from their pretrained vectors."""
    everything = Characters(pretrained.vocabulary)
    # The last text stands for every character that the vocabulary lacks.
    kept = np.unique(np.concatenate([everything.encode(text) for text in (*texts, "\uffff")])).tolist()
    vectors = pretrained.bert.get_input_embeddings().weight[kept]
    embedding = narrowed_embedding(vectors, min(_WIDTH, vectors.shape[1]))
    return Characters([everything.vocabulary[index] for index in kept]), embedding


def _untaught(sentence: TaggedSentence, characters: Characters, like: Example) -> Example:
    length = len(sentence.text) + 2
    return {
        **element_example(sentence, characters),
        **{name: np.zeros((length, like[name].shape[1]), np.float16) for name in ("emissions", "states")},
        "taught": np.array(False),
    }
