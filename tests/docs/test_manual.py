"""The manual's examples run, its links lead somewhere, and its reference is complete."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest
import typer
from conftest import ROOT

from twinlex.cli.main import application

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def name(page):
    return page.name


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))], ids=name)
def test_examples_run(page, tmp_path):
    """A page's shell blocks run in order as one script, and then its Python blocks as another."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    blocks = EXAMPLE.findall(page.read_text("utf-8"))
    for language, interpreter in (("sh", ["bash", "-ec"]), ("python", [sys.executable, "-c"])):
        script = "".join(code for kind, code in blocks if kind == language)
        done = subprocess.run([*interpreter, script], cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_names_every_command_and_option():
    lines = (ROOT / "docs" / "reference.md").read_text("utf-8").splitlines()
    for command_name, command in typer.main.get_command(application()).commands.items():
        line = next(line for line in lines if re.match(rf"\| `{command_name}[ `]", line))
        flags = [parameter.opts[0] for parameter in command.params if parameter.opts[0].startswith("-")]
        assert [flag for flag in flags if not re.search(rf"{flag}\b(?!-)", line)] == []
