"""Requests generated from /openapi.json, valid and invalid, sent to the application within this process."""

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from twinlex.web.app import create_app

TOKEN = "0123456789abcdefghij"


def test_no_request_gets_a_server_error_or_an_undescribed_answer(service):
    schema = schemathesis.openapi.from_asgi(
        "/openapi.json", create_app(service, TOKEN), headers={"authorization": f"Bearer {TOKEN}"}
    )
    survey = service.survey
    keys = {"sheet": survey.join(""), "results": survey.organiser, "answers.csv": survey.organiser}
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) > 20

    statuses = set()

    def try_out(operation):
        _, in_survey, door = operation.path.partition("/survey")
        key = keys.get(door.strip("/").split("/")[0], survey.invitation) if in_survey else TOKEN

        @settings(
            max_examples=12,
            derandomize=True,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]))
        def send(case):
            response = case.call_and_validate(
                headers={"authorization": f"Bearer {key}"}, checks=[not_a_server_error, response_schema_conformance]
            )
            statuses.add(response.status_code)

        send()

    for operation in operations:
        try_out(operation)
    assert statuses >= {200, 201, 422}
    assert not statuses & {401, 403}
