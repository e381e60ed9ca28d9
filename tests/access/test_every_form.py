"""Every form that a screen offers, with another campaign's ids and with the worst of typing."""

import pytest
from django.urls import resolve

from campaigns.actions.parties import add_party
from engine.models import Event
from engine.models.entities import entity_rows
from tests.support.cast import Person, notices
from tests.support.factories import MemberFactory, default_world
from tests.support.routes import UUID, forms_in, ids_of, pages_of, routes, undone
from tests.support.staging import lasting_stage, stage
from world.queries.gazetteer import gazetteer

MARKUP = "<i x=\"'>{{7*7}}"
LONG = "long " * 4000
AWKWARD = ("", " ", "\0", "-1", "1e999", "NaN", "9" * 40, "²", "1,5", "💀\u202e", MARKUP, LONG)
# What makes a form complete where it has no default, so that its other boxes are reached.
FILLED = {
    "name": "Typed",
    "text": "Typed",
    "purpose": "Typed",
    "reason": "Typed",
    "dollars": "900",
    "tons": "1",
    "price": "1",
    "value": "1",
    "heading": "NW",
    "miles": "20",
    "latitude": "20",
    "longitude": "-60",
    "calls": "Havana\nNassau",
    "corners": "70N 10W; 75N 0E",
    "months": "Thaw 30",
    "today": "3 Thaw 812",
    "title": "Typed",
    "pasted": "Gulls\nWhales",
}


# Every campaign has a table or a row by these keys.
SHARED_KEYS = ("table", "key", "rolls", "file_format")


def every_form(person, ids):
    """One of each command's forms for each set of fields, with the page that it is on."""
    found = {}
    for page in pages_of(ids):
        response = person.client.get(page)
        if response.status_code == 200 and "html" in response["Content-Type"]:
            for form in forms_in(response.text):
                form.values |= {n: FILLED[n] for n in FILLED if form.values.get(n) == ""}
                fields = frozenset(UUID.sub("", name) for name in form.offers)
                found.setdefault((resolve(form.action).view_name, fields), (page, form))
    return list(found.values())


def send(person, page, action, values):
    """As one who presses again when shown a fresh total."""
    headers = {"HX-Request": "true", "HX-Current-URL": page}
    answer = person.client.post(action, values, headers=headers)
    if "Quote" in answer:
        return person.client.post(action, values | {"quote": answer["Quote"]}, headers=headers)
    return answer


def saved_text(campaign):
    states = [row.objects.filter(campaign=campaign) for row in entity_rows().values()]
    newest = Event.objects.filter(campaign=campaign).order_by("-pk")[:5]
    return str([*(list(rows.values_list("state")) for rows in states), *newest.values()])


@pytest.fixture(scope="module")
def cast(django_db_setup, django_db_blocker):
    with lasting_stage(django_db_blocker) as people:
        yield people


@pytest.fixture(scope="module")
def gms_forms(cast):
    return every_form(cast[0], ids_of(cast[0].campaign))


@pytest.fixture
def gm(cast, db):
    with undone(cast[0].client):
        yield cast[0]


@pytest.fixture
def player(cast, db):
    with undone(cast[1].client):
        yield cast[1]


@pytest.fixture
def staged(gm):
    return ids_of(gm.campaign)


@pytest.fixture
def theirs(rival):
    stage(rival, Person(MemberFactory(campaign=rival.campaign)))
    # Every campaign's first party has the same id.
    return ids_of(rival.campaign) | {"party_id": [add_party(rival.viewer, "Theirs").result]}


def test_an_id_in_an_address_must_be_the_campaigns_own(staged, theirs, gm, rival):
    before = gm.campaign.revision, rival.campaign.revision
    for route in (each for each in routes() if each.in_campaign):
        for name in set(route.takes) & set(theirs) - {
            "campaign_id",
            "place",
            "asked",
            *SHARED_KEYS,
        }:
            path = route.paths(staged | {name: theirs[name]})[0]
            if route.is_page:
                assert gm.client.get(path).status_code == 404, path
            else:
                assert send(gm, "", path, FILLED).status_code in (404, 409, 422), path
    assert (gm.campaign.revision, rival.campaign.revision) == before


def test_an_id_in_a_form_must_be_the_campaigns_own(staged, theirs, gm, player, rival):
    kinds = {str(uid): kind for kind in staged.keys() - {"subject_id"} for uid in staged[kind]}
    kinds |= dict.fromkeys(map(str, default_world().factions), "faction_id")
    kinds |= dict.fromkeys(map(str, default_world().places), "place_id")
    kinds |= dict.fromkeys(map(str, gazetteer(gm.campaign).belts), "region_id")
    revision, tried = rival.campaign.revision, set()
    for person in (gm, player):
        for page, form in every_form(person, staged):
            for name, offered in form.offers.items():
                for kind in {kinds[each] for each in offered if UUID.fullmatch(each)}:
                    foreign = str(theirs[kind][0])
                    with undone(person.client):
                        answer = send(person, page, form.action, form.values | {name: foreign})
                        assert answer.status_code < 500
                        assert foreign not in saved_text(gm.campaign), (form.action, name)
                        assert rival.campaign.revision == revision
                    tried.add(kind)
    assert tried >= {"ship_id", "character_id", "member_id", "chart_id", "party_id"}
    assert tried >= {"faction_id", "person_id"}


@pytest.mark.parametrize("typed", AWKWARD, ids=lambda typed: ascii(typed[:8]))
def test_whatever_is_typed_is_taken_as_text_or_refused_with_a_reason(gms_forms, gm, typed):
    tried = set()
    for page, form in gms_forms:
        command = resolve(form.action).view_name
        for name in form.typed:
            # The designer has a box for each gun on each mount, all of one kind.
            if (box := (command, UUID.sub("", name).partition(".")[0])) in tried:
                continue
            tried.add(box)
            with undone(gm.client):
                # A refusal leaves its page as it was, so a light one will do to carry the message.
                light = page if typed is MARKUP else gm.url("imported")
                answer = send(gm, light, form.action, form.values | {name: typed})
                if answer.status_code == 200:
                    if light != page and "HX-Redirect" not in answer:
                        assert gm.client.get(page).status_code in (200, 302, 404), box
                    if typed is LONG:
                        assert LONG[:3000] not in saved_text(gm.campaign), box
                    if typed is MARKUP and "HX-Redirect" in answer:
                        answer = gm.client.get(answer["HX-Redirect"])
                else:
                    assert answer.status_code == 422 and notices(answer), box
                    assert len(str(notices(answer))) < 1000, box
                assert MARKUP not in answer.text, box
    assert len(tried) > 100
