"""The sample campaign's voyage, and its world."""

from contextlib import suppress
from uuid import UUID

from msgspec.structs import replace

from campaigns.rules.party import FIRST_PARTY
from campaigns.viewer import Viewer
from engine.actions import runner
from engine.core.state import NOBODY, Refusal
from shipyard.actions import allegiance
from tables.rules.roll_tables import RollResult
from voyages.actions import places, plotting, prep, sailing, traffic
from voyages.display.situation import situation
from voyages.rules.prep import Prep
from voyages.rules.voyage import OnEncounter
from world.actions import factions, notes
from world.models import NationRow
from world.queries.gazetteer import site_gazetteer
from world.rules.charts import EARTH
from world.rules.factions import Npc, Standing
from world.rules.geometry import northing
from world.rules.places import Kind, Place, Size
from world.rules.traffic import Repeat
from world.rules.wind import Wind

WAYPOINT = (-79.0, northing(16.6))
CAY, GALLOWS_CAY = "Gallows Cay", (-78.6, northing(14.3))
OFFER = RollResult(0, 0, "A canoe puts off", "She brings a letter: half of a galleon's silver.")
DAYS_SAILED = 4
# She makes no error before the waypoint, 590 miles out, and no day's run from here would pass it.
MAX_MILES = 200


def set_sail(viewer: Viewer, ship_id: UUID) -> UUID:
    """Leave her a few days out of Cancun for Panama, with nothing waiting on the GM."""
    voyage_id = plotting.plan_voyage(viewer, [ship_id], "caribbean", Wind()).result
    assert voyage_id
    if situation(viewer, voyage_id).voyage.start:
        plotting.drop_waypoint(viewer, voyage_id, 0)
    plotting.add_waypoint(viewer, voyage_id, port="Cancun")
    plotting.add_waypoint(viewer, voyage_id, WAYPOINT)
    plotting.add_waypoint(viewer, voyage_id, port="Panama")
    if asked := sailing.weigh_anchor(viewer, voyage_id).waiting:
        # She lay in another port.
        runner.answer(viewer, asked, ["yes"])
    for _ in range(DAYS_SAILED):
        if situation(viewer, voyage_id).voyage.miles < MAX_MILES:
            sailing.sail_on(viewer, voyage_id, 1, OnEncounter.LOG)
    return voyage_id


def lie_at(viewer: Viewer, port: str, ship_id: UUID) -> None:
    if place := site_gazetteer().place(EARTH, port):
        places.put_ship(viewer, place.id, ship_id)


def people_the_world(viewer: Viewer, pirate: UUID, galleon: UUID, privateer: UUID) -> None:
    """A pirate with a secret lair, a treasure ship on her round, and a letter that waits.

    An admin may have retired any port or nation, and then the sample does without.
    """
    world = site_gazetteer()
    nations = map(NationRow.id_for, ("spain", "pirates"))
    spain, pirates = (uid if uid in world.factions else None for uid in nations)
    cay = Place(NOBODY, CAY, point=GALLOWS_CAY, kind=Kind.ISLAND, size=Size.VILLAGE, secret=True)
    lair = places.add_place(viewer, replace(cay, faction=pirates)).result
    captain = Npc(NOBODY, "Silas Crake", role="pirate captain", home=CAY, boating=10)
    crake = allegiance.add_person(viewer, replace(captain, faction=pirates)).result
    assert lair and crake
    allegiance.set_allegiance(viewer, pirate, pirates, crake)
    for ship_id in (galleon, privateer) if spain else ():
        allegiance.set_allegiance(viewer, ship_id, spain)
    if spain:
        factions.set_standing(viewer, spain, FIRST_PARTY, Standing.WARY)
    for ship_id, calls in (
        (pirate, f"{CAY} 6\n10.2N 79.6W for 20 days"),
        (galleon, "Cartagena 1\nHavana 15\nPortobelo 10"),
    ):
        with suppress(Refusal):
            traffic.set_itinerary(viewer, [ship_id], "caribbean", calls, repeat=Repeat.AT_ONCE)
    for subject, name, players, gm in (
        (lair, CAY, "A spit of sand with one dead tree.", "[[Silas Crake]] careens here."),
        (crake, captain.name, "", "He knows when [[San Telmo]] sails, and wants a partner."),
        (galleon, "San Telmo", "She carries the king's silver to [[Havana]].", ""),
    ):
        notes.write_note(viewer, subject, name, players, gm)
    if landfall := world.place(EARTH, "Panama"):
        prep.line_up(viewer, Prep(NOBODY, OFFER.title, row=OFFER, place=landfall.id))
