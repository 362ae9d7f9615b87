import json

import pytest

from extractors.papers.extractor import PaperExtractor
from extractors.sections import Section
from models.corpora.sentences import join_labels, read_papers
from models.errors import TrainingError
from models.recipes import sentences
from models.recipes.job import Job


def test_recipe_learns_and_loads_back(tiny_bert, labelled_passages, tmp_path):
    papers = tmp_path / "papers.jsonl"
    papers.write_text(
        json.dumps({"id": "a", "abstract": "Rain fell. We used SWAT here in the basin, and rain fell here."}), "utf-8"
    )
    job = Job(
        data=(labelled_passages,),
        unlabelled=(papers,),
        output=tmp_path,
        encoder=tiny_bert,
        epochs=6,
        learning_rate=5e-3,
    )
    sentences.train(job)

    figures = sentences.evaluate(tmp_path, [labelled_passages])
    assert figures["span_f1"] > 90
    assert figures["macro_f1"] > 80
    found = PaperExtractor(model=tmp_path).extract(None, [Section("Methods", "We used kriging here.")], None)
    assert [(span.method, span.relation) for span in found.sentences[0].spans] == [("kriging", "uses")]


def test_stand_off_labels_never_reach_test_papers(tmp_path):
    rows = [{"id": split, "split": split, "abstract": "Rain fell. We ran SWAT."} for split in ("train", "test")]
    labels = [[row["id"], 0, 11, 23, "usage", [[7, 11, "method"]]] for row in rows]
    for name, lines in (("papers", rows), ("labels", labels)):
        (tmp_path / name).write_text("\n".join(map(json.dumps, lines)), "utf-8")

    (passage,) = join_labels([tmp_path / "labels"], read_papers([tmp_path / "papers"]))
    assert (passage.paper, passage.sentences[0].text) == ("train", "We ran SWAT.")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'["a", 1, 0, 5, "other", []]', "no characters 0-5 in section 1"),
        (b'["a", 0, 0, 50, "other", []]', "no characters 0-50 in section 0"),
        (b'["a", 0, 0, 12, "usage", [[7, 20, "method"]]]', "span 7-20"),
        ('["洪水", 0, 0, 5, "other", []]'.encode("gbk"), "Invalid UTF-8"),
    ],
)
def test_a_bad_stand_off_label_is_named_by_line_and_cause(line, cause, tmp_path):
    (tmp_path / "labels").write_bytes('["a", 0, 0, 12, "other", []]\r\n'.encode("utf-8-sig") + line)
    with pytest.raises(TrainingError, match=f"labels, line 2: .*{cause}"):
        list(join_labels([tmp_path / "labels"], {"a": [Section("Methods", "We ran SWAT.")]}))
