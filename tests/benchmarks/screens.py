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
# The commands that change most of what a core page reads.
CHANGES = {
    "shipyard:ship": ("mood/", {"mood": -1, "reason": "A flogging"}),
    "voyages:voyage": ("sail/", {}),
    "battles:battle": ("next/", {}),
}


def ratio(these, those):
    """Of replies that took turns. Each is held against its neighbour, at the same machine speed."""
    return median(one.seconds / other.seconds for one, other in zip(these, those, strict=False))


class Timings:
    """Replies, less their bodies, by what was timed and on which site."""

    def __init__(self):
        self.replies = {}

    def note(self, what, size, site, reply):
        site.set_floor(reply).body = b""
        self.replies.setdefault(what, {}).setdefault(size, []).append(reply)

    def at(self, what, size="year", figure="floors"):
        return median(getattr(each, figure) for each in self.replies[what][size])

    def queries(self, what, size="year"):
        return max(each.queries for each in self.replies[what][size])

    def figure(self, title, what, target):
        """On whichever of a first evening and a year it is slower."""
        sizes = [size for size in ("evening", "year") if size in self.replies[what]]
        size = max(sizes, key=lambda size: self.at(what, size))
        note = f"{1000 * self.at(what, size, 'seconds'):.1f} ms, {self.queries(what, size)} queries"
        return Figure(f"{title}: {what}", self.at(what, size), target, "× floor", note)

    def growth(self, kind):
        """How much slower each thing is, and how many more queries it makes, after ten years."""
        flat = [
            what
            for what, sizes in self.replies.items()
            if {"year", "decade"} <= sizes.keys() and not NOT_FLAT.search(what)
        ]
        ratios = {
            what: ratio(self.replies[what]["decade"], self.replies[what]["year"]) for what in flat
        }
        worst = max(ratios, key=ratios.get)
        note = f"{worst}; the median {kind} takes {median(ratios.values()):.2f} ×"
        yield Figure(f"Ten times the history, worst {kind}", ratios[worst], 1.2, "×", note)
        more = [what for what in flat if self.queries(what, "decade") > self.queries(what)]
        what = f"{kind.title()}s with more queries after ten times the history"
        yield Figure(what, len(more), 0, "", ", ".join(more))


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
                            reply = client.get(alike[turn % len(alike)], partial)
                            timings.note(what, size, sites[size], reply)
    return timings, found


def time_following(site, pages, timings, repeats):
    """A player's screen just after the GM has changed it, when what the server kept is no use."""
    gm, player = site.client(), site.client("player")
    before = crawl.undo_step(crawl.frame(gm))
    for name, (command, fields) in CHANGES.items():
        for page in pages[name]:
            for turn in range(repeats // 2):
                if gm.post(page + command, fields.items(), page, seed=turn).status == 200:
                    reply = player.get(page, partial=True)
                    timings.note(f"{name}, player, after a change", "year", site, reply)
                    crawl.step_back(gm, page, before)
        assert f"{name}, player, after a change" in timings.replies


def time_actions(sites, found, repeats):
    """The sites take turns here too."""
    timings = Timings()
    walks = [
        forms.every_form(site, {who: found[who][size] for who in found}, repeats)
        for size, site in sites.items()
    ]
    for sent in zip_longest(*walks):
        for (size, site), timed in zip(sites.items(), sent, strict=True):
            if timed:
                timings.note(timed[0], size, site, timed[1])
    return timings


def figures(sites, repeats):
    year, evening = sites["year"], sites["evening"]
    pages, found = time_pages(sites, repeats)
    time_following(year, found["player"]["year"], pages, repeats)
    actions = time_actions(sites, found, repeats // 2)
    yield from pages.growth("page")
    yield from actions.growth("action")

    moments = evening.fill("moments")
    for name, reply in forms.at_moments(evening, moments, repeats // 2):
        (actions if reply.method == "POST" else pages).note(name, "evening", evening, reply)
    for name, reply in forms.outside(evening, repeats // 2):
        pages.note(name, "evening", evening, reply)
    floor = median(year.floor() for _ in range(50))
    yield Figure("The floor: a signed-in view that renders nothing", 1000 * floor, None, "ms")
    yield from _of_pages(pages)
    yield from _of_actions(actions)

    reached = {what.split(",")[0] for what in (*pages.replies, *actions.replies)}
    for name, reply in forms.one_offs(evening, moments):
        reached.add(name)
        yield Figure(f"Once: {name}", 1000 * reply.seconds, None, "ms")
    missed = sorted({it.name for it in routes() if not it.name.startswith("admin:")} - reached)
    yield Figure("Addresses that were not timed", len(missed), 0, "", ", ".join(missed))


def _of_pages(pages):
    core = [what for what in pages.replies if what.split(",")[0] in CORE_PAGES]
    for what, sizes in pages.replies.items():
        is_page = "html" in next(iter(sizes.values()))[0].headers["Content-Type"]
        if what in core:
            yield pages.figure("Core page", what, 5)
        else:
            yield pages.figure("Page" if is_page else "File", what, 9 if is_page else None)
    most = max(pages.queries(what, size) for what in core for size in pages.replies[what])
    yield Figure("Most queries on a ship, voyage or battle page", most, 8, "queries")


def _of_actions(actions):
    timed = {
        what: actions.figure("Action", what, None if what in RUNS else 10)
        for what, sizes in actions.replies.items()
        if sizes.keys() != {"decade"}
    }
    yield from timed.values()
    ordinary = [figure.value for what, figure in timed.items() if what not in RUNS]
    what = f"An ordinary action with its partial, median of {len(ordinary)}"
    yield Figure(what, median(ordinary), 10, "× floor")
