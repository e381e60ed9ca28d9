"""A sample campaign, made by the same actions that a GM would take."""

from typing import TypeVar
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from msgspec.structs import replace

from battles.demo import give_battle
from campaigns.actions import characters, people, play
from campaigns.rules.options import FULL_CAMPAIGN
from campaigns.rules.party import FIRST_PARTY
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.core.state import Refusal
from shipyard import tables
from shipyard.actions import calendar, chest, designs, fleet, yard
from shipyard.rules.calendar import CatchUp
from shipyard.rules.catalogue import Hull, Loadout
from shipyard.rules.loadouts import outfit
from shipyard.rules.plans import Plan, plan_of
from shipyard.rules.ship import Sight
from voyages.demo import lie_at, people_the_world, set_sail

R = TypeVar("R")

PLAYER = "Sample player"
BRIG_COMPANY = (
    {
        "name": "Captain Marisol Vane",
        "boating": 10,
        "charisma": 14,
        "skills": ["Sailing", "Leadership"],
    },
    {
        "name": "Ezekiel Quill",
        "navigation": 10,
        "intelligence": 15,
        "skills": ["Apothecary"],
        "kit_uses": 3,
    },
)
SLOOP_COMPANY = (
    {"name": "Bess Harrow", "boating": 8, "perception": 14, "skills": ["Sailing", "Detection"]},
    {"name": "Old Tobias", "constitution": 15, "full_rerolls": 2, "skills": ["Athletics"]},
)
PURSER = {"name": "Nan Ledyard", "charisma": 15, "dexterity": 12}


@transaction.atomic
def make_sample(user: User) -> Viewer:
    """A brig at sea, a sloop in battle, a trader in port and a world about them, for a new GM."""
    gm = people.create_campaign(user, "The Spanish Main (sample)", FULL_CAMPAIGN)
    player = people.join(gm.campaign, PLAYER)
    chest.adjust_chest(gm, 200_000, "The opening chest")
    ships = []
    for name, hull, company in (
        ("Fair Wind", "small-brig", BRIG_COMPANY),
        ("Kestrel", "medium-sloop", SLOOP_COMPANY),
    ):
        plan = _plan(gm, hull, "privateer")
        ships.append(_made(yard.launch(gm, plan, name, FIRST_PARTY, override="A sample ship.")))
        aboard = [_made(characters.make_character(gm, dict(sheet))) for sheet in company]
        characters.give_character(gm, aboard[0], player.uid)
        if len(ships) > 1:
            fleet.embark(gm, ships[-1], aboard)
    designs.save_design(gm, "A smuggler's sloop", _plan(gm, "small-sloop", "smuggler"), True)
    heron = _stranger(gm, "medium-brig", "pirate", "Black Heron")
    galleon = _stranger(gm, "medium-galleon", "armed-merchant", "San Telmo")
    play.write_note(gm, "Black Heron waits off Portobelo for the party's brig.", secret=True)
    enemy = _stranger(gm, "large-sloop", "privateer", "Señora de Atocha")
    fleet.reveal(gm, enemy, Sight.SEEN)
    people_the_world(gm, heron, galleon, enemy)
    lie_at(gm, "Port Royal", ships[1])
    set_sail(gm, ships[0])
    calendar.bring_to_date(gm, ships[1], CatchUp.UNPAID)
    _send_to_market(gm, player.uid)
    give_battle(gm, ships[1], enemy)
    return gm


def _send_to_market(gm: Viewer, player: UUID) -> None:
    """She has seen two other ports' prices, and has an empty hold."""
    plan = replace(_plan(gm, "tiny-brig", "merchant"), cargo=())
    trader = _made(yard.launch(gm, plan, "Patience", FIRST_PARTY, override="A sample ship."))
    purser = _made(characters.make_character(gm, dict(PURSER)))
    characters.give_character(gm, purser, player)
    fleet.embark(gm, trader, [purser])
    for port in ("Willemstad", "Santiago de Cuba", "Port Royal"):
        lie_at(gm, port, trader)


def _stranger(gm: Viewer, hull: str, loadout: str, name: str) -> UUID:
    recipe = _recipe(gm, hull, loadout)
    return _made(yard.make_ready(gm, recipe[0].key, recipe[1].key, name))


def _plan(gm: Viewer, hull: str, loadout: str) -> Plan:
    return plan_of(outfit(*_recipe(gm, hull, loadout), tables.catalogue(gm.tables), gm.options))


def _recipe(gm: Viewer, hull: str, loadout: str) -> tuple[Hull, Loadout]:
    """An admin may have retired what the sample asks for; then any other will do."""
    hulls, loadouts = tables.hulls(gm.tables), tables.loadouts(gm.tables)
    if not (hulls and loadouts):
        raise Refusal("A sample needs at least one hull and one loadout in the ship tables.")
    return hulls.get(hull, [*hulls.values()][-1]), loadouts.get(loadout, [*loadouts.values()][-1])


def _made(done: Done[R]) -> R:
    assert done.result is not None
    return done.result
