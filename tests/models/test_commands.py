import importlib
import json

import pytest
from typer.testing import CliRunner

from kg.cli import build_app
from kg.errors import InputError, UsageError
from models.recipes import RECIPES


def kg(*arguments):
    return CliRunner().invoke(build_app(), [str(each) for each in arguments], catch_exceptions=False).stdout


@pytest.mark.parametrize("name", RECIPES)
def test_every_recipe_is_listed_and_can_train_and_evaluate(name):
    module = importlib.import_module(RECIPES[name].module)
    assert name in kg("train")
    assert callable(module.train)
    assert callable(module.evaluate)


def test_training_leaves_only_a_model_that_can_be_evaluated(tiny_bert, tagged_reports, tmp_path):
    data = ("--data", tagged_reports)
    kg("train", "elements-teacher", *data, "--encoder", tiny_bert, "--epochs", 1, "--output", tmp_path)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["tagger.json", "tagger.onnx"]

    def micro_f1(*model):
        return json.loads(kg("evaluate", "elements", *data, *model, "--format", "json"))[0]["percent"]

    assert micro_f1("--model", tmp_path) < 90 < micro_f1()


def test_wrong_calls_and_bad_data_are_named(tagged_reports, tmp_path):
    paths = ("--data", tagged_reports, "--output", tmp_path)
    with pytest.raises(UsageError, match="no recipe methods; there are sentences"):
        kg("train", "methods", *paths)
    with pytest.raises(UsageError, match="hazards takes no --layers"):
        kg("train", "hazards", *paths, "--layers", 2)
    with pytest.raises(InputError, match="line 1: Invalid enum value 'time'"):
        kg("train", "sentences", *paths)
