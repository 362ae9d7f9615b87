import pytest

from kg.documents import Document, Failure
from kg.readers import ReadOptions, read


@pytest.fixture
def read_all():
    def read_all(name, content, **options):
        return list(read(name, content.encode() if isinstance(content, str) else content, ReadOptions(**options)))

    return read_all


@pytest.fixture
def read_one(read_all):
    def read_one(name, content, **options):
        (document,) = read_all(name, content, **options)
        assert isinstance(document, Document), document
        return document

    return read_one


@pytest.fixture
def refusal(read_all):
    def refusal(name, content, **options):
        (failure,) = read_all(name, content, **options)
        assert isinstance(failure, Failure), failure
        return failure.cause

    return refusal
