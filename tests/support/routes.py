"""Every address that the site has, and every form on a page."""

import itertools
import re
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.db import transaction
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from engine.actions.pending import pending_actions
from engine.models.entities import entity_rows
from shipyard.models import ShipRow
from voyages.queries.waters import lined_up

UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass(frozen=True)
class Route:
    name: str
    takes: tuple[str, ...]
    view: object
    pattern: str

    @property
    def in_campaign(self):
        return "campaign_id" in self.takes

    @property
    def is_page(self):
        return hasattr(self.view, "shows")

    def paths(self, ids):
        """Its address with each of these ids, which are listed by the name that it gives them."""
        each_way = itertools.product(*(ids[name] for name in self.takes))
        [(blanks, _)] = normalize(self.pattern)
        return ["/" + blanks % dict(zip(self.takes, each, strict=True)) for each in each_way]


def routes(patterns=None, prefix="", takes=(), above=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        all_taken = (*takes, *each.pattern.regex.groupindex)
        pattern = above + each.pattern.regex.pattern.removeprefix("^")
        if isinstance(each, URLResolver):
            within = f"{prefix}{each.namespace}:" if each.namespace else prefix
            yield from routes(each.url_patterns, within, all_taken, pattern)
        else:
            yield Route(f"{prefix}{each.name or each.pattern}", all_taken, each.callback, pattern)


def ids_of(campaign):
    """Whatever a campaign has that an address can name."""
    ids = {
        f"{row._meta.verbose_name}_id": [entity.id for entity in row.all(campaign)]
        for row in entity_rows().values()
    }
    # A card of each kind: every ship would take long, and tell little more.
    cards = [ids[f"{kind}_id"] for kind in ("place", "faction", "person", "region", "itinerary")]
    others = ShipRow.all(campaign, party=None, fate="", battle=None)
    cards += [ids["ship_id"][:2], [ship.id for ship in others], ids["character_id"][:1]]
    return ids | {
        "subject_id": list(dict.fromkeys(itertools.chain(*cards))),
        "campaign_id": [campaign.pk],
        "member_id": list(campaign.members.order_by("-pk").values_list("uid", flat=True)),
        "gun_id": ids["firearm_id"],
        "place": [0, 1],
        "prep_id": list(lined_up(campaign)),
        "table": ["cannon"],
        "key": ["long-8"],
        "rolls": ["encounters"],
        "file_format": ["csv"],
        "asked": [each.asked for each in pending_actions(campaign).values()] or [1],
    }


def pages_of(ids):
    """Every page of a campaign that has these ids."""
    return [path for route in routes() if route.is_page for path in route.paths(ids)]


@contextmanager
def undone(*clients):
    """Whatever is done within is forgotten, by the database and by these browsers."""
    cookies = [deepcopy(client.cookies) for client in clients]
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    for client, jar in zip(clients, cookies, strict=True):
        client.cookies = jar


@dataclass
class Form:
    """`values` are what it sends untouched, `offers` all that it could, and `typed` its boxes."""

    action: str
    values: dict = field(default_factory=dict)
    offers: dict = field(default_factory=dict)
    typed: list = field(default_factory=list)
    other_actions: list = field(default_factory=list)


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.form, self.select = [], None, None

    def handle_starttag(self, tag, attrs):
        said = dict(attrs)
        name, value, kind = said.get("name"), said.get("value") or "", said.get("type", "text")
        if tag == "form" and said.get("method") == "post":
            self.form = Form(said.get("action"))
            self.forms.append(self.form)
        elif self.form is None:
            return
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select:
            self._offer(
                self.select, value, "selected" in said or self.select not in self.form.values
            )
        elif "formaction" in said:
            self.form.other_actions.append(said["formaction"])
        elif tag == "button" and name:
            self._offer(name, value, name not in self.form.values)
        elif tag in ("input", "textarea") and name and kind != "file":
            self._offer(name, value, kind not in ("checkbox", "radio") or "checked" in said)
            if kind not in ("checkbox", "radio", "hidden"):
                self.form.typed.append(name)

    def handle_endtag(self, tag):
        if tag == "select":
            self.select = None
        elif tag == "form":
            self.form = None

    def _offer(self, name, value, chosen):
        self.form.offers.setdefault(name, []).append(value)
        if chosen:
            self.form.values[name] = value


def forms_in(html):
    parser = _Forms()
    # Parsing the rest of a page would take longer than drawing it did.
    parser.feed("".join(re.findall(r"<form\b.*?</form>", html, re.DOTALL)))
    return parser.forms
