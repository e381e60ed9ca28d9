"""The sample campaign's voyage."""

from uuid import UUID

from campaigns.viewer import Viewer
from engine.actions import runner
from voyages.actions import plotting, sailing
from voyages.display.situation import situation
from voyages.rules.voyage import OnEncounter
from world.rules.geometry import northing
from world.rules.wind import Wind

WAYPOINT = (-79.0, northing(16.6))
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
