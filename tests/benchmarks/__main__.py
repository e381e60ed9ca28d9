"""`make bench`. The method is in docs/performance.md."""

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

from tests.benchmarks import browsers, club, screens, story, trade, trials, world  # noqa: E402
from tests.benchmarks.report import table  # noqa: E402
from tests.benchmarks.sites import Site  # noqa: E402

PARTS = ("screens", "trials", "browsers", "world", "trade", "story", "files", "club")


def measure(parts, quick, scratch, stack):
    def serve(site):
        stack.callback(lambda: print(site.log, end="", file=sys.stderr))
        stack.callback(site.stop)
        return site.start()

    repeats = 3 if quick else 20
    base = Site(scratch / "base", "evening")
    recipes = {"year": ["age 2000", "stage"], "decade": ["age 20000", "stage"]}
    recipes |= {} if quick else {"evening": ["stage"]}
    with ThreadPoolExecutor(2) as pool:
        made = pool.map(
            lambda size: serve(Site(scratch / size, *recipes[size], copy_of=base)), recipes
        )
        sites = dict(zip(recipes, made, strict=True))
    year = sites["year"]
    yield from trials.growth(year)
    if "screens" in parts:
        yield from screens.figures(sites, repeats, quick)
        yield from trials.weights(year)
    if "browsers" in parts:
        yield from browsers.figures(year, 6 if quick else 60)
    if "files" in parts:
        yield from trials.files(year, sites["decade"], scratch)
        yield from trials.commands(sites["decade"], scratch)
    if "trials" in parts:
        found = year.fill("trials")
        yield from trials.long_runs(year, found, repeats)
        yield from trials.forecasts(year, found, 1 if quick else None)
        yield from trials.house_rules()
        yield from trials.the_picture(year, found)
        yield from trials.trait_rolls()
        yield from trials.start(year, 1 if quick else 5)
    if "world" in parts:
        yield from world.figures(year, repeats)
    if "trade" in parts:
        yield from trade.figures(year, repeats)
    if "story" in parts:
        yield from story.figures(sites, repeats)
    if "club" in parts:
        yield from club.figures(serve(Site(scratch / "club", "club 300")), 60)


def main():
    parser = argparse.ArgumentParser(prog="make bench")
    parser.add_argument("--quick", action="store_true", help="fewer repeats; no files or club")
    parser.add_argument("--only", choices=PARTS, action="append", help="run just this part")
    parser.add_argument("--all", action="store_true", help="also list figures that have no target")
    asked = parser.parse_args()
    parts = asked.only or (PARTS[:6] if asked.quick else PARTS)
    began, figures = time.perf_counter(), []
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        for figure in measure(parts, asked.quick, Path(scratch), stack):
            print(
                f"\r{time.perf_counter() - began:4.0f} s {figure.what[:70]:70}",
                end="",
                file=sys.stderr,
            )
            figures.append(figure)
        print(file=sys.stderr)
        judged = [each for each in figures if each.target is not None or "floor" in each.what]
        print(table(figures if asked.all else judged))
    return any(each.missed for each in figures)


sys.exit(main())
