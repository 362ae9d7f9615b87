import json

import pytest

from models.corpora.reports import read_labelled_reports, read_stand_off
from models.errors import TrainingError
from models.recipes import hazards
from models.recipes.job import Job

KINDS = [
    ("仓库起火", "大火烧毁了货物。", "fire", True),
    ("举行灭火演练", "演练模拟仓库起火。", "fire", False),
    ("遭遇洪水", "洪水淹没了农田。", "flood", True),
    ("新书店开业", "读者排队买书。", None, False),
]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def reports(path, towns):
    rows = [
        {
            "id": town + title,
            "title": f"{town}镇{title}",
            "text": text,
            "labels": {"hazard": hazard, "occurred": occurred},
        }
        for town in towns
        for title, text, hazard, occurred in KINDS
    ]
    return write_rows(path, rows)


@pytest.fixture
def data(tmp_path):
    return reports(tmp_path / "train.jsonl", "甲乙丙丁戊己庚辛子丑寅卯辰巳午未")


@pytest.fixture
def unseen(tmp_path):
    return reports(tmp_path / "unseen.jsonl", "东西南北")


PERFECT = {"hazard_accuracy": 100, "hazard_macro_f1": 100, "occurred_accuracy": 100, "false_events": 0}


def test_the_linear_recipe_learns_and_is_repeatable(tmp_path, data, unseen):
    for name in "ab":
        hazards.train(Job(data=(data,), output=tmp_path / name))
    assert PERFECT.items() <= hazards.evaluate(tmp_path / "a", [unseen]).items()
    assert (tmp_path / "a/classifier.onnx").read_bytes() == (tmp_path / "b/classifier.onnx").read_bytes()


@pytest.mark.parametrize("kinds", [("fire", "flood"), ("flood", None)])
def test_two_classes_are_enough(tmp_path, data, unseen, kinds):
    for path in (data, unseen):
        rows = map(json.loads, path.read_text().splitlines())
        write_rows(path, [row for row in rows if row["labels"]["hazard"] in kinds])
    hazards.train(Job(data=(data,), output=tmp_path))
    assert PERFECT.items() <= hazards.evaluate(tmp_path, [unseen]).items()


def test_stand_off_labels_are_learnt(tmp_path, data):
    rows = [{"id": str(number), "text": f"{number}号堤段渗水，连夜加固。"} for number in range(12)]
    table = tmp_path / "labels.csv"
    table.write_text("id,hazard,occurred\n" + "".join(f"{number},flood,true\n" for number in range(10)))
    unlabelled = write_rows(tmp_path / "news.jsonl", rows)
    hazards.train(Job(data=(data,), unlabelled=(unlabelled,), labels=(table,), output=tmp_path))
    rest = [row | {"labels": {"hazard": "flood", "occurred": True}} for row in rows[10:]]
    assert PERFECT.items() <= hazards.evaluate(tmp_path, [write_rows(tmp_path / "rest.jsonl", rest)]).items()


def test_stand_off_labels_reach_a_folder_of_corpus_xml(tmp_path):
    (tmp_path / "spill.xml").write_text("<Body><Sentence>河水受到<Denoter>污染</Denoter>。</Sentence></Body>")
    (tmp_path / "blank.xml").write_text("<Body/>")
    (tmp_path / "labels.csv").write_text("id,hazard,occurred\nspill,pollution,true\n")
    (report,), rest = read_stand_off([tmp_path], [tmp_path / "labels.csv"])
    assert (report.text, report.labels.hazard, rest) == ("河水受到污染。", "pollution", [])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"text": "起火", "labels": {"hazard": "blaze", "occurred": True}}, "unknown hazard 'blaze'"),
        ({"text": "起火", "labels": {"hazard": None, "occurred": True}}, "without a hazard"),
        ({"text": " ", "labels": {"hazard": "fire", "occurred": True}}, "neither title nor text"),
        ({"text": "起火"}, "labels"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(tmp_path, row, cause):
    with pytest.raises(TrainingError, match=f"line 1: .*{cause}"):
        read_labelled_reports([write_rows(tmp_path / "rows.jsonl", [{"id": "a"} | row])])


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("id,class\n", "line 1: expected the columns"),
        ("id,hazard,occurred\na,fire,perhaps\n", "line 2: .*occurred"),
        ("id,hazard,occurred\nelsewhere,fire,true\n", "none of its ids"),
    ],
)
def test_a_bad_table_is_named_with_its_cause(tmp_path, data, table, cause):
    (tmp_path / "labels.csv").write_text(table)
    with pytest.raises(TrainingError, match=cause):
        read_stand_off([data], [tmp_path / "labels.csv"])


def test_one_class_is_too_few(tmp_path):
    row = {"id": "a", "text": "起火", "labels": {"hazard": "fire", "occurred": True}}
    with pytest.raises(TrainingError, match="two classes"):
        hazards.train(Job(data=(write_rows(tmp_path / "rows.jsonl", [row]),), output=tmp_path))
