"""A tiny BERT and tiny corpora, so that every recipe can be trained in seconds and offline."""

import json
import random
import string
from itertools import product

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

PLACES = ["郑州市", "汶川县", "长沙", "朝阳区", "九寨沟县"]
HAPPENINGS = ["火灾", "地震", "车祸", "爆炸"]
METHODS = ["kriging", "SWAT", "random forest", "zorbing", "HEC-RAS"]
WORDS = "we used lee applied kriging swat random forest zorbing hec ras rain fell here in the basin"


@pytest.fixture(scope="session", autouse=True)
def _one_thread():
    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bert")
    characters = "".join([*PLACES, *HAPPENINGS, "日发生人受伤某地。,.()-_", string.digits, string.ascii_lowercase])
    pieces = [f"##{character}" for character in string.digits + string.ascii_lowercase]
    vocabulary = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, *WORDS.split(), *pieces])
    BertTokenizer(vocab={token: index for index, token in enumerate(vocabulary)}).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2, "num_hidden_layers": 2}
    bert = BertModel(BertConfig(vocab_size=len(vocabulary), **shape))
    # Embeddings stay frozen, so tokens must stand out from positions, as they do after pretraining.
    torch.nn.init.normal_(bert.get_input_embeddings().weight)
    bert.save_pretrained(folder)
    return str(folder)


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
    return path


def joined(pieces):
    """Text and spans from (text, span fields or None) pairs."""
    text, spans = "", []
    for piece, fields in pieces:
        if fields:
            spans.append({"start": len(text), "end": len(text) + len(piece), **fields})
        text += piece
    return {"text": text, "spans": spans}


@pytest.fixture(scope="session")
def tagged_reports(tmp_path_factory):
    rng = random.Random(0)

    def sentence():
        return joined(
            [
                (f"{rng.randint(1, 28)}日", {"role": "time", "event": "e1"}),
                (rng.choice(PLACES), {"role": "location", "event": "e1"}),
                ("发生", None),
                (rng.choice(HAPPENINGS), {"role": "trigger", "event": "e1", "type": "emergency"}),
                ("，", None),
                (f"{rng.randint(1, 99)}人", {"role": "participant", "event": "e2"}),
                ("受伤", {"role": "trigger", "event": "e2", "type": "stateChange"}),
                ("。", None),
            ]
        )

    rows = [{"id": f"r{n}", "sentences": [sentence() for _ in range(4)]} for n in range(60)]
    return write_rows(tmp_path_factory.mktemp("data") / "elements.jsonl", rows)


@pytest.fixture(scope="session")
def labelled_reports(tmp_path_factory):
    hazards = dict(zip(HAPPENINGS, ["fire", "earthquake", "traffic_accident", "explosion"], strict=True))
    rows = [
        {
            "id": f"{day}{place}{verb}{happening}",
            "text": f"{day}日{place}{verb}{happening}。",
            "labels": {"hazard": hazard, "occurred": bool(verb)},
        }
        for day, place, verb, (happening, hazard) in product(range(1, 5), PLACES, ("发生", ""), hazards.items())
    ]
    return write_rows(tmp_path_factory.mktemp("data") / "reports.jsonl", rows)


@pytest.fixture(scope="session")
def labelled_passages(tmp_path_factory):
    rng = random.Random(0)

    def sentence(opening, label):
        method = (rng.choice(METHODS), {"role": "method"})
        return {**joined([(opening, None), method, (rng.choice([" here.", " in the basin."]), None)]), "label": label}

    def passage():
        plain = {"text": "Rain fell in the basin.", "label": "other", "spans": []}
        return [sentence("We used ", "usage"), plain, sentence("Lee (2016) applied ", "quotation")]

    rows = [{"id": f"p{n}", "section": "Methods", "sentences": passage()} for n in range(250)]
    return write_rows(tmp_path_factory.mktemp("data") / "sentences.jsonl", rows)
