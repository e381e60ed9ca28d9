"""Every page, partial and action, on each size of campaign, against the floor."""

import re
from itertools import zip_longest
from statistics import median

from tests.benchmarks import crawl, forms
from tests.benchmarks.report import Figure
from tests.support.routes import routes

CORE_PAGES = ("shipyard:ship", "voyages:voyage", "battles:battle")
# Timed elsewhere, since they are meant to grow with the history or answer before they are done.
NOT_FLAT = re.compile(r"export|recap|story|log_csv|log_markdown|odds|forecast")
# Runs of actions, which have targets of their own.
RUNS = ("voyages:sail_on", "battles:play_out")


def floor(client):
    """Back to back, and the best of five runs: the lowest floor makes the hardest targets."""
    return min(median(client.get("/floor/").seconds for _ in range(40)) for _ in range(5))


class Timings:
    """Seconds and queries, by what was timed and on which site."""

    def __init__(self):
        self.seconds, self.queries = {}, {}

    def note(self, what, size, reply):
        self.seconds.setdefault(what, {}).setdefault(size, []).append(reply.seconds)
        counts = self.queries.setdefault(what, {})
        counts[size] = max(counts.get(size, 0), reply.queries)

    def at(self, what, size="year"):
        return median(self.seconds[what][size])

    def growth(self):
        """How much slower each thing is, and how many more queries it makes, after ten years."""
        return {
            what: (self.at(what, "decade") / self.at(what), counts["decade"] - counts["year"])
            for what, counts in self.queries.items()
            if {"year", "decade"} <= counts.keys() and not NOT_FLAT.search(what)
        }


def time_pages(sites, repeats):
    """The sites take turns, so that a busy moment slows them all alike."""
    timings, found = Timings(), {}
    for who in ("gm", "player"):
        clients = {size: site.client(who) for size, site in sites.items()}
        found[who] = {size: crawl.pages(client) for size, client in clients.items()}
        for name in found[who]["year"]:
            if re.search("odds|forecast|export", name):
                continue
            core = name in CORE_PAGES
            for partial in (False, True) if core else (False,):
                what = f"{name}, {who}" + (", partial" if partial else "")
                for turn in range(repeats * (3 if core else 1)):
                    for size, client in clients.items():
                        if alike := found[who][size].get(name):
                            timings.note(what, size, client.get(alike[turn % len(alike)], partial))
    return timings, found


def time_actions(sites, found, repeats):
    """The sites take turns here too."""
    timings = Timings()
    walks = [
        forms.every_form(site, {who: found[who][size] for who in found}, repeats)
        for size, site in sites.items()
    ]
    for sent in zip_longest(*walks):
        for size, timed in zip(sites, sent, strict=True):
            if timed:
                timings.note(timed[0], size, timed[1])
    return timings


def figures(sites, repeats, quick):
    pages, found = time_pages(sites, repeats)
    base = floor(sites["year"].client())
    actions = time_actions({"year": sites["year"]} if quick else sites, found, max(repeats // 2, 3))
    yield Figure("The floor: a signed-in view that renders nothing", 1000 * base, None, "ms")

    def multiple(what, seconds, target, note=""):
        return Figure(what, seconds / base, target, "× floor", f"{1000 * seconds:.1f} ms{note}")

    for what, counts in pages.queries.items():
        core = what.split(",")[0] in CORE_PAGES
        first = (
            f"; {1000 * pages.at(what, 'evening'):.1f} ms on a first evening"
            if "evening" in counts
            else ""
        )
        yield multiple(
            f"Page: {what}",
            pages.at(what),
            5 if core else None,
            f", {counts['year']} queries{first}",
        )
    most = max(
        n
        for what, each in pages.queries.items()
        if what.split(",")[0] in CORE_PAGES
        for n in each.values()
    )
    yield Figure("Most queries on a ship, voyage or battle page", most, 10, "queries")

    timed = [what for what in actions.seconds if "year" in actions.seconds[what]]
    ordinary = {what: actions.at(what) for what in timed if what not in RUNS}
    slowest = max(ordinary, key=ordinary.get)
    yield multiple(
        f"An ordinary action with its partial, median of {len(ordinary)}",
        median(ordinary.values()),
        10,
    )
    yield multiple("The slowest ordinary action", ordinary[slowest], 10, f", {slowest}")
    for what in timed:
        yield multiple(f"Action: {what}", actions.at(what), None)

    for kind, timings in (("page", pages), ("action", actions)):
        if growth := timings.growth():
            ratios = {what: ratio for what, (ratio, _) in growth.items()}
            worst = max(ratios, key=ratios.get)
            note = f"{worst}; the median {kind} takes {median(ratios.values()):.2f} ×"
            yield Figure(f"Ten times the history, worst {kind}", ratios[worst], 1.2, "×", note)
            more = {what: extra for what, (_, extra) in growth.items() if extra > 0}
            yield Figure(
                f"{kind.title()}s with more queries after ten times the history",
                len(more),
                0,
                "",
                ", ".join(more),
            )

    if quick:
        return
    reached = {what.split(",")[0] for what in (*pages.seconds, *actions.seconds)}
    for name, reply in forms.one_offs(sites["evening"]):
        reached.add(name)
        yield multiple(f"Once: {name}", reply.seconds, None)
    addresses = {each.name for each in routes() if not each.name.startswith("admin:")}
    missed = sorted(each for each in addresses - reached if not re.search("odds|forecast", each))
    yield Figure("Addresses that were not timed", len(missed), None, "", ", ".join(missed))
