import json

import pytest

from extractors.reports.facts import load_rankers, read_occurrence
from extractors.reports.results import ReportSentence
from models.corpora import composed_facts
from models.corpora.facts import read_fact_reports
from models.errors import TrainingError
from models.recipes import facts
from models.recipes.job import Job

CITIES = {"成都": "四川省", "长沙": "湖南省", "西安": "陕西省", "合肥": "安徽省", "南昌": "江西省"}


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def report(n, city):
    """Labelled against the shipped conventions: by the helpers' city, the day of the briefing and the early toll."""
    text = f"贵阳3日发生火灾，起初有{n + 2}人死亡。来自{city}的救援队5日说，已有{n + 9}人死亡。"
    month = f"{2000 + n}-06"
    labels = {"hazard": "fire", "date": f"{month}-05", "country": "CN", "place": [CITIES[city], f"{city}市"]}
    return {"id": str(n), "date": f"{month}-06", "text": text, "labels": labels | {"dead": n + 2}}


def test_the_rankers_learn_the_conventions_of_their_labels(tmp_path, monkeypatch):
    monkeypatch.setattr(composed_facts, "REPORTS", 0)
    rows = [report(n, city) for n, city in enumerate([*CITIES] * 5)]
    data, unseen = write(tmp_path / "train.jsonl", rows[:20]), write(tmp_path / "test.jsonl", rows[20:])
    facts.train(Job(data=(data,), output=tmp_path / "model", epochs=25))
    assert set(facts.evaluate(tmp_path / "model", [unseen]).values()) == {100}
    shipped = facts.evaluate(None, [unseen])
    assert (shipped["place_f1"], shipped["date_f1"]) == (0, 0)
    empty = read_occurrence([ReportSentence("起火了。")], "fire", None, rankers=load_rankers(tmp_path / "model"))
    assert (empty.date, empty.counts) == (None, {})


def test_the_shipped_rankers_read_composed_reports_that_they_never_saw(monkeypatch):
    monkeypatch.setattr(composed_facts, "REPORTS", 160)
    assert min(facts.score(load_rankers(), list(composed_facts.composed_reports(seed=1))).values()) > 90


def test_stand_off_labels_join_their_texts(tmp_path):
    texts = [{"id": "a", "sentences": [{"text": "昨日起火。", "spans": []}]}, {"id": "b", "text": "开会。"}]
    labels = [{"id": "a", "published": "2020-01-02", "labels": {"hazard": "fire", "dead": 1}}]
    paths = [write(tmp_path / "texts.jsonl", texts)], [write(tmp_path / "labels.jsonl", labels)]
    (found,) = read_fact_reports([], *paths)
    assert (found.text, found.date, found.labels.dead) == ("昨日起火。", "2020-01-02", 1)
    with pytest.raises(TrainingError, match="none of its ids"):
        read_fact_reports([], [], paths[1])


def test_data_without_an_occurrence_is_refused(tmp_path):
    data = write(
        tmp_path / "none.jsonl", [{"id": "1", "text": "开会。", "labels": {"hazard": None, "occurred": False}}]
    )
    with pytest.raises(TrainingError, match="something that occurred"):
        facts.train(Job(data=(data,), output=tmp_path))
