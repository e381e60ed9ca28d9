"""Factories. Pieces are built as plain state; `place` saves them in a campaign."""

import datetime
import uuid
from decimal import Decimal
from functools import cache

import factory
import msgspec
from django.contrib.auth.models import User

from campaigns.actions.people import create_campaign
from campaigns.models import Campaign, Member
from campaigns.rules.characters import Character
from campaigns.rules.party import FIRST_PARTY
from engine.actions import snapshots
from engine.core.dice import dice
from engine.models.entities import entity_rows
from engine.transactions import locked
from shipyard.models import tables
from shipyard.rules.catalogue import (
    MODIFICATION_EFFECTS,
    Cannon,
    Catalogue,
    Hull,
    Loadout,
    Modification,
    Prices,
)
from shipyard.rules.crew import Crew
from shipyard.rules.plans import Plan, build
from shipyard.rules.ship import Ship
from tables.loading import default_rows
from tables.rules.effects import read_effects
from tables.rules.roll_tables import RollResult, RollTable
from world.models.tables import NATIONS, PORTS, WINDS
from world.models.trade import GOODS, HARBOURS, RATES
from world.queries.gazetteer import Gazetteer
from world.rules.goods import Good, Harbour, Rates, Tariff
from world.rules.locations import Location, Where
from world.rules.places import Size

EXAMPLE_GUNS = {
    "long-16.bow": 2,
    "long-8.broadside": 6,
    "short-32.broadside": 4,
    "long-4.broadside": 4,
}


def defaults(kind, struct):
    """A default table by key, straight from its file, for tests of rules that need no database."""
    rows = [{"note": "", "cargo_name": ""} | row for row in default_rows(kind.defaults)]
    for row in rows:
        if "effects" in row:
            row["effects"] = msgspec.to_builtins(read_effects(row["effects"], MODIFICATION_EFFECTS))
    return {row["key"]: msgspec.convert(row, struct, strict=False) for row in rows}


@cache
def default_catalogue():
    amounts = {row["key"]: row["amount"] for row in default_rows(tables.PRICES.defaults)}
    return Catalogue(
        defaults(tables.HULLS, Hull),
        defaults(tables.CANNON, Cannon),
        defaults(tables.MODIFICATIONS, Modification),
        msgspec.convert(amounts, Prices),
    )


def default_loadouts():
    return defaults(tables.LOADOUTS, Loadout)


@cache
def default_world():
    """The built-in ports, nations and winds, straight from their files."""
    places, nations, belts = (
        {it.id: it for it in (kind.model(**row).entity() for row in default_rows(kind.defaults))}
        for kind in (PORTS, NATIONS, WINDS)
    )
    return Gazetteer({}, places, nations, {}, belts, {})


@cache
def default_tariff():
    rates = {row["key"]: row["amount"] for row in default_rows(RATES.defaults)}
    sizes = {Size[key.upper()]: each for key, each in defaults(HARBOURS, Harbour).items()}
    return Tariff(defaults(GOODS, Good), sizes, msgspec.convert(rates, Rates, strict=False))


def default_roll_table(kind):
    rows = [
        RollResult(
            int(row["low"]),
            int(row["high"]),
            row["title"],
            row.get("text", ""),
            read_effects(row.get("effects", ""), kind.vocabulary),
        )
        for row in default_rows(kind.defaults)
    ]
    return RollTable(kind.name, dice(kind.dice), tuple(rows))


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"gm{n}")
    first_name = "GM"
    password = factory.django.Password("fair winds 1715")


class CampaignFactory(factory.django.DjangoModelFactory):
    """A campaign with its GM and its party."""

    class Meta:
        model = Campaign

    name = "The Spanish Main"
    user = factory.SubFactory(UserFactory)
    options = None

    @classmethod
    def _create(cls, model_class, **fields):
        return create_campaign(**fields).campaign


class MemberFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Member

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence(lambda n: f"Player {n}")


class CharacterFactory(factory.Factory):
    class Meta:
        model = Character

    id = factory.LazyFunction(uuid.uuid4)
    name = factory.Sequence(lambda n: f"Hand {n}")


class ShipFactory(factory.Factory):
    """The party's example sloop, manned and stored, unless told otherwise."""

    class Meta:
        model = Ship

    class Params:
        hull = "medium-sloop"
        guns = EXAMPLE_GUNS
        berths = 60
        modifications = ()
        place = ""

    id = factory.LazyFunction(uuid.uuid4)
    name = factory.Sequence(lambda n: f"Sloop {n}")
    fit = factory.LazyAttribute(
        lambda it: (
            build(
                Plan(hull=it.hull, guns=it.guns, berths=it.berths, modifications=it.modifications),
                default_catalogue(),
            ).fit
        )
    )
    date = datetime.date(1715, 3, 1)
    party = FIRST_PARTY
    crew = factory.LazyAttribute(lambda it: Crew(it.fit.full_crew, it.fit.gunners_needed))
    provisions = factory.LazyAttribute(lambda it: Decimal(60 * it.crew.heads))
    shot = 4000
    location = factory.LazyAttribute(
        lambda it: Location(Where.PLACE, it.place) if it.place else Location()
    )


def place(campaign, *entities):
    """Save pieces as they are, with no journal entry, and return the first."""
    with locked(campaign) as fresh:
        rows = entity_rows()
        snapshots.save(fresh, [snapshots.Change(rows[type(p)], p.id, None, p) for p in entities])
    return entities[0]
