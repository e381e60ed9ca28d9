"""The main pages against those of 1.0.0, on a campaign that 1.0.0 saved."""

import io
import subprocess
import sys
import tarfile
from statistics import median

import django
from uv import find_uv_bin

from tests.benchmarks import crawl
from tests.benchmarks.report import Figure
from tests.benchmarks.screens import CORE_PAGES, ratio
from tests.benchmarks.sites import Site
from tests.support.server import ROOT

COMMIT = "dc048d7"


def install(folder):
    """That commit, with libraries of its own, on this Python and if it allows this Django."""
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    same = [f"django=={django.__version__}"] if django.VERSION[:2] == (5, 2) else []
    for step in (
        ["venv", "--python", sys.executable],
        ["pip", "install", "--python", ".venv", "-e", ".", "factory-boy", "pytest-django", *same],
    ):
        subprocess.run([find_uv_bin(), "--quiet", *step], cwd=folder, check=True)
    return folder


def figures(scratch, serve, repeats):
    code = install(scratch / COMMIT)
    python = code / ".venv/bin/python"
    old = Site(scratch / "old", "evening", "age 2000", "stage", python=python, cwd=code)
    sites = [serve(Site(scratch / "upgraded", copy_of=old)), serve(old)]
    for who in ("gm", "player"):
        clients = [site.client(who) for site in sites]
        found = crawl.pages(clients[0])
        for name in ("campaign", *CORE_PAGES):
            turns = [
                [client.get(page) for client in clients]
                for page in found[name] * (3 * repeats // len(found[name]) + 1)
            ]
            assert {reply.status for turn in turns for reply in turn} == {200}
            ours, theirs = zip(*turns, strict=True)
            now, then = (median(it.seconds for it in each) for each in (ours, theirs))
            note = f"{1000 * now:.1f} ms against {1000 * then:.1f}"
            yield Figure(f"Against 1.0.0: {name}, {who}", ratio(ours, theirs), 1.2, "×", note)
    for site in sites:
        site.stop()
