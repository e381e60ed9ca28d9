"""Long runs, forecasts, dice, weights, files and commands."""

import gzip
import os
import random
import re
import sqlite3
import subprocess
import sys
import time
import timeit
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from statistics import median

import d20
from django.contrib.staticfiles import finders
from msgspec.structs import replace

from battles import forecasts as duels
from battles.rules import odds
from battles.rules.chase.state import Intent
from campaigns.rules.characters import CAPTAIN
from campaigns.rules.options import FULL_CAMPAIGN
from campaigns.rules.traits import trait_roll
from engine.core.roller import Roller
from engine.forecasts import run_all
from shipyard.rules.loadouts import outfit
from tests.balance.chases import play_chase, pursuit
from tests.battles.support import laid
from tests.benchmarks import crawl
from tests.benchmarks.report import Figure
from tests.support.factories import default_catalogue, default_loadouts
from world.rules.wind import Wind


def repeated(client, page, command, fields, repeats):
    """The median time of a command, undone after each go."""
    before, seconds = crawl.undo_step(crawl.frame(client)), []
    for _ in range(repeats):
        reply = client.post(page + command, fields, page)
        assert reply.status == 200, reply.text
        seconds.append(reply.seconds)
        crawl.step_back(client, page, before)
    return median(seconds)


def long_runs(site, found, repeats):
    client = site.client(found=found)
    young, old = (f"{client.home}voyages/{found[age]}/" for age in ("young", "old"))
    sail_on = [("days", 30), ("on_encounter", "log")]
    seconds = repeated(client, young, "sail-on/", sail_on, repeats)
    yield Figure("Sail on, three ships, for each day", 1000 * seconds / 30, 7, "ms")
    days = [repeated(client, page, "sail/", [], 2 * repeats) for page in (young, old)]
    note = f"{1000 * days[1]:.1f} ms against {1000 * days[0]:.1f} ms"
    yield Figure("Sail a day on day 1,000, against day 10", days[1] / days[0], 1.2, "×", note)
    seconds = repeated(client, f"{client.home}battles/{found['fleet']}/", "play-out/", [], repeats)
    yield Figure("Play out turn, ten ships against ten", 1000 * seconds, 200, "ms")


def the_picture(site, found):
    client = site.client(found=found)
    styles = Path(finders.find("css/seascape.css")).read_bytes()
    for ships, uid in ((2, found["duels"][0]), (20, found["fleet"])):
        drawn = re.search(
            r"<figure.*</figure>", client.get(f"{client.home}battles/{uid}/").text, re.S
        )
        size = sum(len(gzip.compress(part)) for part in (drawn[0].encode(), styles))
        yield Figure(
            f"The picture of {ships} ships and its styles, compressed", size / 1000, 15, "KB"
        )


def house_rules():
    """In the workers, as `forecast battle` runs them, between hulls drawn at random."""
    catalogue, loadouts, dice = default_catalogue(), default_loadouts(), random.Random()
    hulls = [it for it in catalogue.hulls.values() if not (it.is_boat or it.is_fort)]

    def wager(callings):
        hull = dice.choice(hulls)
        ours, theirs = (
            replace(outfit(hull, loadouts[key], catalogue, FULL_CAMPAIGN), id=uid)
            for key, uid in (
                ("pirate", duels.OURS),
                (dice.choice(list(loadouts)), duels.THEIRS),
            )
        )
        fight = laid(ours=[ours], theirs=[theirs], weight_of_metal=True)
        scenario = odds.Scenario(fight.saved(), tuple(each.ship for each in fight.vessels))
        return odds.BattleSetup((scenario,), duels.company(callings), True, fight.tables)

    kinds = {
        "battles by weight of metal": (odds.play, lambda: wager([])),
        "battles by weight of metal, with four PCs": (
            odds.play,
            lambda: wager(duels.callings_in_turn(4)),
        ),
        "chases": (play_chase, lambda: pursuit(wager([]), Intent.CLOSE, Wind())),
    }
    run_all(odds.play, wager([]), 100)
    for kind, (play, draw) in kinds.items():
        times = [
            1000 * timeit.timeit(partial(run_all, play, draw(), 1000), number=1) for _ in range(7)
        ]
        note = f"the slowest took {max(times):,.0f} ms"
        yield Figure(f"1,000 {kind}", median(times), 1000, "ms", note)


def forecasts(site, found):
    """Asked as a page asks. The first of each kind also starts the workers or loads their rules."""
    client = site.client(found=found)
    page = f"{client.home}battles/{found['duels'][0]}/"
    idle, busy = median(client.get(page).seconds for _ in range(15)), []
    kinds = {
        "passages of 1,200 miles": [f"voyages/{uid}/forecast/" for uid in found["passages"]],
        "one-against-one battles": [f"battles/{uid}/odds/" for uid in found["duels"]],
    }
    for kind, addresses in kinds.items():
        firsts, wholes = [], []
        for address in addresses:
            began, first = time.perf_counter(), None
            while True:
                text = client.get(client.home + address, partial=True).text
                if first is None and "of the real rules" in text:
                    first = time.perf_counter() - began
                if not (delay := re.search(r"load delay:(\d+)ms", text)):
                    break
                asks_again = time.perf_counter() + int(delay[1]) / 1000
                busy.append(client.get(page).seconds)
                time.sleep(max(asks_again - time.perf_counter(), 0))
            assert "1,000 runs" in text
            firsts.append(first)
            wholes.append(time.perf_counter() - began)
        slowest = "the slowest took {:,.0f} ms"
        yield Figure(
            f"1,000 {kind}", 1000 * median(wholes), 1000, "ms", slowest.format(1000 * max(wholes))
        )
        yield Figure(
            f"First figures of {kind}",
            1000 * median(firsts),
            300,
            "ms",
            slowest.format(1000 * max(firsts)),
        )
    note = f"{1000 * median(busy):.1f} ms against {1000 * idle:.1f} ms"
    yield Figure("A page while forecasts run, against idle", median(busy) / idle, 2, "×", note)


def on_a_busy_laptop(site, found):
    """A new server's first forecast, while other programs want every core twice over."""
    site.stop()
    client = site.start().client(found=found)
    address = f"{client.home}voyages/{found['passages'][0]}/forecast/"
    with ExitStack() as stack:
        for _ in range(2 * os.cpu_count()):
            hog = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(hog.kill)
        began = time.perf_counter()
        while "of the real rules" not in client.get(address, partial=True).text:
            time.sleep(0.06)
        seconds = time.perf_counter() - began
    yield Figure("First figures of a forecast on a busy laptop", seconds, 10, "s")


def trait_rolls():
    """A d6 and a wild die, both acing, the higher kept, +1; each with its faces put in words."""

    def ours():
        trait_roll(table, "Boating", CAPTAIN, 6, [("Handling", 1)])
        table.lines.clear()
        table.answers.clear()

    def theirs():
        return str(d20.roll("((1d6e6),(1d6e6))kh1+1"))

    table = Roller(random.SystemRandom().random)
    mine, other = (min(timeit.repeat(each, number=500, repeat=5)) / 500 for each in (ours, theirs))
    note = f"{1e6 * mine:.1f} µs against {1e6 * other:.0f} µs: {other / mine:.1f} × as fast"
    yield Figure("A trait roll's time, against the d20 package's", mine / other, 0.2, "×", note)


def weights(site):
    client = site.client()
    found = crawl.pages(client, 1)

    def weight(address):
        reply = client.get(address)
        assets = set(re.findall(r'(?:src|href|data-[a-z-]+)="(/static/[^"]+)"', reply.text))
        assets |= set(re.findall(r"&#34;(/static/[^&]+)&#34;", reply.text))
        size = len(reply.body) + sum(len(client.get(each).body) for each in assets)
        return size / 1000, "leaflet" in reply.text

    weighed = {name: weight(alike[0]) for name, alike in found.items() if "export" not in name}
    for charted, what, target in ((False, "without a chart", 60), (True, "with a chart", 250)):
        sizes = {name: size for name, (size, chart) in weighed.items() if chart == charted}
        heaviest = max(sizes, key=sizes.get)
        yield Figure(
            f"First load of a page {what}, compressed", sizes[heaviest], target, "KB", heaviest
        )


def growth(site):
    """The year's whole database, over its entries."""
    with closing(sqlite3.connect(site.folder / "weathergage.sqlite3")) as database:
        pages, size = (
            database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "page_size")
        )
    yield Figure(
        "Database growth for each action", pages * size / site.found["entries"] / 1000, 5, "KB"
    )


def start(site, repeats):
    seconds = []
    for _ in range(repeats):
        site.stop()
        began = time.perf_counter()
        client = site.start().client()
        client.get(client.home)
        seconds.append(time.perf_counter() - began)
    yield Figure("Start to first page", median(seconds), 1.5, "s")


def _command(site, *arguments):
    began = time.perf_counter()
    done = site.run(*arguments)
    assert done.returncode == 0, done.stderr
    return time.perf_counter() - began


def files(year, decade, scratch):
    for what, arguments in {
        "Backup": ("backup", "{}.zip"),
        "Export": ("campaign", "export", 1, "{}.campaign"),
        "Import": ("campaign", "import", "{}.campaign"),
    }.items():
        small, large = (
            _command(site, *(str(each).format(scratch / site.folder.name) for each in arguments))
            for site in (year, decade)
        )
        note = f"{large:.1f} s against {small:.1f} s"
        yield Figure(f"{what} with ten times the history", large / small, 12, "×", note)


def commands(site, scratch):
    site.stop()
    for arguments in (
        ("tables", "export", "hulls", scratch / "hulls.xlsx"),
        ("tables", "import", "hulls", scratch / "hulls.xlsx"),
        ("campaign", "list"),
        ("signin", "gm"),
        ("demo",),
        ("restore", scratch / f"{site.folder.name}.zip"),
    ):
        named = " ".join(each for each in arguments if isinstance(each, str))
        yield Figure(f"Command: {named}", _command(site, *arguments), None, "s")
    site.start()
