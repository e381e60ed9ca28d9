"""`make bench`. The method is in docs/performance.md."""

# ruff: noqa: E402

import argparse
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.benchmarks import browsers, club, released, screens, story, trade, trials, world
from tests.benchmarks.report import in_brief, table
from tests.benchmarks.sites import Site

PARTS = ("screens", "released", "trials", "browsers", "world", "trade", "story", "files", "club")
REPEATS = 20


def measure(parts, scratch, stack):
    def serve(site, *options):
        stack.callback(lambda: print(site.log, end="", file=sys.stderr))
        stack.callback(site.stop)
        return site.start(*options)

    base = Site(scratch / "base", "evening")
    recipes = {
        "year": ["age 2000", "stage"],
        "decade": ["age 20000", "stage"],
        "evening": ["stage"],
    }
    with ThreadPoolExecutor(2) as pool:
        made = pool.map(
            lambda size: serve(Site(scratch / size, *recipes[size], copy_of=base)), recipes
        )
        sites = dict(zip(recipes, made, strict=True))
    year = sites["year"]
    yield from trials.growth(year)
    if "screens" in parts:
        yield from screens.figures(sites, REPEATS)
        yield from trials.weights(year)
    if "released" in parts:
        yield from released.figures(scratch, serve, REPEATS)
    if "browsers" in parts:
        yield from browsers.figures(year, 60)
    if "files" in parts:
        yield from trials.files(year, sites["decade"], scratch)
        yield from trials.commands(sites["decade"], scratch)
    if "trials" in parts:
        found = year.fill("trials")
        yield from trials.long_runs(year, found, REPEATS)
        yield from trials.forecasts(year, found)
        yield from trials.house_rules()
        yield from trials.the_picture(year, found)
        yield from trials.trait_rolls()
        yield from trials.start(year, 5)
        yield from trials.on_a_busy_laptop(year, found)
    if "world" in parts:
        yield from world.figures(year, REPEATS)
    if "trade" in parts:
        yield from trade.figures(year, REPEATS)
    if "story" in parts:
        yield from story.figures(sites, REPEATS)
    if "club" in parts:
        for site in sites.values():
            site.stop()
        sites["decade"].say("campaign", "export", 1, export := scratch / "ten.weathergage")
        yield from club.figures(scratch, serve, export)


def main():
    parser = argparse.ArgumentParser(prog="make bench")
    parser.add_argument("--only", choices=PARTS, action="append", help="run just this part")
    parser.add_argument("--all", action="store_true", help="list every page, action and command")
    asked = parser.parse_args()
    parts = asked.only or PARTS
    began, figures = time.perf_counter(), []
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        for figure in measure(parts, Path(scratch), stack):
            print(
                f"\r{time.perf_counter() - began:4.0f} s {figure.what[:70]:70}",
                end="",
                file=sys.stderr,
            )
            figures.append(figure)
        print(file=sys.stderr)
        print(table(figures if asked.all else in_brief(figures)))
    return any(each.missed for each in figures)


sys.exit(main())
