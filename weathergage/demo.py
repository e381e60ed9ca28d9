"""A sample campaign, made by the same actions that a GM would take."""

from typing import TypeVar
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from msgspec.structs import replace

from battles.demo import give_battle, give_chase
from campaigns.actions import characters, people, play
from campaigns.models import PartyRow
from campaigns.rules.characters import Calling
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
BRIG_COMPANY = {"Captain Marisol Vane": Calling.CAPTAIN, "Ezekiel Quill": Calling.NAVIGATOR}
SLOOP_COMPANY = {"Bess Harrow": Calling.GUNNER, "Old Tobias": Calling.BOSUN}
CHASER_COMPANY = {"Pip Marlin": Calling.LOOKOUT}
TRADER_COMPANY = {"Nan Ledyard": Calling.CAPTAIN}


@transaction.atomic
def make_sample(user: User) -> Viewer:
    """Ships at sea, in port, in a chase and in battle, and a world about them, for a new GM."""
    gm = people.create_campaign(user, "The Spanish Main (sample)", FULL_CAMPAIGN)
    player = people.join(gm.campaign, PLAYER).uid
    chest.adjust_chest(gm, 240_000, "The opening chest")
    brig = _launch(gm, "Fair Wind", _plan(gm, "small-brig", "privateer"), BRIG_COMPANY, player)
    sloop = _launch(gm, "Kestrel", _plan(gm, "medium-sloop", "privateer"), SLOOP_COMPANY, player)
    designs.save_design(gm, "A smuggler's sloop", _plan(gm, "small-sloop", "smuggler"), True)
    heron = _stranger(gm, "medium-brig", "pirate", "Black Heron")
    galleon = _stranger(gm, "medium-galleon", "armed-merchant", "San Telmo")
    play.write_note(gm, "Black Heron waits off Portobelo for the party's brig.", secret=True)
    enemy = _stranger(gm, "large-sloop", "privateer", "Señora de Atocha")
    fleet.reveal(gm, enemy, Sight.SEEN)
    people_the_world(gm, heron, galleon, enemy)
    lie_at(gm, "Santiago de Cuba", sloop)
    set_sail(gm, brig)
    calendar.bring_to_date(gm, sloop, CatchUp.UNPAID)
    _send_to_market(gm, player)
    chaser = _launch(gm, "Swallow", _plan(gm, "small-sloop", "pirate"), CHASER_COMPANY, player)
    lie_at(gm, "Nassau", chaser)
    hull, loadout = _recipe(gm, "small-brig", "merchant")
    give_chase(gm, chaser, hull.key, loadout.key)
    give_battle(gm, sloop, enemy)
    return gm


def _launch(gm: Viewer, name: str, plan: Plan, company: dict[str, Calling], player: UUID) -> UUID:
    """The first of her company is the player's."""
    ship = _made(yard.launch(gm, plan, name, FIRST_PARTY, override="A sample ship."))
    aboard = [
        _made(characters.make_character(gm, {"name": each, "calling": calling}))
        for each, calling in company.items()
    ]
    characters.give_character(gm, aboard[0], player)
    if PartyRow.all(gm.campaign)[0].flagship != ship:
        fleet.embark(gm, ship, aboard)
    return ship


def _send_to_market(gm: Viewer, player: UUID) -> None:
    """She has seen two other ports' prices, and has an empty hold."""
    plan = replace(_plan(gm, "tiny-brig", "merchant"), cargo=())
    trader = _launch(gm, "Patience", plan, TRADER_COMPANY, player)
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
