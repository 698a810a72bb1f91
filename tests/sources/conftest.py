import pytest
from sources.samples import write

from twinlex.sources.read import read_documents


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda name, content, **options: list(read_documents(write(tmp_path, {name: content}), **options))
