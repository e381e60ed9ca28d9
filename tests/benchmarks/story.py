"""A recap and the story page, after a year and after ten; and pages of play with house tables."""

from statistics import median

from tests.benchmarks import crawl
from tests.benchmarks.report import Figure
from tests.benchmarks.screens import CORE_PAGES

CHAPTERS = {"year": 52, "decade": 520}
HOUSE_ROWS = 200


def figures(sites, repeats):
    events = {size: sites[size].fill("long_evening") for size in CHAPTERS}
    for size, many in CHAPTERS.items():
        sites[size].fill(f"chapters {many}")
    for who in ("gm", "player"):
        replies = in_turn(sites, who, "journal/recap/?evening=on", 3 * repeats)
        assert all(" fights " in each[-1].text for each in replies.values())
        year, decade = (median(it.seconds for it in each) for each in replies.values())
        queries = replies["decade"][-1].queries
        note = f"{1000 * decade:.1f} ms, {queries} queries, {events['decade']} events"
        floors = median(each.floors for each in replies["decade"])
        yield Figure(f"A recap of an evening after ten years, {who}", floors, 10, "× floor", note)
        note = f"{1000 * decade:.1f} ms against {1000 * year:.1f}"
        yield Figure(f"That recap, against one after a year, {who}", decade / year, 1.2, "×", note)
    for size, replies in in_turn(sites, "player", "story/", repeats).items():
        seconds = median(each.seconds for each in replies)
        yield Figure(f"The story, of {CHAPTERS[size]} chapters", 1000 * seconds, None, "ms")
    yield from house_tables(sites["year"], repeats)


def in_turn(sites, who, page, repeats):
    clients, replies = {size: sites[size].client(who) for size in CHAPTERS}, {}
    for _ in range(repeats + 1):
        for size, client in clients.items():
            replies.setdefault(size, []).append(
                sites[size].set_floor(client.get(client.home + page))
            )
    return {size: each[1:] for size, each in replies.items()}


def house_tables(site, repeats):
    clients = [site.client(who) for who in ("gm", "player")]
    names = (*CORE_PAGES, "campaign", "shipyard:port", "shipyard:designer", "voyages:chart")
    pages = [
        (it, found[name][0]) for it in clients for found in [crawl.pages(it)] for name in names
    ]

    def queries():
        return [[client.get(page) for _ in range(2)][-1].queries for client, page in pages]

    before = queries()
    site.fill(f"house_rows {HOUSE_ROWS}")
    first = clients[0].get(pages[0][1])
    more = sum(max(now - was, 0) for was, now in zip(before, queries(), strict=True))
    yield Figure(
        f"Queries that {HOUSE_ROWS} house rows add to {len(pages)} pages of play", more, 0, ""
    )
    yield Figure(
        "The first page after a change to the house tables", 1000 * first.seconds, None, "ms"
    )
    listing = [clients[0].get(f"{clients[0].home}tables/hulls/").seconds for _ in range(repeats)]
    yield Figure(
        f"A house table with {HOUSE_ROWS} rows of its own", 1000 * median(listing), None, "ms"
    )
