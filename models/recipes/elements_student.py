"""The shipped element tagger: a compact network, taught by a BERT tagger on unlabelled news."""

import hashlib
import pickle
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import LogisticRegression
from torch import nn
from tqdm import tqdm

from extractors.chinese import fold
from extractors.reports.characters import Characters
from extractors.reports.tagger import NETWORK_FILE, Tagger
from extractors.runtime import WINDOW_TOKENS
from models.batches import Example
from models.corpora.cec import TaggedSentence
from models.corpora.news import read_news_sentences
from models.element_examples import element_example, element_targets, with_swapped_spans
from models.errors import TrainingError
from models.networks.compact import CompactEncoder, narrowed_embedding, principal_axes
from models.networks.element_student import ElementStudent
from models.networks.pretrained import PretrainedEncoder
from models.recipes.elements import ENCODER, evaluate, export, read_corpus, validate
from models.recipes.job import Job
from models.training import Schedule, fit

__all__ = ["evaluate", "train"]

_WIDTH = 256
_STATE_WIDTH = 96
"""How many principal components of the teacher's last states the student imitates."""
_NEWS_CHARACTERS = 900_000
_SHARE_LIKE_GOLD = 0.65
_SHORTEST_SENTENCE = 6
_SENTENCES_PER_FILE = 1000
_SENTENCES_FOR_AXES = 300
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
    news = [text for text in _choose_news(job.unlabelled, gold_texts, rng) if text not in held_out]
    texts = gold_texts + related_texts + news
    lessons = list(_lessons(job.teacher, texts, job.checkpoints))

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


def _choose_news(paths: Sequence[Path], gold: Sequence[str], rng: np.random.Generator) -> list[str]:
    """Mostly the sentences that read most like the gold ones; the rest at random, for the hazards that gold lacks."""
    texts = list(dict.fromkeys(text for item in read_news_sentences(paths) for text in item))
    texts = [text for text in texts if _SHORTEST_SENTENCE <= len(text) <= WINDOW_TOKENS]
    if not texts:
        raise TrainingError("the unlabelled files hold no sentences")
    grams = HashingVectorizer(analyzer="char", ngram_range=(1, 2), preprocessor=fold, n_features=2**18, binary=True)
    features = grams.transform([*gold, *texts])
    likeness = LogisticRegression(solver="liblinear", class_weight="balanced", random_state=0)
    likeness.fit(features, np.arange(features.shape[0]) < len(gold))
    order = np.argsort(-likeness.decision_function(features[len(gold) :]), kind="stable")
    lengths = np.array([len(text) for text in texts])
    rng.shuffle(order[np.searchsorted(lengths[order].cumsum(), _SHARE_LIKE_GOLD * _NEWS_CHARACTERS) :])
    return [texts[index] for index in order[lengths[order].cumsum() <= _NEWS_CHARACTERS]]


def _lessons(folder: Path, texts: Sequence[str], cache: Path) -> Iterator[Example]:
    """The teacher's tags, scores and states for each text, kept on disk as they come."""
    teacher = Tagger(folder, threads=torch.get_num_threads())
    states = np.concatenate([teacher.score(text)["states"] for text in texts[:_SENTENCES_FOR_AXES]])
    centre = states.mean(0)
    axes = principal_axes(torch.as_tensor(states), _STATE_WIDTH).numpy()
    # Half-way to whitening: the strongest components are the tags, which the student is taught anyway.
    axes = axes / ((states - centre) @ axes).std(0) ** 0.5
    axes /= ((states - centre) @ axes).std()

    def lesson(text: str) -> Example:
        scores = teacher.score(text)
        return {
            **element_targets(teacher.decode(scores), len(text) + 2),
            "emissions": scores["emissions"].astype(np.float16),
            "states": ((scores["states"] - centre) @ axes).astype(np.float16),
            "taught": np.array(True),
        }

    cache.mkdir(parents=True, exist_ok=True)
    digest = hashlib.sha256((folder / NETWORK_FILE).read_bytes())
    for start in tqdm(range(0, len(texts), _SENTENCES_PER_FILE), desc="teaching", unit="part"):
        part = texts[start : start + _SENTENCES_PER_FILE]
        digest.update("\n".join(part).encode())
        file = cache / f"lessons.{digest.hexdigest()[:16]}"
        if not file.exists():
            (cache / "lessons.partial").write_bytes(pickle.dumps([lesson(text) for text in part]))
            (cache / "lessons.partial").replace(file)
        yield from pickle.loads(file.read_bytes())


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
