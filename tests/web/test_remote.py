"""`twinlex serve` on an address other than loopback, which exists only in the test's own network namespace."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from cluster import isolated


@pytest.mark.skipif(not isolated.available(), reason="needs network namespaces, unshare and ip")
def test_another_host_needs_the_token_that_the_server_printed(model_folder, tmp_path):
    script = [sys.executable, Path(__file__).with_name("remote.py"), "--model", model_folder]
    environment = {name: value for name, value in os.environ.items() if name != "TWINLEX_TOKEN"}
    command = [*isolated.UNSHARE, *script, "--workspace", tmp_path / "workspace"]
    met = json.loads(subprocess.check_output(command, env=environment, timeout=300))
    assert met["address"] == "http://192.0.2.1:8000"
    assert met["statuses"] == {
        "health": 200,
        "page without the token": 401,
        "look-up without the token": 401,
        "look-up as localhost": 401,
        "wrong link": 401,
        "upload without the token": 401,
        "build without the token": 401,
        "link": 200,
        "look-up by the cookie": 200,
        "upload from another site": 403,
        "upload": 201,
        "chunks past the limit": 413,
        "build": 202,
    }
    assert "1,048,576 bytes" in met["too large"]["detail"]
    assert met["found"] == ["note.txt"]
