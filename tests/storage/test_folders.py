import json
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

from twinlex.errors import InputError
from twinlex.storage import atomic_file, claim, open_folder, write_folder
from twinlex.storage.steps import Step


def save(path, value, kind="model"):
    with write_folder(path, kind) as folder:
        folder.array("values", np.full(1000, value))
        folder.part("inner").json("words", ["Wälzlager"])


def stored(path):
    return int(open_folder(path, "model").array("values")[0])


def test_contents_come_back_memory_mapped(tmp_path):
    save(tmp_path / "m", 1)
    folder = open_folder(tmp_path / "m", "model")
    assert not folder.array("values").flags.writeable
    assert folder.part("inner").json("words") == ["Wälzlager"]


def test_a_failed_write_leaves_the_old_contents(tmp_path):
    save(tmp_path / "m", 1)
    with pytest.raises(OSError, match="full"), write_folder(tmp_path / "m", "model") as folder:
        folder.array("values", np.zeros(3))
        raise OSError("The disk is full")
    assert stored(tmp_path / "m") == 1
    assert len(list((tmp_path / "m").glob("data-*"))) == 1


def test_a_killed_write_leaves_the_old_contents_and_no_lock(tmp_path):
    save(tmp_path / "m", 1)
    script = (
        "import os, sys, numpy; from twinlex.storage import write_folder\n"
        "with write_folder(sys.argv[1], 'model') as f: f.array('values', numpy.zeros(3)); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "m"], check=False).returncode == -signal.SIGKILL
    assert stored(tmp_path / "m") == 1
    save(tmp_path / "m", 2)
    assert stored(tmp_path / "m") == 2
    assert len(list((tmp_path / "m").glob("data-*"))) == 1


def test_users_files_are_never_replaced(tmp_path):
    (tmp_path / "thesis.docx").write_text("years of work")
    with pytest.raises(InputError, match="did not write"):
        save(tmp_path, 1)
    with pytest.raises(InputError, match="is a file"):
        save(tmp_path / "thesis.docx", 1)
    save(tmp_path / "m", 1)
    (tmp_path / "m" / "notes.txt").write_text("mine")
    save(tmp_path / "m", 2)
    assert (tmp_path / "m" / "notes.txt").read_text() == "mine"
    with pytest.raises(InputError, match="holds a twinlex model"):
        save(tmp_path / "m", 3, kind="corpus")


def test_a_refused_run_leaves_no_folder(tmp_path):
    with pytest.raises(InputError), claim(tmp_path / "m", "model"):
        raise InputError("Bad input")
    assert not (tmp_path / "m").exists()


def test_two_writers_do_not_mix(tmp_path):
    failures = []

    def second():
        try:
            save(tmp_path / "m", 2)
        except InputError as error:
            failures.append(str(error))

    with claim(tmp_path / "m", "model"):
        thread = threading.Thread(target=second)
        thread.start()
        thread.join()
        save(tmp_path / "m", 1)
    assert "Another twinlex run" in failures[0]
    assert stored(tmp_path / "m") == 1


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-1], lambda data: data[:-9] + b"\x07" + data[-8:], lambda _: b""]
)
@pytest.mark.parametrize("name", ["data-*/values.npy", "twinlex.json"])
def test_damage_is_named(tmp_path, name, damage):
    save(tmp_path / "m", 1)
    (file,) = (tmp_path / "m").glob(name)
    file.write_bytes(damage(file.read_bytes().rstrip()))
    with pytest.raises(InputError, match=f"damaged.*{file.name}"):
        stored(tmp_path / "m")


@pytest.mark.parametrize("kept", [0, 60, -9])
def test_a_folder_with_a_damaged_manifest_is_made_again_and_keeps_its_decisions(tmp_path, kept):
    save(tmp_path / "m", 1)
    (tmp_path / "m" / "decisions.sqlite").write_text("months of review")
    (tmp_path / "m" / ".twinlex-lock").unlink(missing_ok=True)  # As in a copy without hidden files.
    manifest = tmp_path / "m" / "twinlex.json"
    manifest.write_bytes(manifest.read_bytes()[:kept])
    with pytest.raises(InputError, match="into the same folder, which keeps any decisions") as raised:
        stored(tmp_path / "m")
    assert "delete" not in str(raised.value)
    save(tmp_path / "m", 2)
    assert stored(tmp_path / "m") == 2
    assert (tmp_path / "m" / "decisions.sqlite").read_text() == "months of review"
    assert len(list((tmp_path / "m").glob("data-*"))) == 1


def test_a_damaged_manifest_can_be_restored_until_a_write_of_its_kind_succeeds(tmp_path):
    save(tmp_path / "m", 1)
    manifest = tmp_path / "m" / "twinlex.json"
    backup = manifest.read_bytes()
    manifest.write_bytes(backup[:-9])
    with pytest.raises(InputError, match="holds a twinlex model"):
        save(tmp_path / "m", 2, kind="index")
    with pytest.raises(KeyboardInterrupt), write_folder(tmp_path / "m", "model"):
        raise KeyboardInterrupt
    manifest.write_bytes(backup)
    assert stored(tmp_path / "m") == 1
    assert len(list((tmp_path / "m").glob("data-*"))) == 1


def test_a_users_own_twinlex_json_is_never_replaced(tmp_path):
    (tmp_path / "twinlex.json").write_text('{"my": "settings"}')
    with pytest.raises(InputError, match="did not write"):
        save(tmp_path, 1)


@pytest.mark.parametrize(
    "write",
    [
        "with write_folder('m', 'model') as folder: folder.array('values', numpy.zeros(99_999))",
        "with atomic_file('m/out.csv') as file: file.write(bytes(99_999))",
    ],
)
def test_a_disk_without_room_is_named(tmp_path, write):
    save(tmp_path / "m", 1)
    before = set(tmp_path.rglob("[!.]*")) | set(tmp_path.rglob("*tmp"))
    script = (
        "import numpy, resource; from twinlex.storage import *\n"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))\n{write}"
    )
    done = subprocess.run([sys.executable, "-Bc", script], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "DiskFullError: The disk has no room for m" in done.stderr.splitlines()[-1]
    assert stored(tmp_path / "m") == 1
    assert set(tmp_path.rglob("[!.]*")) | set(tmp_path.rglob("*tmp")) == before


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    save(tmp_path / "m", 1)
    manifest = tmp_path / "m" / "twinlex.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 99}))
    with pytest.raises(InputError, match="Upgrade twinlex"):
        stored(tmp_path / "m")


def test_a_folder_and_its_parts_tell_the_format_they_were_written_in(tmp_path):
    save(tmp_path / "m", 1)
    assert open_folder(tmp_path / "m", "model").format == 2
    manifest = tmp_path / "m" / "twinlex.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 1}))
    assert open_folder(tmp_path / "m", "model").part("inner").format == 1


def test_pickled_arrays_are_never_loaded(tmp_path):
    with write_folder(tmp_path / "m", "model") as folder:
        np.save(folder.path / "values.npy", np.array([print], object), allow_pickle=True)
    with pytest.raises(InputError, match="damaged"):
        stored(tmp_path / "m")


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path):
    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_file(tmp_path / "out.csv") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.csv", "old")]


def test_the_next_write_removes_the_draft_of_a_killed_one_but_not_of_a_running_one(tmp_path):
    script = (
        "import os; from twinlex.storage import atomic_file\n"
        "with atomic_file('killed.csv') as file: file.write(bytes(99_999)); os.kill(os.getpid(), 9)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=False)
    assert len(list(tmp_path.iterdir())) == 1
    with atomic_file(tmp_path / "slow.csv") as slow:
        slow.write(bytes(99_999))
        with atomic_file(tmp_path / "quick.csv") as quick:
            quick.write(b"done")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["quick.csv", "slow.csv"]


def test_a_step_is_void_once_its_inputs_or_its_output_change(tmp_path):
    save(tmp_path / "step", 1)
    Step.of(tmp_path / "step", "inputs").finish({"seconds": 3})
    assert Step.of(tmp_path / "step", "inputs").record == {"seconds": 3}
    assert Step.of(tmp_path / "step", "others").record is None
    save(tmp_path / "step", 2)
    assert Step.of(tmp_path / "step", "inputs").record is None
