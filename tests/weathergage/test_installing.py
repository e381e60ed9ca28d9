"""Each way of starting that the manual gives, outside the checkout."""

import os
import re
import shlex
import signal
import subprocess
import sys

import pytest
from django.db import connection
from uv import find_uv_bin

from tests.support.remote import first_account
from tests.support.server import ROOT, Server, copy_of_the_project


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


def a_folder(clone):
    return clone


def a_wheel(clone):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=clone).check_returncode()
    return next(clone.glob("dist/*.whl"))


def a_git_url(clone):
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in ("init", "add .", "commit -m Everything"):
        run(*git, *step.split(), cwd=clone).check_returncode()
    return f"git+{clone.as_uri()}"


@pytest.mark.skipif(not os.environ.get("CI"), reason="Downloads every library, so needs CI set.")
@pytest.mark.skipif(connection.vendor != "sqlite", reason="The README's line has no driver.")
@pytest.mark.parametrize("source", [a_folder, a_wheel, a_git_url])
def test_the_readmes_line_starts_a_site(make_site, tmp_path, source):
    [line] = re.findall(r"^uvx .*", (ROOT / "README.md").read_text(), re.M)
    _, option, _, program, verb = shlex.split(line)
    assert verb == "serve"
    command = [find_uv_bin(), "tool", "run", option, source(copy_of_the_project(tmp_path)), program]
    (elsewhere := tmp_path / "elsewhere").mkdir()
    how = {"command": command, "cwd": elsewhere, "UV_PYTHON": sys.executable, "PYTHONPATH": ""}
    site = make_site(kind=Server, **how).start("--workers", "2")
    admin = first_account(site)
    assert "Black Heron" in admin.get(f"{admin.submit('/campaigns/sample/').url}ships/").text
    assert admin.get("/static/leaflet/leaflet.js").status_code == 200
    site.stop(signal.SIGTERM)
    assert "Traceback" not in site.log
    site.environment["DATABASE_URL"] = "postgres://anne@127.0.0.1/ships"
    assert "[postgres] extra" in site.run("serve").stderr


@pytest.fixture
def make(tmp_path):
    """Runs the real Makefile, in a folder where an old Python has already made `.venv`."""
    old = tmp_path / ".venv/bin/python"
    old.parent.mkdir(parents=True)
    pretending = "import sys; sys.version_info = (3, 9); exec(sys.argv[2])"
    old.write_text(f'#!/bin/sh\nexec {sys.executable} -c "{pretending}" "$@"\n')
    old.chmod(0o755)
    rules = f"include {ROOT}/Makefile\nenvironment:\n\t$(ENVIRONMENT)\n"
    (tmp_path / "Makefile").write_text(rules)
    return lambda python: run("make", "environment", f"PYTHON={python}", cwd=tmp_path)


def test_an_old_python_is_refused_and_a_later_one_replaces_its_environment(make, tmp_path):
    python = tmp_path / ".venv/bin/python"
    refused = make(python)
    assert refused.returncode and "needs Python 3.11 or later" in refused.stderr
    assert make(sys.executable).returncode == 0
    said = run(python, "-c", "import pip, sys; print(sys.version)", cwd=tmp_path)
    assert said.stdout.strip() == sys.version
