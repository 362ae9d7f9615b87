"""Dependency segmentation, through the real LTP and spaCy on tiny models."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy
import torch
import typer
from ltp_core.models.utils import instantiate
from spacy.training import Example
from transformers import AutoTokenizer
from typer.testing import CliRunner

from extractors.reports.characters import Characters
from extractors.reports.parsers import Parser, ParserError, Word
from extractors.reports.tagger import Tagger
from kg.cli.train import train
from kg.errors import InputError, UsageError
from models.batches import collate
from models.corpora.cec import TaggedSentence, TaggedSpan
from models.element_examples import element_example
from models.networks.element_tagger import ElementTagger
from models.networks.segmented_tagger import SegmentedTagger
from models.recipes import elements
from models.recipes.job import Job
from models.segmenter import Segmenter

TEXT = "3日长沙发生爆炸，12人受伤。"
CHAIN = "长沙发生火灾"
"""The tiny spaCy pipeline learns that each of its characters depends on the next."""


def ltp_part(name, **arguments):
    return {"_ltp_target_": f"ltp_core.models.{name}", **arguments}


@pytest.fixture(scope="module")
def tiny_ltp(tiny_bert, tmp_path_factory):
    """Untrained, in the layout of LTP's published models."""
    folder = tmp_path_factory.mktemp("ltp")
    AutoTokenizer.from_pretrained(tiny_bert).save_pretrained(folder)
    backbone = json.loads(Path(tiny_bert, "config.json").read_text()) | {"num_hidden_layers": 1}
    sizes = {"input_size": backbone["hidden_size"], "num_labels": 2}
    model = ltp_part(
        "ltp_model.LTPModule",
        backbone=ltp_part("utils.load_transformers", config=backbone),
        processor={"cws": ltp_part("processor.TokenOnly"), "dep": ltp_part("processor.WordsWithHead")},
        heads={
            "cws": ltp_part("components.token.MLPTokenClassifier", **sizes),
            "dep": ltp_part("components.graph.BiaffineClassifier", **sizes, arc_hidden_size=8, rel_hidden_size=8),
        },
    )
    torch.manual_seed(0)
    torch.save(instantiate(model).state_dict(), folder / "pytorch_model.bin")
    config = {"nerual": True, "model": model, "vocabs": {"cws": ["B-W", "I-W"], "dep": ["HED", "ATT"]}}
    (folder / "config.json").write_text(json.dumps(config))
    return folder


@pytest.fixture(scope="module")
def tiny_spacy(tmp_path_factory):
    spacy.util.fix_random_seed(0)
    pipeline = spacy.blank("zh")
    pipeline.add_pipe("parser", config={"min_action_freq": 1, "model": {"tok2vec": {"width": 32, "depth": 1}}})
    tree = {"heads": [1, 2, 3, 4, 5, 5], "deps": [*["nn"] * 5, "ROOT"]}
    examples = [Example.from_dict(pipeline.make_doc(CHAIN), tree)]
    optimizer = pipeline.initialize(lambda: examples)
    for _ in range(25):
        pipeline.update(examples, sgd=optimizer)
    folder = tmp_path_factory.mktemp("spacy")
    pipeline.to_disk(folder)
    return folder


@pytest.fixture(scope="module", params=["ltp", "spacy"])
def parser(request):
    return Parser(f"{request.param}:{request.getfixturevalue(f'tiny_{request.param}')}")


@pytest.fixture(scope="module")
def characters(tiny_bert):
    ids = AutoTokenizer.from_pretrained(tiny_bert).get_vocab()
    return Characters(sorted(ids, key=ids.get))


@pytest.mark.parametrize(
    "text",
    [TEXT, " 長沙　發生 ＳＷＡＴ 火災😀\n", "火\ud800灾\0", "火", TEXT * 40, "火" * 520],
    ids=["plain", "blanks and other forms", "broken", "one character", "long", "long without a clause"],
)
def test_words_cover_the_text_in_order_and_form_trees(parser, text):
    words = parser.parse(text)
    covered = [offset for word in words for offset in range(word.start, word.end)]
    assert covered == sorted(set(covered))
    assert all(not text[offset].isalnum() for offset in set(range(len(text))) - set(covered))
    for word in words:
        for _ in words:
            word = word if word.head is None else words[word.head]
        assert word.head is None


@pytest.mark.parametrize("text", ["", " \n", "\u200b"])
def test_blank_text_has_nothing_to_separate(parser, text):
    assert len(parser.parse(text)) <= 1


def test_spacy_heads_are_indexes_of_words(tiny_spacy):
    expected = [Word(index, index + 1, head) for index, head in enumerate([1, 2, 3, 4, 5, None])]
    assert Parser(f"spacy:{tiny_spacy}").parse(CHAIN) == expected


def test_ltp_is_downloaded_by_name_and_prints_nothing(tiny_ltp, monkeypatch, capsys):
    monkeypatch.setattr("huggingface_hub.snapshot_download", {"LTP/small": str(tiny_ltp)}.get)
    parser = Parser("ltp:LTP/small")
    assert parser.name == "ltp:LTP/small"
    assert [word.head for word in parser.parse(TEXT)].count(None) == 1
    assert capsys.readouterr().out == ""


def test_a_parser_that_cannot_load_is_named_with_its_cause(tmp_path, monkeypatch):
    spacy.blank("zh").to_disk(tmp_path)
    causes = {
        "stanza:zh": "give ltp:MODEL or spacy:MODEL",
        "ltp": "give ltp:MODEL or spacy:MODEL",
        "spacy:zh_absent": "Can't find model 'zh_absent'",
        f"spacy:{tmp_path}": "does not parse dependencies",
        f"ltp:{tmp_path}": "no config.json",
    }
    for name, cause in causes.items():
        with pytest.raises(ParserError, match=cause):
            Parser(name)
    monkeypatch.setitem(sys.modules, "ltp", None)
    with pytest.raises(ParserError, match=r"needs ltp.*pip install '.\[ltp\]'"):
        Parser(f"ltp:{tmp_path}")


@pytest.mark.parametrize(("granularity", "counts"), [(None, {1, 2, 3}), ("medium", {2})])
def test_granularities_are_mixed_unless_one_is_fixed(tiny_spacy, characters, granularity, counts):
    segmenter = Segmenter(f"spacy:{tiny_spacy}", granularity, seed=0)
    drawn = [segmenter.for_training(CHAIN, characters) for _ in range(20)]
    assert {len(inputs["ids"]) - len(inputs["rows"]) for inputs in drawn} == counts


def test_separators_and_padding_add_nothing_to_the_loss(tiny_spacy, characters):
    class Contextless(torch.nn.Embedding):
        def forward(self, ids, _):
            return super().forward(ids)

    encoder = Contextless(len(characters.vocabulary), 8)
    plain, segmented = (kind(encoder, 8, attention=False).eval() for kind in (ElementTagger, SegmentedTagger))
    segmented.load_state_dict(plain.state_dict())
    segmenter = Segmenter(f"spacy:{tiny_spacy}", "fine", seed=0)
    sentences = [TaggedSentence(text, [TaggedSpan(4, 6, "trigger", "e1", "emergency")]) for text in (CHAIN, TEXT)]
    examples = [element_example(sentence, characters) for sentence in sentences]
    separated = [
        example | segmenter.for_training(sentence.text, characters)
        for example, sentence in zip(examples, sentences, strict=True)
    ]
    device = torch.device("cpu")
    torch.testing.assert_close(segmented.loss(collate(separated, device)), plain.loss(collate(examples, device)))


def test_a_segmented_teacher_trains_and_extracts(parser, tiny_bert, tmp_path, monkeypatch):
    gold = [(2, 4, "location"), (6, 8, "trigger"), (9, 12, "participant")]
    spans = [{"start": start, "end": end, "role": role, "event": "e1"} for start, end, role in gold]
    data = tmp_path / "elements.jsonl"
    data.write_text(
        "\n".join(json.dumps({"id": f"r{n}", "sentences": [{"text": TEXT, "spans": spans}]}) for n in range(100))
    )
    library, _, folder = parser.name.partition(":")
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir(Path(folder).parent)
        options = {"encoder": tiny_bert, "layers": 1, "epochs": 12, "learning_rate": 1e-2}
        train("elements-teacher", [data], tmp_path, parser=f"{library}:{Path(folder).name}", **options)

    tagger = Tagger(tmp_path)
    assert tagger.settings.parser == parser.name
    (found,) = tagger.tag([TEXT])
    assert [(element.start, element.end, element.role) for element in found] == gold
    for text in ("", TEXT, TEXT * 20):
        assert {len(rows) for rows in tagger.score(text).values()} == {len(text) + 2}

    separated = tagger.score(TEXT)["states"]
    monkeypatch.setattr("extractors.reports.tagger.chunk_boundaries", lambda *_: [])
    assert not np.allclose(separated, tagger.score(TEXT)["states"]), "the network sees the separators"


def test_the_type_weight_reaches_the_loss_and_has_its_own_checkpoint(tiny_bert, tagged_reports, tmp_path, monkeypatch):
    runs = {}
    monkeypatch.setattr(elements, "fit", lambda network, *_, checkpoint, **__: runs.update({checkpoint: network}))
    monkeypatch.setattr(elements, "export", lambda *_, **__: None)
    for weight in (None, 0, 1):
        elements.train(Job(data=(tagged_reports,), output=tmp_path, encoder=tiny_bert, epochs=1, type_weight=weight))
    assert [network.type_weight for network in runs.values()] == [0.2, 0, 1]


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ("elements-teacher --granularity fine", InputError, "needs --parser"),
        ("elements-teacher --parser stanza:zh", InputError, "no parser stanza:zh"),
        ("sentences --type-weight 0", UsageError, "takes no --type-weight"),
    ],
)
def test_wrong_options_are_refused(arguments, error, cause, tagged_reports, tmp_path):
    app = typer.Typer()
    app.command()(train)
    files = ["--data", str(tagged_reports), "--output", str(tmp_path)]
    with pytest.raises(error, match=cause):
        CliRunner().invoke(app, [*arguments.split(), *files], catch_exceptions=False)
