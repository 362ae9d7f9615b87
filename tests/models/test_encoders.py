import pytest
from transformers import AutoConfig, AutoModel, AutoTokenizer, BertTokenizer

from models.errors import TrainingError
from models.networks.pretrained import PretrainedEncoder
from models.recipes.job import Job
from models.runs import evaluate_model, train_model


def saved(kind, tokenizer, folder):
    sizes = {"hidden_size": 8, "num_attention_heads": 2, "num_hidden_layers": 3, "intermediate_size": 8}
    AutoModel.from_config(AutoConfig.for_model(kind, vocab_size=len(tokenizer), **sizes)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize("kind", ["distilbert", "roberta", "electra"])
def test_other_families_can_be_cut_trained_and_exported(kind, tiny_bert, labelled_passages, tmp_path):
    encoder = saved(kind, AutoTokenizer.from_pretrained(tiny_bert), tmp_path / kind)
    data = tmp_path / "few.jsonl"
    data.write_text("".join(labelled_passages.read_text().splitlines(True)[:5]))
    train_model(Job(recipe="sentences-bert-cnn", data=(data,), output=tmp_path, encoder=encoder, layers=2, epochs=1))
    assert evaluate_model("sentences", tmp_path, [data])["accuracy"] > 0


def test_markers_get_berts_names(tmp_path):
    markers = {"pad_token": "<pad>", "unk_token": "<unk>", "cls_token": "<s>", "sep_token": "</s>", "mask_token": "<m>"}
    tokenizer = BertTokenizer({token: index for index, token in enumerate([*markers.values(), "火"])}, **markers)
    vocabulary = PretrainedEncoder(saved("bert", tokenizer, tmp_path)).vocabulary
    assert vocabulary == ["<pad>", "[UNK]", "[CLS]", "[SEP]", "<m>", "火"]


def test_an_unfit_encoder_is_named_with_its_cause(tiny_bert, tmp_path):
    with pytest.raises(TrainingError, match="has only 2 layers"):
        PretrainedEncoder(tiny_bert, layers=3)
    with pytest.raises(TrainingError, match="cannot load the encoder"):
        PretrainedEncoder(str(tmp_path))
    with pytest.raises(TrainingError, match="not an encoder of BERT's kind"):
        PretrainedEncoder(saved("gpt2", AutoTokenizer.from_pretrained(tiny_bert), tmp_path))
