import json
import subprocess
import sys

import pytest

from twinlex.cli.main import PANELS


def test_json_has_a_line_for_each_query_in_order(cli):
    lines = cli(
        "translate", "-", "--from", "de", "-k", "3", "--json", stdin="\ufeffPumpe\r\n\nxqzvbnk\nVentil\n"
    ).stdout
    answers = [json.loads(line) for line in lines.splitlines()]
    assert [(one["query"], len(one["results"])) for one in answers] == [
        ("Pumpe", 3),
        ("", 0),
        ("xqzvbnk", 0),
        ("Ventil", 3),
    ]
    assert answers[0]["results"][0].keys() >= {"term", "language", "score", "count"}
    assert "note" in answers[2]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_list_of_terms_may_be_saved_as_windows_does(encoding):
    call = [sys.executable, "-m", "twinlex", "translate", "-", "--json"]
    saved = "Wälzlager\r\nSchweißen\r\n".encode(encoding)
    lines = subprocess.run(call, input=saved, capture_output=True, check=True).stdout.splitlines()
    assert [json.loads(line)["query"] for line in lines] == ["Wälzlager", "Schweißen"]


def test_suggestions_stand_side_by_side(cli):
    lines = cli("suggest", "welding", "--not", "torch", "-k", "4").stdout.splitlines()
    assert lines[0].split() == ["English", "score", "count", "German", "score", "count"]
    assert "Schweißen" in lines[1]
    assert len(lines) == 5


def test_control_characters_never_reach_the_terminal(cli):
    done = cli("translate", "Pumpe\x1b[2J", "\x1b]0;xqzvbnk\x07")
    assert "\x1b" not in done.stdout + done.stderr


def test_exit_statuses(cli, tmp_path):
    assert "no model at" in cli("suggest", "pump", "--model", tmp_path / "none", status=1).stderr
    assert cli("suggest", status=2).stdout == ""


def test_help_lists_every_command(cli):
    shown = cli("--help").stdout
    assert all(name in shown for names in PANELS.values() for name in names)


def test_info(cli):
    facts = json.loads(cli("info", "starter", "--json").stdout)
    assert (facts["kind"], facts["languages"], facts["recipe"]) == ("model", ["de", "en"], "best")
    assert facts["bytes"] < 40_000_000


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy"}),
        (["suggest", "Titanventil"], {"numba", "scipy", "torch", "faiss", "simplemma", "rich", "pydantic"}),
    ],
)
def test_look_ups_load_nothing_heavy(arguments, unwanted):
    call = [sys.executable, "-X", "importtime", "-m", "twinlex", *arguments]
    lines = subprocess.run(call, capture_output=True, encoding="utf-8", check=True).stderr.splitlines()
    assert not unwanted & {line.rpartition("|")[2].strip() for line in lines}


def test_a_plain_look_up_needs_no_standard_output():
    program = "import sys; from twinlex.cli.main import main; sys.stdout = None; main()"
    subprocess.run([sys.executable, "-c", program, "translate", "Pumpe"], check=True)


def test_help_shows_no_type_beside_flags(cli):
    assert "bool" not in cli("--help").stdout + cli("translate", "--help").stdout
