import json

import pytest

from extractors.reports.tagger import Tagger
from models.errors import TrainingError
from models.recipes import elements, elements_student
from models.recipes.job import Job


@pytest.fixture(scope="module")
def teacher(tiny_bert, tagged_reports, tmp_path_factory):
    output = tmp_path_factory.mktemp("teacher")
    elements.train(Job(data=(tagged_reports,), output=output, encoder=tiny_bert, epochs=14, learning_rate=5e-3))
    return output


def test_teacher_learns_and_loads_back(teacher, tagged_reports):
    figures = elements.evaluate(teacher, [tagged_reports])
    assert figures["micro_f1"] > 80
    assert figures["type_accuracy"] > 80


def test_student_learns_from_its_teacher(teacher, tiny_bert, tagged_reports, tmp_path):
    news = tmp_path / "news.jsonl"
    news.write_text(json.dumps({"text": "9日长沙发生地震，3人受伤。7日汶川县发生火灾。"}), "utf-8")
    job = Job(data=(tagged_reports,), unlabelled=(news,), teacher=teacher, encoder=tiny_bert, output=tmp_path, epochs=4)
    elements_student.train(job)

    text = "3日长沙发生爆炸，12人受伤。"
    (found,) = Tagger(tmp_path).tag([text])
    assert [(text[e.start : e.end], e.role, e.action, e.type) for e in found] == [
        ("3日", "time", 0, None),
        ("长沙", "location", 0, None),
        ("爆炸", "trigger", 0, "emergency"),
        ("12人", "participant", 1, None),
        ("受伤", "trigger", 1, "stateChange"),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": "a"', "truncated"),
        ('{"id": "a"}', "missing required field `sentences`"),
        ('{"id": "a", "sentences": [{"text": "火", "spans": [{"start": 0, "end": 1, "role": "cause"}]}]}', "'cause'"),
        ('{"id": "a", "sentences": [{"text": "火", "spans": [{"start": 0, "end": 2, "role": "time"}]}]}', "span 0-2"),
    ],
)
def test_bad_data_is_named_by_line_and_cause(line, cause, tmp_path):
    data = tmp_path / "bad.jsonl"
    data.write_text(f'{{"id": "fine", "sentences": []}}\n\n{line}', "utf-8")
    with pytest.raises(TrainingError, match=f"bad.jsonl, line 3: .*{cause}"):
        elements.train(Job(data=(data,), output=tmp_path))


def test_cec_xml_gives_spans_without_its_indentation(tmp_path):
    (tmp_path / "a.xml").write_text(
        """<Body><Content><Sentence><Event eid="e1">
             <Location>长沙</Location>发生
             <Denoter type="emergency">火灾</Denoter>
           </Event>。</Sentence></Content></Body>""",
        "utf-8",
    )
    (sentence,) = elements.read_tagged_reports(tmp_path)[0].sentences
    assert sentence.text == "长沙发生火灾。"
    assert [(s.start, s.end, s.role, s.event) for s in sentence.spans] == [
        (0, 2, "location", "e1"),
        (4, 6, "trigger", "e1"),
    ]
