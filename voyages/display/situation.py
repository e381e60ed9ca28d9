"""A voyage with its ships and waters, read once for all the panels of a page."""

import datetime
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q
from django.http import Http404
from msgspec.structs import replace

from campaigns.models import CharacterRow
from campaigns.viewer import Viewer
from shipyard.models import ShipRow
from shipyard.rules.ship import Ship
from voyages.display.summaries import visible
from voyages.rules.convoy import mustered
from voyages.rules.stores import pooled
from voyages.rules.voyage import Characters, Ships, Stage, Voyage
from world.queries.gazetteer import seen_by
from world.rules.charts import Chart, Sea

IN_PORT = Q(voyage=None, battle=None, itinerary=None, fate="")


@dataclass(frozen=True)
class Situation:
    """It holds secrets: it is for this package, and never for a template.

    `version` rises when the voyage or one of its ships changes. `in_port` is for GMs.
    """

    viewer: Viewer
    voyage: Voyage
    version: int
    ships: Ships
    in_port: list[Ship]
    characters: Characters
    chart: Chart | None
    sea: Sea

    @property
    def date(self) -> datetime.date:
        """Of the latest of her ships, or for a voyage that is over, of its last day."""
        today = self.voyage.today
        if today and (self.voyage.stage is Stage.ENDED or not self.ships):
            return today.date
        return max((ship.date for ship in self.ships), default=self.viewer.options.first_day)

    @property
    def has_passage(self) -> bool:
        """Whether there is anything to forecast."""
        return bool(self.ships and self.voyage.route)


def situation(viewer: Viewer, voyage_id: UUID) -> Situation:
    found = visible(viewer, uid=voyage_id)
    if not found:
        raise Http404
    voyage, version = found[0]
    campaign, ids = viewer.campaign, [posts.ship for posts in voyage.convoy]
    may_join = viewer.is_gm and voyage.stage is not Stage.ENDED
    wanted = Q(uid__in=ids) | IN_PORT if may_join else Q(uid__in=ids)
    rows = ShipRow.read(campaign, wanted, fate="")
    convoy = [row for row in rows if row[0].id in ids and (viewer.is_gm or row[0].known)]
    voyage, ships = mustered(voyage, [ship for ship, _ in convoy])
    ships = tuple(replace(ship, half_rations=voyage.half_rations) for ship in ships)
    ships = pooled(voyage, ships) if voyage.stage is Stage.PLOTTING else ships
    world = seen_by(viewer)
    return Situation(
        viewer,
        voyage,
        max([version, *(changed for _, changed in convoy)]),
        ships,
        [ship for ship, _ in rows if ship.id not in ids],
        {each.id: each for each in CharacterRow.all(campaign, ship__in=ids)},
        world.charts.get(voyage.chart),
        world.sea(voyage.chart),
    )
