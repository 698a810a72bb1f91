import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from evaluation.toy import toy_model
from web.sample import serving

from twinlex.errors import InputError, LimitError
from twinlex.evaluation import Design, draw_tasks
from twinlex.web.survey import store
from twinlex.web.survey.store import Survey


def keyed(key):
    return {"authorization": f"Bearer {key}"}


def join(client, survey, name=""):
    return keyed(client.post("/api/survey/raters", json={"name": name}, headers=keyed(survey.invitation)).json()["key"])


def questions(client, rater):
    return client.get("/api/survey/sheet", headers=rater).json()["questions"]


def ranks(survey, question):
    """The secret rank of each option, in the order in which the rater sees them."""
    shown = [(option["text"], option["language"]) for option in question["options"]]
    for task in survey.tasks:
        stored = {(option.text, option.language): rank for option, rank in zip(task.options, task.ranks, strict=True)}
        if task.query.text == question["query"]["text"] and stored.keys() == set(shown):
            return [stored[option] for option in shown]
    raise AssertionError(question)


def answer_all(client, survey, rater, right):
    """A right rater finds every intruder, and takes the nearest term for the translation."""
    for position, question in enumerate(questions(client, rater)):
        rank = {"intruder": 0 if right else 1, "translation": 1 if right else None}[question["kind"]]
        chosen = [] if rank is None else [ranks(survey, question).index(rank)]
        assert client.put(f"/api/survey/sheet/{position}", json={"chosen": chosen}, headers=rater).status_code == 204


def test_raters_learn_neither_the_model_nor_the_answer(client, survey):
    sheet = client.get("/api/survey/sheet", headers=join(client, survey)).json()
    assert sheet.keys() == {"title", "questions"}
    assert {frozenset(question) for question in sheet["questions"]} == {
        frozenset({"kind", "query", "options", "chosen"})
    }
    assert {frozenset(option) for one in sheet["questions"] for option in one["options"]} == {
        frozenset({"text", "language"})
    }
    assert "model-" not in json.dumps(sheet)


def test_each_rater_has_a_lasting_order_of_their_own(client, survey):
    raters = [join(client, survey) for _ in range(12)]
    sheets = [questions(client, rater) for rater in raters]
    assert sheets[0] == questions(client, raters[0])
    assert [question["kind"] for question in sheets[0]] == ["intruder"] * 6 + ["translation"] * 4
    assert len({tuple(question["query"]["text"] for question in sheet) for sheet in sheets}) > 6
    assert len({ranks(survey, one).index(0) for sheet in sheets for one in sheet if len(one["options"]) == 11}) > 4


def test_results_are_the_raters_means(client, survey):
    for name, right in (("right", True), ("also right", True), ("=wrong", False), ("wrong too", False)):
        answer_all(client, survey, join(client, survey, name), right)
    tables = client.get("/api/survey/results", headers=keyed(survey.organiser)).json()["tables"]
    for table, sizes in (("coherence", ["3", "5", "10"]), ("translation", ["1", "3", "5", "10"])):
        means = {model: {k: share["value"] for k, share in row.items()} for model, row in tables[table].items()}
        assert means == dict.fromkeys(["model-alpha", "model-beta"], dict.fromkeys(sizes, 0.5))
    assert tables["raters"] == {"1: right": 10, "2: also right": 10, "3: =wrong": 10, "4: wrong too": 10}
    assert tables["agreement"]["intruder"]["questions"] == 6

    download = client.get("/api/survey/answers.csv", headers=keyed(survey.organiser)).content.decode("utf-8-sig")
    rows = [row for row in csv.DictReader(io.StringIO(download)) if row["rater"] == "1: right" and row["chosen"] == "1"]
    assert sorted(row["rank"] for row in rows) == ["0"] * 6 + ["1"] * 4


def test_an_answer_can_be_changed_and_is_shown_again(client, survey):
    rater = join(client, survey)
    for position, chosen in ((0, [1]), (0, [2]), (9, [7, 3]), (8, [])):
        client.put(f"/api/survey/sheet/{position}", json={"chosen": chosen}, headers=rater)
    assert [question["chosen"] for question in questions(client, rater)] == [[2], *[None] * 7, [], [3, 7]]


@pytest.mark.parametrize(("position", "chosen"), [(10, [0]), (-1, [0]), (0, [11]), (0, [-1]), (0, [0, 1])])
def test_impossible_answers_are_refused(client, survey, position, chosen):
    response = client.put(f"/api/survey/sheet/{position}", json={"chosen": chosen}, headers=join(client, survey))
    assert response.status_code == 422
    assert survey.ratings() == []


def test_a_save_that_has_not_seen_the_stored_answer_leaves_it(client, survey):
    rater = join(client, survey)
    saves = [([1], None, 204), ([1], None, 204), ([2], None, 409), ([2], [0], 409), ([3], [1], 204)]
    for chosen, replaces, status in saves:
        body = {"chosen": chosen, "replaces": replaces}
        assert client.put("/api/survey/sheet/0", json=body, headers=rater).status_code == status
    assert questions(client, rater)[0]["chosen"] == [3]


def test_only_the_organiser_excludes_a_rater_whose_answers_stay(client, survey):
    rater, organiser = join(client, survey), keyed(survey.organiser)
    answer_all(client, survey, rater, right=True)
    for key, number, status in ((rater, 1, 403), (organiser, 2**70, 422), (organiser, 1, 204)):
        response = client.put(f"/api/survey/results/raters/{number}", json={"excluded": True}, headers=key)
        assert response.status_code == status
    assert Survey(survey.path).results().coherence == {}
    download = client.get("/api/survey/answers.csv", headers=organiser).content.decode("utf-8-sig")
    assert {row["excluded"] for row in csv.DictReader(io.StringIO(download))} == {"1"}


def test_a_task_with_nothing_to_choose_is_not_asked_and_is_a_miss(tmp_path):
    drawn = draw_tasks({"apart": toy_model(aligned=False)}, Design(1, 4))
    survey = Survey.create(tmp_path / "survey.sqlite", drawn)
    assert [task.kind for task, _ in survey.sheet(survey.rater(survey.join("")))] == ["intruder"] * 3
    share = survey.results().translation["apart"][10]
    assert (share.value, share.n) == (0, 4)


def test_each_key_opens_its_own_door_only(client, survey):
    keys = {
        "invited": keyed(survey.invitation),
        "rater": join(client, survey),
        "organiser": keyed(survey.organiser),
        "": {},
    }
    doors = {"": "invited", "/sheet": "rater", "/results": "organiser", "/answers.csv": "organiser"}
    for door, owner in doors.items():
        for holder, key in keys.items():
            assert client.get(f"/api/survey{door}", headers=key).status_code == (200 if holder == owner else 403)
    assert client.post("/api/survey/raters", json={}).status_code == 403


def test_the_number_of_raters_is_limited(survey, monkeypatch):
    monkeypatch.setattr(store, "MAX_RATERS", 1)
    survey.join("first")
    with pytest.raises(LimitError, match="full"):
        survey.join("second")


def test_answers_of_simultaneous_raters_survive_a_kill(survey, model_folder):
    with serving("--model", model_folder, "--survey", survey.path) as server:
        with httpx.Client(base_url=server.url, timeout=60) as client, ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda _: answer_all(client, survey, join(client, survey), right=True), range(8)))
        server.process.kill()
    assert len(Survey(survey.path).ratings()) == 80


def test_the_command_makes_a_survey_and_never_replaces_one(cli, saved, model_folder, tmp_path):
    out = tmp_path / "new.sqlite"
    arguments = "survey", "--model", saved / "model", "--model", model_folder, "--out", out
    assert "14 tasks" in cli(*arguments, "--intruders", 2, "--translations", 1).stdout
    assert {task.model for task in Survey(out).tasks} == {str(saved / "model"), str(model_folder)}
    assert out.stat().st_mode & 0o077 == 0
    assert "may hold raters' answers" in cli(*arguments, status=1).stderr


@pytest.mark.parametrize("content", [None, b"", b"de,en\n"])
def test_other_files_are_no_survey(tmp_path, content):
    if content is not None:
        (tmp_path / "other").write_bytes(content)
    with pytest.raises(InputError, match="survey"):
        Survey(tmp_path / "other")
