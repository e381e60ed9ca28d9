"""Finds every page and command by following the screens' own links and forms."""

import html
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urlsplit

from django.urls import resolve

from voyages.forms.sailing import GENERIC_MAGE

LINK = re.compile(r'(?:href|hx-get|src)="([^"]+)"')
PART = re.compile(r'hx-get="([^"]+)"')
# For each part that a page asks for by itself, that page. Its forms are sent from there.
HOSTS = {}
# What a user would type where a form has no default, by command or by field.
TYPED = {
    "name": "Benchmark",
    "text": "A note",
    "note": "A note",
    "purpose": "Bribes",
    "reason": "A squall",
    "label": "A squall",
    "dollars": "9000",
    "price": "100",
    "tons": "1",
    "amount": "1",
    "value": "1",
    "heading": "NW",
    "miles": "20",
    "legs": "N 20",
    "x": "-84",
    "y": "25",
    "typed0": "",
    "place": "1",
    "title": "A comet",
    "pasted": "Gulls\nWhales",
    "shipyard:launch": {"gun.long-8.broadside": "8"},
    "shipyard:commit_refit": {"provisions": "10"},
    "shipyard:propose": {"provisions": "10"},
    "shipyard:muster": {"sailors": "1", "way": "discharge"},
    "shipyard:trade": {"way": "buy"},
    "campaigns:add_party": {"name": "A third"},
    "shipyard:adjust_chest": {"way": "in"},
    "shipyard:sell": {"with_cargo": "on"},
    "shipyard:move": {"shot": "8"},
    "shipyard:buy_stores": {"days": "61"},
    "shipyard:correct": {"hits": "1"},
    "shipyard:correct_hull": {"speed": "17"},
    "campaigns:edit_character": {"strength": "17"},
    "voyages:correct": {"miles": "7"},
    "voyages:rename": {"name": "Renamed"},
    "voyages:add_port": {"port": "Havana"},
    "voyages:mark_leg": {"uncharted": "on"},
    "voyages:set_wind": {"prevailing": "180"},
    "voyages:posts": {"mage": GENERIC_MAGE},
    "voyages:add_place": {"latitude": "20", "longitude": "-60"},
    "voyages:change_place": {"name": "Renamed"},
    "voyages:add_itinerary": {"calls": "Havana 3\nNassau"},
    "voyages:change_itinerary": {"name": "Renamed"},
    "world:change_faction": {"name": "Renamed"},
    "world:add_belt": {"corners": "81N 10W; 83N 0E"},
    "world:change_belt": {"name": "Renamed"},
    "shipyard:change_person": {"name": "Renamed"},
    "voyages:set_scale": {"x": "0", "y": "0", "x2": "100", "y2": "0"},
    "battles:start": {"hull": "small-brig", "own_hull": "large-sloop"},
    "battles:reinforce": {"hull": "small-brig"},
    "battles:correct": {"name": "Renamed"},
    "battles:correct_ship": {"handicap": "1"},
}


@dataclass
class Form:
    action: str
    fields: list = field(default_factory=list)
    buttons: list = field(default_factory=list)

    def ways(self):
        """Each button's address and fields, with the blanks filled in."""
        for action, pressed in self.buttons or [(self.action, [])]:
            typed = TYPED.get(name_of(action), {})
            fields = [(n, v or TYPED.get(n, "")) for n, v in self.fields if n not in typed]
            yield action, [*fields, *typed.items(), *pressed]


class Screen(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.forms, self.form, self.select = [], None, None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        it = dict(attributes)
        name, value = it.get("name"), it.get("value") or ""
        if tag == "form" and "hx-post" in it:
            self.form = Form(it["action"])
            self.forms.append(self.form)
        elif not self.form or "disabled" in it:
            return
        elif tag == "button" and it.get("type") != "button":
            pressed = [(name, value)] if name else []
            self.form.buttons.append((it.get("formaction", self.form.action), pressed))
        elif tag == "select":
            self.select = len(self.form.fields)
            self.form.fields.append((name, None))
        elif tag == "option" and self.select is not None:
            name, chosen = self.form.fields[self.select]
            if chosen is None or "selected" in it:
                self.form.fields[self.select] = (name, value)
        elif tag in ("input", "textarea") and name and name != "csrfmiddlewaretoken":
            sent = it.get("type") not in ("checkbox", "radio") or "checked" in it
            self.form.fields += [(name, value)] * sent

    def handle_endtag(self, tag):
        self.form = None if tag == "form" else self.form
        self.select = None if tag == "select" else self.select


def name_of(address):
    return resolve(urlsplit(address).path).view_name


def pages(client, most_of_a_kind=8):
    """Every page that can be reached from the campaign's home, by name; several of each."""
    found, queue = {}, [client.home]
    for address in queue:
        alike = found.setdefault(name_of(address), [])
        if address in alike or len(alike) == most_of_a_kind:
            continue
        reply = client.get(address)
        if reply.status == 200:
            alike.append(address)
            if "html" in reply.headers["Content-Type"]:
                links = map(html.unescape, LINK.findall(reply.text))
                HOSTS.update({html.unescape(it): address for it in PART.findall(reply.text)})
                queue += [each.split("#")[0] for each in links if each.startswith(client.home)]
    return {name: alike for name, alike in found.items() if alike}


def frame(client):
    """The cheapest screen that names the revision and the step to undo."""
    return client.get(f"{client.home}imported/", partial=True).text


def undo_step(text):
    return html.unescape(re.search(r'name="step" value="([^"]*)"', text)[1])


def revision(text):
    return re.search(r'data-revision="(\d+)"', text)[1]


def step_back(client, page, to):
    """Undo until the next step to undo is `to` again; return each step's reply."""
    replies = []
    step = undo_step(frame(client))
    while step != to:
        assert len(replies) < 20, f"Undo has gone past {to}, on {page}"
        reply = client.post(f"{client.home}undo/", [("step", step)], page)
        assert reply.status == 200, reply.text
        replies.append(reply)
        step = undo_step(frame(client))
    return replies
