"""What Windows and macOS do otherwise, simulated."""

import os
import subprocess
import sys
import time

import pytest
from sources.samples import GERMAN, write

from twinlex.errors import LimitError
from twinlex.sources import limits, workers
from twinlex.sources.faults import Unreadable, blamed_on
from twinlex.sources.read import read_documents


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(workers, "WINDOWS", True)
    monkeypatch.setattr(workers, "signal", None)  # It lacks the signals that end a process elsewhere.


@pytest.mark.parametrize("status", [3, 0xC0000005, 0xC00000FD, 0xC0000409])
def test_on_windows_a_crash_is_the_fault_of_one_file(windows, monkeypatch, status):
    with workers.Workers() as pool, monkeypatch.context() as patch:
        patch.setattr(subprocess.Popen, "wait", lambda *_, **__: status)
        with pytest.raises(Unreadable, match="crashed its parser"):
            pool.call(os.abort)
        assert pool.call(len, "Lager") == 5


def test_on_windows_a_stalled_parser_is_stopped_and_a_broken_installation_is_named(windows, monkeypatch):
    with workers.Workers() as pool:
        with pytest.raises(ChildProcessError, match="Check the installation"):
            pool.call(os._exit, 1)
        monkeypatch.setattr(limits, "WORKER_SECONDS", 1)
        with pytest.raises(LimitError, match="takes longer"), blamed_on("a.pdf"):
            pool.call(time.sleep, 60)


def test_a_tilde_that_the_shell_left_is_the_home_folder(tmp_path, monkeypatch):
    write(tmp_path, {"journal/a.txt": GERMAN})
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert [document.text for document in read_documents("de=~/journal")] == [GERMAN]


def test_on_macos_faiss_starts_no_threads_beside_pytorch(tmp_path):
    write(tmp_path, {"torch.py": ""})
    script = """
import sys
from twinlex import extras
from twinlex.neighbors.library import load_faiss
extras.sys = type(sys)("macos")
extras.sys.platform = "darwin"
print(load_faiss().omp_get_max_threads())
"""
    environment = {name: value for name, value in os.environ.items() if name != "OMP_NUM_THREADS"}
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True) == "1\n"
