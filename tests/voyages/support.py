"""Voyages for tests: as plain state for the rules, or saved in a campaign."""

import uuid

from msgspec.structs import replace

from campaigns.rules.characters import Rank
from shipyard.models import ShipRow
from tests.support.dice import ScriptedRoller, seeded_roller
from tests.support.factories import (
    CharacterFactory,
    ShipFactory,
    default_roll_table,
    default_world,
    place,
)
from voyages.models import DEVIATION, ENCOUNTERS, VoyageRow
from voyages.rules import routes, sailing
from voyages.rules.departure import depart
from voyages.rules.orders import orders as offered_orders
from voyages.rules.voyage import Encounter, EncounterTables, Posts, Voyage, Waypoint, World
from world.rules.geometry import northing

TABLES = default_roll_table(ENCOUNTERS), default_roll_table(DEVIATION)
# Faces for a generic helmsman and crew who give no help, and then for a generic captain.
NO_HELP = (1, 1, 2)
SUCCESS = (*NO_HELP, 4, 1)
# A generic crew who give no help, and then a generic navigator.
NAVIGATES = (1, 2, 4, 1)
LOSES_HIS_WAY = (1, 2, 2, 1)


def on_earth(latitude, longitude):
    return longitude, northing(latitude)


def world(chart="grid", characters=(), **changes):
    return World(
        default_world().sea(chart),
        {each.id: each for each in characters},
        EncounterTables(TABLES[0]),
        TABLES[1],
        **changes,
    )


def encounter(title, **fields):
    return Encounter(next(row for row in TABLES[0].rows if row.title == title), **fields)


class Trip:
    """A voyage at sea. A leg is (heading, miles), a port's name, or a `Waypoint`."""

    def __init__(
        self, *legs, ships=None, chart="grid", characters=(), start=None, about=None, **fields
    ):
        self.world = world(chart, characters, **about or {})
        sea = self.world.sea
        ships = tuple(ships or [ShipFactory()])
        fields.setdefault("convoy", tuple(Posts(ship.id) for ship in ships))
        voyage = Voyage(uuid.uuid4(), "Trial", chart=chart, **fields)
        first = self._waypoint(start or Waypoint((0.0, 0.0)), None)
        route, here = [], first.point
        for leg in legs:
            route.append(self._waypoint(leg, here))
            here = route[-1].point
        voyage = routes.with_route(routes.with_start(voyage, first, sea), route, sea)
        self.voyage, self.ships = depart(voyage, ships, self.world, seeded_roller())

    def _waypoint(self, leg, here):
        sea = self.world.sea
        if isinstance(leg, str):
            return routes.waypoint_at(sea.port(leg))
        if isinstance(leg, Waypoint):
            return leg
        heading, miles, *marks = leg
        return Waypoint(sea.surface.ahead(here, heading, miles), **(marks[0] if marks else {}))

    def sail(self, *script, roller=None, **how):
        """Sail a day on scripted dice, all of which must be used."""
        self.roller = roller or ScriptedRoller(*script)
        self.voyage, self.ships = sailing.sail(
            self.voyage, self.ships, self.world, self.roller, **how
        )
        assert roller or not self.roller.script, f"Unused: {self.roller.script}"
        return self.voyage.day.miles

    def change(self, **fields):
        self.voyage = replace(self.voyage, **fields)

    def save(self, campaign):
        ships = [replace(ship, voyage=self.voyage.id) for ship in self.ships]
        return place(campaign, self.voyage, *ships, *self.world.characters.values()).id


def longfellow(*legs, **fields):
    """The source's example: a Small Sloop, a captain with a d8, and an Extra at the helm."""
    ship = ShipFactory(hull="small-sloop", guns={})
    captain = CharacterFactory(name="Longfellow", boating=8, navigation=8, ship=ship.id)
    helmsman = CharacterFactory(name="Helm", rank=Rank.EXTRA, ship=ship.id)
    convoy = (Posts(ship.id, captain.id, helmsman.id, captain.id),)
    return Trip(*legs, ships=[ship], characters=[captain, helmsman], convoy=convoy, **fields)


def to_panama(**fields):
    return Trip(
        Waypoint(on_earth(16.6, -79)), "Panama", start="Cancun", chart="caribbean", **fields
    )


def saved(person, voyage_id):
    return VoyageRow.find(person.campaign, voyage_id)


def saved_ship(person, ship):
    return ShipRow.find(person.campaign, ship.id)


def any_order(rng, voyage, sea):
    """A command, its ids after the voyage's, and its form."""
    ship = rng.choice(voyage.convoy).ship
    heading, miles = rng.randrange(360), rng.choice([3, 40, 300])
    if voyage.encounters and rng.random() < 0.8:
        return "encounter", [0], {"verb": rng.choice(["apply", "apply", "reveal", "reroll"])}
    if (orders := offered_orders(voyage, sea)) and rng.random() < 0.5:
        return "order", [], {"order": rng.choice(list(orders))}
    usual = [
        ("sail", [], {"hours": rng.choice([1, 7, 24])}),
        ("sail_on", [], {"days": 4, "on_encounter": rng.choice(["stop", "apply"])}),
    ]
    rare = [
        ("steer", [], {"heading": heading, "miles": miles}),
        ("navigate", [], {}),
        ("sight_land", [], {"charted": rng.choice(["on", ""]), "destination": "on"}),
        ("mark_leg", [1], {"coastal": rng.choice(["on", ""]), "uncharted": rng.choice(["on", ""])}),
        ("drop_point", [1], {}),
        ("move_point", [], {"place": 1, "x": voyage.reckoned[0] + 1, "y": voyage.reckoned[1]}),
        ("add_port", [], {"port": rng.choice(["Panama", "Cartagena", "Port Royal"])}),
        ("correct", [], {"error": rng.randint(-40, 40)}),
        ("correct", [], {"reckoned_heading": heading, "reckoned_miles": miles}),
        ("correct", [], {"true_heading": heading, "true_miles": miles}),
        ("rations", [], {"half": rng.choice(["yes", ""])}),
        ("abandon", [ship], {"people": "boats"}),
    ]
    return rng.choice(usual if rng.random() < 0.55 else rare)
