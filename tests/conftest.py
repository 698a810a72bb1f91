import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared_data():
    path = ROOT.parent / "shared" / "data"
    if not path.is_dir():
        pytest.skip("needs the benchmark data in ../shared/data")
    return path


@pytest.fixture(scope="session")
def cli():
    """Runs the real command. No run may end in a traceback, whatever its exit status."""

    def run(*arguments, stdin=None, status=0, cwd=None):
        call = [sys.executable, "-m", "twinlex", *map(str, arguments)]
        done = subprocess.run(call, input=stdin, capture_output=True, encoding="utf-8", cwd=cwd, check=False)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session", autouse=True)
def no_personal_decisions(tmp_path_factory):
    """What the user has decided about the starter must neither change a test, nor be changed by one."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            patch.setenv(name, str(tmp_path_factory.mktemp("personal")))
        yield
