"""Fills a data folder with campaigns to time.

An evening is played by real actions, with seeded dice. Longer histories repeat its steps,
events, finished voyages and battles and lost ships: playing 20,000 actions would take minutes.
"""

import json
import random
import time
import uuid
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import F
from django.test import Client
from django.utils import timezone
from msgspec.structs import replace

from battles.models import BattleRow
from battles.rules.battle import Phase
from campaigns.access import SEATS
from campaigns.actions import characters, people, play
from campaigns.actions.tables import revise
from campaigns.middleware import RENEWED
from campaigns.models import Campaign
from campaigns.rules.chapters import Chapter
from engine.actions import runner, snapshots
from engine.core.roller import Roller
from engine.core.state import Refusal
from engine.models import Event
from engine.models.entities import entity_rows
from shipyard.actions import chest, market, port, yard
from shipyard.models import HullRow, ShipRow
from tables.house import draft, plan_change
from tests.benchmarks.moments import set_up
from tests.support import staging
from tests.support.cast import Person
from tests.support.factories import default_world, place
from tests.support.house import recap_lines
from tests.support.trade import MERCHANT, aboard, quay
from tests.voyages.support import on_earth
from tests.world.support import found as port_named
from tests.world.support import in_port, now
from voyages.actions import courses, places, plotting, sailing, traffic
from voyages.demo import set_sail
from voyages.models import VoyageRow
from voyages.queries.waters import world_for
from voyages.rules.routes import TypedLeg
from voyages.rules.sailing import OnEncounter, sail
from weathergage import startup
from weathergage.backup.archive import StepPart
from weathergage.backup.exporting import history_of
from weathergage.backup.history_rows import HistoryWriter
from weathergage.demo import make_sample
from world.queries.gazetteer import gazetteer
from world.rules.places import Place
from world.rules.traffic import Repeat
from world.rules.wind import Wind

HULLS = ("small-sloop", "large-sloop", "tiny-brig", "small-brig", "medium-brig", "tiny-galleon")
AFLOAT = 30
# Each is within 30 miles of 1,200: downwind, across the wind, and against it.
PASSAGES = (("Bridgetown", "Port Royal"), ("Havana", "Portobelo"), ("Havana", "St Thomas"))
dice = random.Random(6)


def the_gm():
    return Person(Campaign.objects.order_by("pk")[0].members.get(is_gm=True))


def launch(gm):
    return staging.launch(gm, dice.choice(HULLS))


def battle(gm, until, ours=1, theirs=1):
    party = [launch(gm) for _ in range(ours)]
    return staging.battle(gm, until, party, dice.choice(HULLS), theirs)


def evening():
    gm = Person(make_sample(User.objects.create_user("gm")).member)
    chest.adjust_chest(gm.viewer, 5_000_000, "A king's ransom")
    ship = launch(gm)
    voyage = set_sail(gm.viewer, ship)
    for _ in range(8):
        with suppress(Refusal):
            sailing.sail_on(gm.viewer, voyage, 1, OnEncounter.LOG)
    sailing.end_voyage(gm.viewer, voyage, "Portobelo")
    gm.do("battles:settle", battle(gm, Phase.AFTERMATH, theirs=2))
    port.lie_in_port(gm.viewer, ship, 5)
    port.pay_wages(gm.viewer, ship)
    port.sell_ship(gm.viewer, ship)
    play.write_note(gm.viewer, "The governor has put a price on their heads.")


def age(entries):
    campaign, span = the_gm().campaign, the_gm().in_force
    times = entries // span
    finished = [
        *((BattleRow, each) for each in BattleRow.all(campaign, over=True)),
        *((VoyageRow, each) for each in VoyageRow.all(campaign) if each.ending),
        *((ShipRow, each) for each in ShipRow.all(campaign, fate__gt="")[:1]),
    ]
    ids = [{entity.id: uuid.uuid4() for _, entity in finished} for _ in range(times)]
    for renamed in ids:
        copies = [(row, replace(entity, id=renamed[entity.id])) for row, entity in finished]
        snapshots.save(campaign, [snapshots.Change(row, new.id, None, new) for row, new in copies])
    evening = list(history_of(campaign))
    for renamed in ids:
        writer = HistoryWriter(apps, campaign.pk)
        for part in evening:
            writer.add(_about_copies(part, renamed))
        writer.flush()
    # The sample's ships keep a long history, and the last step is one that can really be undone.
    chest.adjust_chest(the_gm().viewer, 1, "Found on the beach")


def _about_copies(part, renamed):
    if isinstance(part, StepPart):
        return part
    # Only the log of a thing that is over is read whole, so an old event is in no other.
    subject = part.subject and renamed.get(part.subject, uuid.uuid4())
    concerns = {renamed.get(uid, uid): public for uid, public in part.concerns.items()}
    return replace(part, subject=subject, concerns=concerns)


def stage():
    """Leave something in every state that has a screen, and say where the screens are."""
    gm = the_gm()
    player = Person(gm.campaign.members.get(is_gm=False))
    staging.stage(gm, player)
    while len(ShipRow.all(gm.campaign, fate="")) < AFLOAT:
        yard.make_ready(gm.viewer, dice.choice(HULLS))
    return seats(gm, player)


def moments():
    gm, again, once = set_up()
    admin = Client()
    admin.force_login(User.objects.create_superuser("admin"))
    cookie = admin.cookies[settings.SESSION_COOKIE_NAME].value
    return seats(gm) | {"again": again, "once": once, "admin": cookie}


def long_evening():
    """A week after the rest: a month at sea with its encounters, and three battles."""
    gm = the_gm()
    Event.objects.filter(campaign=gm.campaign).update(made=F("made") - timedelta(days=7))
    player = Person(gm.campaign.members.get(is_gm=False))
    convoy = [staging.manned(gm, player, "A passenger")]
    uid = plotting.plan_voyage(gm.viewer, convoy, "grid", Wind()).result
    plotting.add_legs(gm.viewer, uid, [TypedLeg(270, 9000, False, False)], "Port")
    sailing.weigh_anchor(gm.viewer, uid)
    for _ in range(30):
        with suppress(Refusal):
            sailing.sail_on(gm.viewer, uid, 1, OnEncounter.APPLY)
    for number in range(3):
        ours = [staging.manned(gm, player, f"Hand {number}")]
        gm.do("battles:settle", staging.battle(gm, Phase.AFTERMATH, ours))
        staging.answer_all(gm)
    recent = timezone.now() - timedelta(days=1)
    return Event.objects.filter(campaign=gm.campaign, made__gt=recent).count()


def chapters(many):
    gm, now = the_gm(), timezone.now()
    lines = tuple(recap_lines(gm, evening="on"))
    weeks = (now - timedelta(weeks=week + 1) for week in range(many))
    kept = (
        Chapter(uuid.uuid4(), "A chapter", dates="", lines=lines, began=it, ended=it)
        for it in weeks
    )
    place(gm.campaign, *kept)


def house_rows(many):
    gm = the_gm()
    rows = [draft(gm.viewer.tables, gm.viewer.tables.rows[HullRow]["cog"]) for _ in range(many)]
    for number, row in enumerate(rows):
        row.key = row.name = f"hull-{number}"
    revise(gm.viewer, plan_change(gm.viewer.tables, rows))


def trials():
    """A campaign of its own for the long runs: a convoy, a fleet action and two forecasts."""
    gm = Person(people.create_campaign(User.objects.get(), "Trials").member)
    gm.set_options(track_stores=False)

    def voyage(ships, heading, miles, legs=1):
        convoy = [launch(gm) for _ in range(ships)]
        uid = plotting.plan_voyage(gm.viewer, convoy, "grid", Wind()).result
        plotting.add_legs(gm.viewer, uid, [TypedLeg(heading, miles, False, False)] * legs, "Port")
        sailing.weigh_anchor(gm.viewer, uid)
        return uid

    def passage(*ports):
        uid = plotting.plan_voyage(gm.viewer, [launch(gm)], "caribbean", Wind()).result
        for name in ports:
            plotting.add_waypoint(gm.viewer, uid, port=name)
        courses.find_way_round(gm.viewer, uid)
        return uid

    young, old = voyage(3, 270, 25_000, 12), voyage(3, 270, 25_000, 12)
    for uid, days in ((young, 10), (old, 1000)):
        left = days
        while left:
            sailing.sail_on(gm.viewer, uid, min(left, 365), OnEncounter.LOG)
            left = days - VoyageRow.find(gm.campaign, uid).day.number
    gm.set_options(track_stores=True)
    return seats(gm) | {
        "young": young,
        "old": old,
        "fleet": battle(gm, Phase.ACTIONS, 10, 10),
        "duels": [battle(gm, Phase.ACTIONS) for _ in range(4)],
        "passages": [passage(*ports) for ports in PASSAGES],
    }


def world(cays, itineraries):
    """A campaign of its own, with so many places and itineraries, and two brigs under way."""
    gm = Person(people.create_campaign(User.objects.get(), "A crowded sea").member)
    gm.set_options(track_stores=False)
    sea, drafts = gazetteer(gm.campaign).sea("caribbean"), []
    ports = [each.name for each in sea.ports if each.name != "Acapulco"]
    while len(drafts) < cays:
        point = on_earth(dice.uniform(10, 30), dice.uniform(-95, -58))
        if not sea.coasts.inland(point):
            name, secret = f"Cay {len(drafts)}", len(drafts) % 5 == 0
            drafts.append(Place(uuid.uuid4(), name, point=point, secret=secret))
    place(gm.campaign, *drafts)
    for _ in range(itineraries):
        ship = yard.make_ready(gm.viewer, dice.choice(HULLS)).result
        calls = "\n".join(f"{name} {dice.randrange(6)}" for name in dice.sample(ports, 3))
        traffic.set_itinerary(gm.viewer, [ship], "caribbean", calls, repeat=Repeat.AT_ONCE)
    ids = {each.name: each.id for each in gazetteer(gm.campaign).places.values()}

    def under_way(start, end):
        brig = staging.launch(gm, "small-brig")
        places.put_ship(gm.viewer, ids[start], brig)
        voyage = courses.sail_here(gm.viewer, [brig], ids[end]).result
        sailing.weigh_anchor(gm.viewer, voyage)
        return voyage

    ports_of_world = [each.name for each in default_world().sea("world").ports]
    found = {"caribbean": ports, "world": ports_of_world, "places": ids, "moored": launch(gm)}
    found |= {"crossing": under_way("Texel", "Batavia")}
    found |= in_the_thick(gm, under_way("Vera Cruz", "Bridgetown"))
    found |= {"idle": yard.make_ready(gm.viewer, "medium-galleon").result}
    found |= {"hunted": next(iter(gazetteer(gm.campaign).traffic))}
    return seats(gm, Person(people.join(gm.campaign, "Mary"))) | found


def in_the_thick(gm, uid):
    """Sail on stops at every sighting, so here the days are timed without the requests."""
    voyage = VoyageRow.find(gm.campaign, uid)
    ships = tuple(ShipRow.all(gm.campaign, voyage=uid))
    waters, roller = world_for(gm.campaign, voyage, (), watching=True), Roller(dice.random)
    began, sightings = time.perf_counter(), 0
    while voyage.route and not voyage.halt and not (voyage.today and voyage.day.number > 30):
        voyage, ships = sail(voyage, ships, waters, roller, on_encounter=OnEncounter.LOG)
        sightings += len(voyage.encounters)
        voyage = replace(voyage, encounters=())
    days = voyage.day.number
    return {"day": (time.perf_counter() - began) / days, "days": days, "sightings": sightings}


def trade(visits):
    """A brig at Port Royal after so many visits, ten days apart, to the ports of the Caribbean."""
    gm = Person(people.create_campaign(User.objects.get(), "A trader").member)
    gm.set_options(markets=True, life_aboard=True, players_act=True, wind_belts=True, secret=3)
    chest.adjust_chest(gm.viewer, 5_000_000, "A backer")
    mary, brig = Person(people.join(gm.campaign, "Mary")), in_port(gm, "Port Royal", **MERCHANT)
    aboard(mary, brig)
    ports = [each.name for each in gazetteer(gm.campaign).sea("caribbean").ports]
    for name in [*dice.choices(ports, k=visits), "Port Royal"]:
        if (where := quay(gm, brig).place).name != name:
            places.put_ship(gm.viewer, (where := port_named(gm, name)).id, brig.id)
        stalls = quay(gm, brig).stalls
        if held := {it.name: it.tons for it in now(gm, brig).cargo}:
            lots = {key: held[it.good.name] for key, it in stalls.items() if it.good.name in held}
            market.deal(gm.viewer, brig.id, where.id, lots, False)
        goods = ["rum", "salt"] if name == "Port Royal" else dice.sample(sorted(stalls), 3)
        market.deal(gm.viewer, brig.id, where.id, dict.fromkeys(goods, Decimal(2)), True)
        if visits:
            port.lie_in_port(gm.viewer, brig.id, 10)
            port.pay_wages(gm.viewer, brig.id)
    ids = {each.name: each.id for each in gazetteer(gm.campaign).places.values()}
    return seats(gm, mary) | {"brig": brig.id, "places": ids}


def club(count):
    """So many tables, each a GM and five players, in a copy of one battle."""
    gm = Person(people.create_campaign(User.objects.create_user("gm"), "A table").member)
    uid = battle(gm, Phase.ACTIONS)
    for number in range(5):
        seat = Person(people.join(gm.campaign, f"Player {number}"))
        characters.make_character(seat.viewer, {"name": f"Hand {number}"})
    members = list(gm.campaign.members.order_by("pk"))
    entities = [
        snapshots.Change(row, p.id, None, p)
        for row in entity_rows().values()
        for p in row.all(gm.campaign)
    ]
    found = []
    for _ in range(count):
        campaign = Campaign.objects.create(name="A table")
        snapshots.save(campaign, entities)
        copies = [campaign.members.create(uid=m.uid, name=m.name, is_gm=m.is_gm) for m in members]
        found.append({"campaign": campaign.pk, "screens": [session_of(each) for each in copies]})
    return seats(gm) | {"battle": uid, "tables": found}


def session_of(member):
    session = SessionStore()
    session[SEATS] = {str(member.campaign_id): str(member.seat_key)}
    session[RENEWED] = timezone.now().date().isoformat()
    session.create()
    return session.session_key


def seats(gm, player=None):
    def cookie(person):
        return person.client.cookies[settings.SESSION_COOKIE_NAME].value

    campaign = gm.campaign
    return {
        "campaign": campaign.pk,
        "entries": gm.in_force,
        "gm": cookie(gm),
        "player": player and cookie(player),
    }


def fill(*steps):
    """Take each step, a name and perhaps a number, and print what the last one returns."""
    settings.ALLOWED_HOSTS.append("testserver")
    runner.chance = dice.random
    known = {
        each.__name__: each
        for each in (
            evening,
            age,
            stage,
            moments,
            trials,
            world,
            trade,
            club,
            long_evening,
            chapters,
            house_rows,
        )
    }
    startup.prepare()
    with transaction.atomic():
        for name, *numbers in map(str.split, steps):
            dice.seed(name)
            found = known[name](*map(int, numbers))
    print(json.dumps(found, default=str))
