import json

import pytest
import torch

from extractors.reports.tagger import Tagger
from models.character_vectors import learn_vectors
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


@pytest.mark.parametrize("recipe", ["elements-bilstm", "elements-bert"])
def test_baselines_learn_and_load_back(recipe, tiny_bert, tagged_reports, tmp_path):
    bert = {"encoder": tiny_bert, "layers": 1, "epochs": 14, "learning_rate": 5e-3} if "bert" in recipe else {}
    elements.train(Job(recipe=recipe, data=(tagged_reports,), output=tmp_path, **bert))
    assert elements.evaluate(tmp_path, [tagged_reports])["micro_f1"] > 80


def test_word2vec_brings_characters_with_like_neighbours_together(tmp_path):
    frames = {"甲乙": "今天{}地起火了", "东西": "向{}方走三里路"}
    texts = [f"{n}{frame.format(each)}" for pair, frame in frames.items() for each in pair for n in range(1000)]
    torch.manual_seed(0)
    vectors, characters = learn_vectors(Job(data=(), output=tmp_path), texts)
    rows = torch.nn.functional.normalize(vectors.table.weight[characters.encode("甲乙东西")[1:-1]])
    assert (rows @ rows.T).fill_diagonal_(-1).argmax(1).tolist() == [1, 0, 3, 2]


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
