"""Windows, simulated: a file cannot be deleted while it is mapped."""

import os
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT

import twinlex
from twinlex.storage import claim


@pytest.fixture(autouse=True)
def mapped_files_stay(monkeypatch):
    if not (maps := Path("/proc/self/maps")).exists():
        pytest.skip("needs Linux to see what is mapped")
    unlink = os.unlink

    def refusing(path, *, dir_fd=None):
        whole = Path("." if dir_fd is None else f"/proc/self/fd/{dir_fd}", path).resolve()
        if f" {whole}\n" in maps.read_text():
            raise PermissionError(13, "The file is used by another process")
        unlink(path, dir_fd=dir_fd)

    monkeypatch.setattr(os, "unlink", refusing)


def left_in(folder):
    return b"".join(path.read_bytes() for path in (folder / ".twinlex-work").rglob("*") if path.is_file())


def test_what_is_still_mapped_is_overwritten(tmp_path):
    with claim(tmp_path, "model") as work:
        (work / "words").write_bytes(b"secret")
        mapped = np.memmap(work / "words", np.uint8, "r")
    assert left_in(tmp_path) == bytes(len(mapped))


def test_a_finished_build_leaves_no_scratch_folder(tmp_path):
    model = twinlex.build(ROOT / "examples", out=tmp_path / "model", recipe="paper", epochs=1)
    assert model.languages == ("de", "en") and not (tmp_path / "model" / ".twinlex-work").exists()
