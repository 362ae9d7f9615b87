"""What a teacher shows its student: chosen sentences of news, with its tags, scores and states for each."""

import hashlib
import pickle
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from extractors.chinese import fold
from extractors.reports.tagger import NETWORK_FILE, Tagger
from extractors.runtime import WINDOW_TOKENS
from models.batches import Example
from models.corpora.news import read_news_sentences
from models.element_examples import element_targets
from models.errors import TrainingError
from models.networks.compact import principal_axes

_STATE_WIDTH = 96
"""How many principal components of the teacher's last states the student imitates."""
_NEWS_CHARACTERS = 900_000
_SHARE_LIKE_GOLD = 0.65
_SHORTEST_SENTENCE = 6
_SENTENCES_PER_FILE = 1000
_SENTENCES_FOR_AXES = 300


def choose_news(paths: Sequence[Path], gold: Sequence[str], rng: np.random.Generator) -> list[str]:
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


def lessons_from(folder: Path, texts: Sequence[str], cache: Path) -> Iterator[Example]:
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
