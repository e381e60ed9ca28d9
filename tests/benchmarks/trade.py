"""The Port page, a price and the ranking of runs, on the first day and after ten years."""

import random
from statistics import median

from tests.benchmarks import crawl
from tests.benchmarks.report import Figure

VISITS = {"on the first day": 0, "after ten years": 365}


def figures(site, repeats):
    tables = {age: site.fill(f"trade {visits}") for age, visits in VISITS.items()}
    for age, found in tables.items():
        yield from port_page(site, found, age, 3 * repeats)
    yield from prices(site, tables, 10 * repeats)
    yield from runs(site, tables["after ten years"], 2 * repeats)


def port_page(site, found, age, repeats):
    for who in ("gm", "player"):
        client = site.client(who, found)
        page = f"{client.home}ships/{found['brig']}/port/"
        reply, what = site.typical(client, page, repeats), f"The Port page, {who}, {age}"
        assert "As much as fits" in reply.text
        yield Figure(what, reply.floors, 6, "× floor", f"{1000 * reply.seconds:.1f} ms")
        yield Figure(f"{what}: queries", reply.queries, 10, "")


def prices(site, tables, repeats):
    """The two take turns, so that the machine's own drift falls on both."""
    asked, times = {}, {age: [] for age in tables}
    for age, found in tables.items():
        client, here = site.client(found=found), found["places"]["Port Royal"]
        asked[age] = client, f"{client.home}ships/{found['brig']}/port/deal/quote/?place={here}"
    for tons in range(1, repeats + 1):
        for age, (client, address) in asked.items():
            reply = client.get(f"{address}&good=rum&tons={tons}")
            assert "and likely" in reply.text
            times[age].append(reply.seconds)
    first, last = map(median, times.values())
    note = f"{1000 * last:.1f} ms against {1000 * first:.1f}"
    yield Figure("A price after ten years, against the first day", last / first, 1.2, "×", note)


def runs(site, found, ports):
    """Each time from a port that she has just come to, so that no passage is known already."""
    client, times = site.client(found=found), {}
    page, before = f"{client.home}chart/", crawl.undo_step(crawl.frame(client))
    others = sorted(set(found["places"]) - {"Port Royal"})
    for name in ["Port Royal", *random.Random(5).sample(others, ports)]:
        address = f"{client.home}places/{found['places'][name]}/ship/"
        client.post(address, [("ship", found["brig"])], page)
        reply = client.get(f"{client.home}ships/{found['brig']}/port/counsel/")
        assert "Best runs" in reply.text
        times[name] = reply.seconds
        crawl.step_back(client, page, before)
    yield Figure("A server's first ranking of runs", 1000 * times.pop("Port Royal"), None, "ms")
    worst = max(times, key=times.get)
    note = f"from {worst}; the median is {1000 * median(times.values()):.0f} ms"
    yield Figure("The ranking of runs, the slowest", 1000 * times[worst], 100, "ms", note)
