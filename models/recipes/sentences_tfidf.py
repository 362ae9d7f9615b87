"""The classical classifiers of the study of method sentences, over TF-IDF of words."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import skops.io
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from models.corpora.sentences import read_passages, sentences_of, split_classified
from models.errors import TrainingError
from models.recipes.job import Job
from models.scores import Figure
from models.sentence_scores import score_sentences

# The study gives no settings. These had the best macro-F1 of four each on our validation split.
_ESTIMATORS: dict[str, Callable[[], Any]] = {
    "sentences-nb": partial(MultinomialNB, alpha=0.01),
    "sentences-lr": partial(LogisticRegression, class_weight="balanced", max_iter=1000),
    "sentences-svm": LinearSVC,
    "sentences-rf": partial(RandomForestClassifier, min_samples_leaf=2, class_weight="balanced"),
}
_MODEL_FILE = "classes.skops"


def train(job: Job) -> None:
    sentences = sentences_of(split_classified(job.data)[0])
    estimator = _ESTIMATORS[job.recipe]()
    if "random_state" in estimator.get_params():
        estimator.set_params(random_state=job.seed)
    model = make_pipeline(TfidfVectorizer(), estimator)
    try:
        model.fit([sentence.text for sentence in sentences], [sentence.label for sentence in sentences])
    except ValueError as error:
        raise TrainingError(f"{job.data[0]}: {error}") from error
    job.output.mkdir(parents=True, exist_ok=True)
    # Unlike a pickle, this format runs no code when it is loaded.
    skops.io.dump(model, job.output / _MODEL_FILE)


def evaluate(model: Path, data: Sequence[Path]) -> dict[str, Figure]:
    passages = read_passages(data)
    pipeline = skops.io.load(model / _MODEL_FILE, trusted=["sklearn.tree._tree.Tree"])
    return score_sentences(passages, pipeline.predict([sentence.text for sentence in sentences_of(passages)]).tolist())
