"""What `kg train` can train. Importing this loads no torch."""

from typing import NamedTuple


class Recipe(NamedTuple):
    module: str
    """Holds `train(job)` and `evaluate(model, data)`."""
    summary: str
    options: frozenset[str]
    """The fields of a Job that it heeds, beside `data`, `output` and `seed`."""
    shipped: str | None = None
    """The recipe of the shipped model for the same task, if that is another."""


_NEURAL = frozenset({"epochs", "learning_rate"})
_PRETRAINED = _NEURAL | {"encoder", "layers"}
_STAND_OFF = frozenset({"unlabelled", "labels"})


def _sentences_tfidf(name: str) -> Recipe:
    return Recipe("models.recipes.sentences_tfidf", f"Sentence classes: TF-IDF and {name}", frozenset(), "sentences")


def _sentences_bert(name: str) -> Recipe:
    return Recipe("models.recipes.sentences_bert", f"Sentence classes: {name}", _PRETRAINED, "sentences")


def _hazards(name: str, options: frozenset[str]) -> Recipe:
    return Recipe("models.recipes.hazards_study", f"Hazards: {name}", options | _STAND_OFF | {"length"}, "hazards")


def _elements(name: str, options: frozenset[str]) -> Recipe:
    return Recipe("models.recipes.elements", f"Elements: {name}", options, "elements")


RECIPES = {
    "sentences": Recipe(
        "models.recipes.sentences", "Sentence classes, and method and data spans (shipped)", _PRETRAINED | _STAND_OFF
    ),
    "sentences-nb": _sentences_tfidf("naive Bayes"),
    "sentences-lr": _sentences_tfidf("logistic regression"),
    "sentences-svm": _sentences_tfidf("a support vector machine"),
    "sentences-rf": _sentences_tfidf("a random forest"),
    "sentences-bert": _sentences_bert("BERT"),
    "sentences-bert-cnn": _sentences_bert("BERT, with convolutions over each layer's first token"),
    "sentences-bert-rnn": _sentences_bert("BERT, with a BiLSTM over its last layer"),
    "sentences-ernie": _sentences_bert("ERNIE"),
    "hazards": Recipe("models.recipes.hazards", "Hazards, and whether something occurred (shipped)", _STAND_OFF),
    "hazards-textrcnn": _hazards("word2vec and TextRCNN", _NEURAL),
    "hazards-att-blstm": _hazards("word2vec and a BiLSTM with attention", _NEURAL),
    "hazards-dpcnn": _hazards("word2vec and a deep pyramid CNN", _NEURAL),
    "hazards-bert-adam": _hazards("BERT, with Adam and cross-entropy", _PRETRAINED),
    "hazards-bert-adabound": _hazards("BERT, with AdaBound and cross-entropy", _PRETRAINED),
    "hazards-bert": _hazards("BERT, with AdaBound and the CEWF loss", _PRETRAINED),
    "facts": Recipe("models.recipes.facts", "A report's day, place and tolls (shipped)", _STAND_OFF | {"epochs"}),
    "elements": Recipe(
        "models.recipes.elements_student",
        "Elements and their triggers, by a compact network that a teacher has taught (shipped)",
        frozenset({"unlabelled", "teacher", "encoder", "epochs"}),
    ),
    "elements-bilstm": _elements("word2vec + BiLSTM + CRF", _NEURAL | {"unlabelled"}),
    "elements-bert": _elements("BERT + CRF", _PRETRAINED),
    "elements-teacher": _elements(
        "BERT + self-attention + CRF, with trigger types", _PRETRAINED | {"parser", "granularity", "type_weight"}
    ),
}
