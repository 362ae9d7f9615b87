"""The shipped element tagger: a compact network, taught by a BERT tagger on unlabelled news."""

from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import nn

from extractors.reports.characters import Characters
from models.batches import Example
from models.corpora.cec import TaggedSentence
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
_FINISHING_DROPOUT = 0.18
_REMINDER_ONE_IN = 25
"""This share of the news stays in each finishing epoch, so that floods and typhoons are not forgotten."""


def train(job: Job) -> None:
    if not job.teacher or not job.unlabelled:
        raise TrainingError(
            "this recipe needs --teacher, a model from `kg train elements-teacher`, and --unlabelled news"
        )
    corpus = read_corpus(job.data)
    rng = np.random.default_rng(job.seed)
    gold_texts = [sentence.text for sentence in corpus.training]
    related_texts = [sentence.text for sentence in corpus.related]
    held_out = {sentence.text for sentence in corpus.validation}
    news = [text for text in choose_news(job.unlabelled, gold_texts, rng) if text not in held_out]
    texts = gold_texts + related_texts + news
    lessons = list(lessons_from(job.teacher, texts, job.checkpoints))

    torch.manual_seed(job.seed)
    characters, embedding = _pruned_characters(PretrainedEncoder(job.encoder or ENCODER, layers=1), texts)
    network = ElementStudent(CompactEncoder(embedding), state_width=lessons[0]["states"].shape[1])
    taught = [{**lesson, "ids": characters.encode(text)} for text, lesson in zip(texts, lessons, strict=True)]
    for example, sentence in zip(taught, corpus.training, strict=False):
        example.update(element_example(sentence, characters))
    gold = taught[: len(gold_texts)]

    def untaught(sentences: Iterable[TaggedSentence]) -> list[Example]:
        return [_untaught(sentence, characters, gold[0]) for sentence in sentences]

    fit(
        network,
        [taught + gold + untaught(with_swapped_spans(corpus.training, rng)) for _ in range(job.epochs or 5)],
        Schedule(learning_rate=2.5e-3, batch_tokens=1024, seed=job.seed),
        checkpoint=job.checkpoints / "student",
        validate=lambda: validate(network, characters, corpus.validation),
    )

    # The student has now matched its teacher. It gains a little more from all the gold, the held-out part too.
    for module in network.modules():
        if isinstance(module, nn.Dropout | nn.Dropout1d):
            module.p += _FINISHING_DROPOUT
    everything = corpus.training + corpus.validation
    extras = (corpus.related, *(with_swapped_spans(everything, rng) for _ in range(2)), ())
    reminders = taught[len(texts) - len(news) :]
    fit(
        network,
        [untaught([*everything, *extra]) + reminders[n::_REMINDER_ONE_IN] for n, extra in enumerate(extras)],
        Schedule(learning_rate=1e-3, batch_tokens=1024, seed=job.seed),
        checkpoint=job.checkpoints / "finishing",
    )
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
