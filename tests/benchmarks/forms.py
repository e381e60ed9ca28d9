"""Sends the forms that the screens offer. Each function yields a name and its timed reply."""

import io
import re
import time

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.benchmarks import crawl
from tests.benchmarks.sites import Client

# Undo does not take these back. They go in this order, since the last leaves nothing to time.
FINAL = (
    *("campaigns:switch_dice", "shipyard:delete_design", "campaigns:set_gm"),
    *("campaigns:sign_out_member", "campaigns:remove_member", "delete_campaign"),
)
LEFT_ALONE = (*FINAL, "campaigns:preview", "campaigns:undo", "campaigns:redo")
NO_FORMS = re.compile(r"export|recap|log_csv|log_markdown|odds|forecast|food|picture")
ANSWER = "campaigns:answer"
# Each finishes or replaces the step before it, so it is repeated only with that step.
ONCE = (ANSWER, "campaigns:spend_benny")
NOT_PLAY = ("campaigns:note", "campaigns:roll", "voyages:note")
DEEPEST = 3
NOTICE = re.compile(r'class="notice[^>]*>([^<]*)')


def every_form(site, pages, repeats):
    """Send each kind of form, and any that its answer brings up; then undo."""
    gm, timed = site.client(), set()
    for who, found in pages.items():
        client = site.client(who)
        for name, alike in found.items():
            for page in () if NO_FORMS.search(name) else alike:
                yield from _send(client, gm, page, timed, repeats)


def _offered(client, page):
    for form in crawl.Screen(client.get(page).text).forms:
        for action, fields in form.ways():
            yield crawl.name_of(action), action, fields


def _send(client, gm, page, timed, repeats, depth=0):
    home, offered, page = None, _offered(client, page), crawl.HOSTS.get(page, page)
    for name, action, fields in offered:
        if name in timed or name in LEFT_ALONE:
            continue
        finishers = set()
        for turn in range(1 if name in ONCE else repeats):
            home = home or crawl.frame(gm)
            # An action that cancels an open question cannot be undone back to it.
            if crawl.undo_step(home).startswith("pending") and name != ANSWER:
                break
            seen = crawl.revision(home)
            fresh = [(key, seen if key == "base_revision" else value) for key, value in fields]
            reply = client.post(action, fresh, page, seed=f"{name} {turn}")
            if quote := reply.headers["Quote"]:
                reply = client.post(action, [*fresh, ("quote", quote)], page, seed=f"{name} {turn}")
            if reply.status != 200:
                break
            timed.add(name)
            yield name, reply
            # Past a note, a Benny would replace the step that all this is undone back to.
            if depth < DEEPEST and (finishers or not turn) and name not in NOT_PLAY:
                timed -= finishers
                then, untimed = reply.headers["HX-Redirect"] or page, set(ONCE) - timed
                yield from _send(client, gm, then, timed, repeats, depth + 1)
                finishers = untimed & timed
            if name in ONCE:
                return
            for undone in crawl.step_back(gm, page, crawl.undo_step(home)):
                yield "campaigns:undo", undone
            home = None


def _post(client, address, fields, page):
    """With its total, if it has one, and any `file` as an upload."""
    if "file" in fields:
        file = SimpleUploadedFile("file.csv", fields["file"].encode())
        return client.upload(address, fields | {"file": file}, page)
    fields = fields | {"base_revision": crawl.revision(crawl.frame(client))}
    reply = client.post(address, fields.items(), page, seed=address)
    if quote := reply.headers["Quote"]:
        reply = client.post(address, [*fields.items(), ("quote", quote)], page, seed=address)
    return reply


def checked(address, reply):
    assert reply.status < 400, f"{address} gave {reply.status}: {NOTICE.findall(reply.text)}"
    return crawl.name_of(address), reply


def at_moments(site, moments, repeats):
    gm = site.client(found=moments)
    for address, fields, page in moments["again"]:
        before = crawl.undo_step(crawl.frame(gm))
        for _ in range(repeats):
            reply = gm.get(address) if fields is None else _post(gm, address, fields, page)
            yield checked(address, reply)
            crawl.step_back(gm, page, before)
        # So that a forecast is not still running behind the next.
        while fields is None and "load delay" in gm.get(address).text:
            time.sleep(0.1)


def outside(site, repeats):
    """Pages that no link in a campaign leads to."""
    gm = site.client()
    stores = f"quote/?command={crawl.pages(gm)['shipyard:port'][0]}stores/&days=90"
    parts = ("designer/hulls/?sort=price", "designer/draft/?hull=medium-sloop", stores, "imported/")
    pages = ("/", "/rules/", "/signin/", "/password/", "/healthz")
    for address in (*pages, *(gm.home + each for each in parts)):
        for _ in range(repeats):
            yield checked(address, gm.get(address))


def one_offs(site, moments):
    """What is the admin's, needs a file or cannot be undone. It ruins the site."""
    admin = Client(site.port, moments["admin"], "/admin/")
    for alike in crawl.pages(admin, 1).values():
        yield checked(alike[0], admin.get(alike[0]))
    for address, fields, page in moments["once"]:
        yield checked(address, _post(site.client(found=moments), address, fields, page))

    gm = site.client()
    home, pages = gm.home, crawl.pages(gm)

    exported = gm.get(f"{home}export/")
    yield checked(f"{home}export/", exported)
    file = SimpleUploadedFile("campaign.weathergage", exported.body)
    yield checked("/import/", gm.upload("/import/", {"file": file}))
    picture = io.BytesIO()
    Image.effect_mandelbrot((3000, 2000), (-2, -1, 1, 1), 100).save(picture, "PNG")
    chart = {"name": "A map", "picture": SimpleUploadedFile("map.png", picture.getvalue())}
    uploaded = gm.upload(f"{home}charts/new/", chart, home)
    yield checked(f"{home}charts/new/", uploaded)
    own = uploaded.headers["HX-Redirect"]
    yield checked(f"{own}picture/", gm.get(f"{own}picture/"))

    step = crawl.undo_step(crawl.frame(gm))
    for address, fields in (
        (f"{home}undo/", {"step": step}),
        (f"{home}redo/", {"step": step}),
        (f"{own}remove/", {}),
        (f"{home}preview/", {"on": "on"}),
        (f"{home}preview/", {}),
        ("/campaigns/new/", {"name": "Another"}),
        ("/campaigns/sample/", {}),
    ):
        yield checked(address, gm.post(address, fields.items(), home))

    for wanted in FINAL:
        sent = (
            gm.post(action, fields, page)
            for name, alike in pages.items()
            for page in (() if NO_FORMS.search(name) else alike)
            for offered, action, fields in _offered(gm, page)
            if offered == wanted
        )
        done = next((reply for reply in sent if reply.status == 200), None)
        assert done, f"No screen offers {wanted}"
        yield wanted, done
    yield checked(f"{home}bring-back/", gm.post(f"{home}bring-back/", (), home))
    yield checked("/signout/", gm.post("/signout/", (), home))
