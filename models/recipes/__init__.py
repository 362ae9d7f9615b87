"""What `kg train` can train. Importing this loads no torch."""

from typing import NamedTuple


class Recipe(NamedTuple):
    module: str
    """Holds `train(job)` and `evaluate(model, data)`."""
    summary: str
    options: frozenset[str]
    """The fields of a Job that it heeds, beside `data`, `output` and `seed`."""


RECIPES = {
    "sentences": Recipe(
        "models.recipes.sentences",
        "Papers: sentence classes, and method and data spans (shipped)",
        frozenset({"unlabelled", "labels", "encoder", "layers", "learning_rate", "epochs"}),
    ),
    "hazards": Recipe(
        "models.recipes.hazards",
        "Reports: the hazard, and whether something occurred (shipped)",
        frozenset({"unlabelled", "labels"}),
    ),
    "hazards-bert": Recipe(
        "models.recipes.hazards_bert",
        "Reports: the same by BERT, with the CEWF loss and AdaBound",
        frozenset({"unlabelled", "labels", "encoder", "layers", "epochs"}),
    ),
    "elements-teacher": Recipe(
        "models.recipes.elements",
        "Reports: triggers and their elements, by BERT + self-attention + CRF with trigger types",
        frozenset({"encoder", "layers", "parser", "granularity", "type_weight", "learning_rate", "epochs"}),
    ),
    "elements": Recipe(
        "models.recipes.elements_student",
        "Reports: the same by a compact network that a teacher has taught (shipped)",
        frozenset({"unlabelled", "teacher", "encoder", "epochs"}),
    ),
}
