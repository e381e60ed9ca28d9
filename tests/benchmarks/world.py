"""The Chart, sailing and routes, with 500 places of the GM's and 200 ships on itineraries."""

import io
import random
from statistics import median

from tests.benchmarks import crawl
from tests.benchmarks.report import Figure
from tests.benchmarks.trials import repeated

CHART_PAGES = ("", "?days=40", "?chart=world", "places/", "traffic/", "?find=cay+1")


def figures(site, repeats):
    found = site.fill("world 500 200")
    client = site.client(found=found)
    yield from chart(site, found, repeats)
    page = f"{client.home}voyages/{found['crossing']}/"
    seconds = repeated(client, page, "sail-on/", [("days", 30), ("on_encounter", "log")], repeats)
    yield Figure("Sail on across an ocean, with traffic, each day", 1000 * seconds / 30, 3, "ms")
    note = f"{found['sightings']} sightings in {found['days']} days"
    yield Figure("A day's rules in the thick of the traffic", 1000 * found["day"], 3, "ms", note)
    yield from routes(client, found, 3 * repeats)
    calls = [
        ("ships", found["idle"]),
        ("calls", "Cádiz 30\nVera Cruz 60\nHavana 10"),
        ("repeat", "every year"),
    ]
    seconds = repeated(client, client.home, "itineraries/new/", calls, 1)
    yield Figure("Set the plate fleet's itinerary", 1000 * seconds, None, "ms")
    yield from imports(client)


def chart(site, found, repeats):
    client, small = site.client(found=found), site.client(found=site.fill("world 5 2"))
    for who in ("gm", "player"):
        reader = site.client(who, found)
        for page in (*CHART_PAGES, f"{found['places']['Havana']}/"):
            reply = site.typical(reader, f"{reader.home}chart/{page}", repeats)
            if reply.status == 200:
                what = f"The crowded Chart, {who}: /{page if len(page) < 20 else 'a card'}"
                note = f"{1000 * reply.seconds:.1f} ms, {reply.queries} queries"
                yield Figure(what, reply.floors, 15, "× floor", note)
    many, few = ([each.get(f"{each.home}chart/") for _ in "12"][-1] for each in (client, small))
    note = f"{many.queries} against {few.queries}"
    yield Figure("The crowded Chart's extra queries", many.queries - few.queries, 0, "", note)
    page, firsts = f"{client.home}voyages/{found['crossing']}/", []
    before = crawl.undo_step(crawl.frame(client))
    for _ in range(min(repeats, 10)):
        client.post(f"{page}sail-on/", [("days", 1), ("on_encounter", "log")], page)
        firsts.append(site.set_floor(client.get(f"{client.home}chart/")))
    crawl.step_back(client, page, before)
    note = f"{1000 * median(each.seconds for each in firsts):.1f} ms"
    floors = median(each.floors for each in firsts)
    yield Figure("The crowded Chart, just after a day", floors, 15, "× floor", note)


def routes(client, found, pairs):
    """Sail here: the shortest and the fastest together, between ports drawn at random."""
    dice, page = random.Random(4), f"{client.home}chart/"
    before = crawl.undo_step(crawl.frame(client))

    def send(port, command, field, ship=found["moored"]):
        reply = client.post(
            f"{client.home}places/{found['places'][port]}/{command}", [(field, ship)], page
        )
        assert reply.status == 200, reply.text
        return reply.seconds

    def sail_here(start, end):
        send(start, "ship/", "ship")
        seconds = send(end, "sail/", "ships")
        crawl.step_back(client, page, before)
        return seconds

    for waters, target, first in (
        ("caribbean", 100, ("Havana", "Nassau")),
        ("world", 1000, ("Lisbon", "Goa")),
    ):
        yield Figure(f"A server's first route: {waters}", 1000 * sail_here(*first), None, "ms")
        asked = [tuple(dice.sample(found[waters], 2)) for _ in range(pairs)]
        times = {pair: sail_here(*pair) for pair in asked}
        worst = max(times, key=times.get)
        note = f"{' to '.join(worst)}; the median is {1000 * median(times.values()):.0f} ms"
        yield Figure(f"Sail here, the slowest: {waters}", 1000 * times[worst], target, "ms", note)
    address = f"{client.home}itineraries/{found['hunted']}/intercept/"
    send("Port Royal", "ship/", "ship")
    reply = client.post(address, [("ships", found["moored"])], page)
    assert reply.status == 200, reply.text
    yield Figure("Intercept", 1000 * reply.seconds, None, "ms")


def imports(client):
    rows = (f"Rock {n},{-30 - n % 20},{-30 + n / 100}\n" for n in range(1500))
    sheet = io.BytesIO("".join(["name,latitude,longitude\n", *rows]).encode())
    sheet.name = "rocks.csv"
    reply = client.upload(f"{client.home}places/import/", {"file": sheet}, f"{client.home}chart/")
    assert reply.status == 200, reply.text
    yield Figure("Import 1,500 places, up to the limit", reply.seconds, None, "s")
