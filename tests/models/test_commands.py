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
    assert sorted(file.name for file in tmp_path.iterdir()) == ["tagger.json", "tagger.onnx", "training.json"]

    def micro_f1(*model):
        return json.loads(kg("evaluate", "elements", *data, *model, "--format", "json"))[0]["percent"]

    assert micro_f1("--model", tmp_path) < 90 < micro_f1()


@pytest.fixture(scope="module")
def classifiers(labelled_passages, tmp_path_factory):
    """Two models: one that was taught the two small classes the wrong way round, and a right one."""
    folder = tmp_path_factory.mktemp("classifiers")
    swapped = (
        labelled_passages.read_text().replace("usage", "?").replace("quotation", "usage").replace("?", "quotation")
    )
    (folder / "swapped.jsonl").write_text(swapped)
    kg("train", "sentences-nb", "--data", folder / "swapped.jsonl", "--output", folder / "wrong")
    kg("train", "sentences-svm", "--data", labelled_passages, "--output", folder / "right")
    (folder / "test.jsonl").write_text("".join(labelled_passages.read_text().splitlines(True)[:5]))
    return folder / "wrong", folder / "right", folder / "test.jsonl"


def test_several_models_make_a_table_that_ends_with_the_shipped_one(classifiers):
    wrong, right, data = classifiers
    call = ("evaluate", "sentences-nb", "--data", data, "--model", wrong, "--model", right, "--format", "json")
    first, second, _ = rows = json.loads(kg(*call))
    assert [row["model"] for row in rows] == [str(wrong), str(right), "(shipped)"]
    columns = [f"macro_f1{suffix}" for suffix in ("", "_low", "_high", "_gain", "_gain_low", "_gain_high")]
    assert [first[name] for name in columns] == [33.3, 33.3, 33.3, None, None, None]
    assert [second[name] for name in columns] == [100, 100, 100, 66.7, 66.7, 66.7]
    assert [row["span_f1"] is None for row in rows] == [True, True, False]
    assert [row["training_seconds"] is None for row in rows] == [False, False, True]

    rows = json.loads(kg(*call, "--figure", "usage", "--baseline", right))
    assert [row["usage_gain"] for row in rows[:2]] == [-100, None]
    assert "macro_f1_gain" not in rows[0]


def test_wrong_models_and_figures_are_named(classifiers, tmp_path):
    wrong, right, data = classifiers
    with pytest.raises(InputError, match="trained by sentences-svm, for another task than hazards"):
        kg("evaluate", "hazards", "--data", data, "--model", right)
    with pytest.raises(InputError, match="holds no whole model"):
        kg("evaluate", "sentences", "--data", data, "--model", tmp_path)
    with pytest.raises(InputError, match="no figure f2; there are macro_f1, "):
        kg("evaluate", "sentences", "--data", data, "--figure", "f2")
    with pytest.raises(UsageError, match="must be given as a --model"):
        kg("evaluate", "sentences", "--data", data, "--model", right, "--baseline", wrong)


def test_a_resumed_run_claims_no_training_time(labelled_passages, tmp_path):
    (tmp_path / ".kg-checkpoints").mkdir()
    kg("train", "sentences-nb", "--data", labelled_passages, "--output", tmp_path)
    assert json.loads((tmp_path / "training.json").read_text()) == {"recipe": "sentences-nb", "seconds": None}


def test_wrong_calls_and_bad_data_are_named(tagged_reports, tmp_path):
    paths = ("--data", tagged_reports, "--output", tmp_path)
    with pytest.raises(UsageError, match="no recipe methods; there are sentences"):
        kg("train", "methods", *paths)
    with pytest.raises(UsageError, match="hazards takes no --layers"):
        kg("train", "hazards", *paths, "--layers", 2)
    with pytest.raises(InputError, match="line 1: Invalid enum value 'time'"):
        kg("train", "sentences", *paths)
