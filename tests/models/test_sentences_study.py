import json

import pytest
import torch
from transformers import AutoModel, AutoTokenizer, ErnieConfig, ErnieModel

from models.errors import TrainingError
from models.networks import pooling
from models.recipes import RECIPES
from models.recipes.job import Job
from models.runs import evaluate_model, train_model


@pytest.fixture(scope="module")
def tiny_ernie(tiny_bert, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ernie")
    AutoTokenizer.from_pretrained(tiny_bert).save_pretrained(folder)
    bert = AutoModel.from_pretrained(tiny_bert)
    sizes = ("vocab_size", "hidden_size", "intermediate_size", "num_attention_heads", "num_hidden_layers")
    ernie = ErnieModel(ErnieConfig(**{name: getattr(bert.config, name) for name in sizes}))
    ernie.load_state_dict(bert.state_dict())
    ernie.save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize("recipe", [name for name, recipe in RECIPES.items() if recipe.shipped == "sentences"])
def test_each_recipe_learns_and_loads_back(recipe, tiny_bert, tiny_ernie, labelled_passages, tmp_path):
    encoder = tiny_ernie if "ernie" in recipe else tiny_bert
    job = Job(recipe=recipe, data=(labelled_passages,), output=tmp_path, encoder=encoder, epochs=8, learning_rate=5e-3)
    train_model(job)
    assert evaluate_model(recipe, tmp_path, [labelled_passages])["macro_f1"] > 90


@pytest.mark.parametrize("recipe", ["sentences-svm", "sentences-bert"])
@pytest.mark.parametrize(
    ("label", "cause"), [("method", "rows.jsonl, line 1: Invalid enum value 'method'"), ("usage", "two classes")]
)
def test_bad_data_is_named_with_its_cause(recipe, label, cause, tmp_path):
    data = tmp_path / "rows.jsonl"
    data.write_text(json.dumps({"id": "a", "sentences": [{"text": "We ran it.", "label": label, "spans": []}]}))
    with pytest.raises(TrainingError, match=cause):
        train_model(Job(recipe=recipe, data=(data,), output=tmp_path))


def test_the_forward_lstm_is_read_at_the_last_real_token():
    last_states, states = pooling.LastStates(4), torch.rand(1, 5, 4)
    padded = last_states(states, torch.arange(5)[None] < 3)
    _, (expected, _) = last_states.lstm.lstm(states[:, :3])
    torch.testing.assert_close(padded.chunk(2, 1)[0], expected[0])
