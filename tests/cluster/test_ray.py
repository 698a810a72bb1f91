"""One run on a real two-node Ray cluster, and a test for each thing that it must show."""

import importlib.util
import json
import os
import sys
from pathlib import Path

import pytest
from cluster import isolated


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    if importlib.util.find_spec("ray") is None:
        pytest.skip('needs the "cluster" extra')
    if not isolated.available():
        pytest.skip("needs unshare, nsenter, ip, and the right to make network namespaces")
    work, tests = tmp_path_factory.mktemp("cluster"), Path(__file__).parent.parent
    command = (
        "env",
        f"PYTHONPATH={os.pathsep.join([str(tests), str(tests.parent / 'src')])}",
        sys.executable,
        tests / "cluster" / "scenario.py",
        work,
    )
    run = isolated.run(*command, capture_output=True, text=True, timeout=900)
    assert run.returncode == 0, run.stderr
    return json.loads((work / "seen.json").read_text())


def test_tasks_run_on_both_nodes_and_return_in_order(seen):
    assert [number for number, _ in seen["map"]] == list(range(6))
    assert {address for _, address in seen["map"]} == {isolated.HEAD, isolated.OTHER}


def test_shards_make_the_same_corpus(seen):
    assert seen["same corpus"]


def test_bad_input_on_a_worker_is_one_plain_message(seen):
    assert "broken.jsonl" in seen["broken"] and "Traceback" not in seen["broken"]


def test_a_training_survives_a_killed_worker_and_equals_one_machines(seen):
    assert seen["training"] == {"lost": 1, "same": True}


def test_a_build_survives_a_killed_worker_and_equals_one_machines(seen):
    assert (seen["build"]["lost"], seen["build"]["same"]) == (1, True)
    assert seen["build"]["translation"].startswith("e7w")


def test_a_default_recipe_survives_a_killed_worker_and_equals_one_machines(seen):
    assert seen["ranked build"] == {"lost": 1, "same": True}


def test_wrong_addresses_are_refused_at_once(seen):
    assert "Cannot join" in seen["dead address"]
    assert all("HOST:PORT" in message for message in seen["bad addresses"])
