"""Runs a recipe by its name, and records in the model's folder which recipe that was."""

import importlib
import shutil
import time
from collections.abc import Sequence
from pathlib import Path

import msgspec
from onnxruntime.capi.onnxruntime_pybind11_state import InvalidProtobuf, NoSuchFile

from models.errors import TrainingError
from models.recipes import RECIPES
from models.recipes.job import Job

_RECORD_FILE = "training.json"


class Record(msgspec.Struct):
    recipe: str
    seconds: float | None = None
    """From reading the data to the end of export. Unknown for a run that was resumed."""


def train_model(job: Job) -> None:
    module = importlib.import_module(RECIPES[job.recipe].module)
    resumed, began = job.checkpoints.exists(), time.monotonic()
    module.train(job)
    record = Record(job.recipe, None if resumed else round(time.monotonic() - began, 1))
    (job.output / _RECORD_FILE).write_bytes(msgspec.json.encode(record))
    shutil.rmtree(job.checkpoints, ignore_errors=True)


def evaluate_model(recipe: str, model: Path | None, data: Sequence[Path]) -> dict[str, float]:
    """`model` may come from any recipe for the same task as `recipe`. None is the shipped one."""
    made_by = read_record(recipe, model).recipe
    if _shipped(made_by) != _shipped(recipe):
        raise TrainingError(f"{model} was trained by {made_by}, for another task than {recipe}")
    try:
        figures: dict[str, float] = importlib.import_module(RECIPES[made_by].module).evaluate(model, data)
    except (FileNotFoundError, NoSuchFile, InvalidProtobuf) as error:
        raise TrainingError(f"{model} holds no whole model from {made_by}: {error}") from error
    return figures


def read_record(recipe: str, model: Path | None) -> Record:
    """A model without one is taken to have the format of the shipped model for `recipe`'s task."""
    if model is None or not (file := model / _RECORD_FILE).exists():
        return Record(_shipped(recipe))
    try:
        record = msgspec.json.decode(file.read_bytes(), type=Record)
    except msgspec.DecodeError as error:
        raise TrainingError(f"{file}: {error}") from error
    if record.recipe not in RECIPES:
        raise TrainingError(f"{file}: there is no recipe {record.recipe}")
    return record


def _shipped(recipe: str) -> str:
    return RECIPES[recipe].shipped or recipe
