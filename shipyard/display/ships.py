"""What a viewer may see of a ship."""

import datetime
from collections.abc import Collection, Iterable, Sequence
from decimal import ROUND_DOWN, Decimal
from typing import Any
from uuid import UUID

from django.http import Http404

from campaigns.rules.characters import Character
from campaigns.viewer import Viewer
from engine.core.state import State
from engine.core.words import number
from engine.figures import Figure
from engine.models.entities import EntityPage
from shipyard.display.spirits import Spirits, spirits
from shipyard.models import ShipRow
from shipyard.rules.crew import Crew
from shipyard.rules.ship import LOW_FOOD_DAYS, Fate, Ship, Sight
from world.display.locations import where

TENTH = Decimal("0.1")


class Food(State, frozen=True):
    """The one figure that every screen gives. `days` is 0 only when nothing at all is left."""

    days: Decimal
    low: bool
    rations: str


class ShipFigures(State, frozen=True, kw_only=True):
    """A ship at a glance. Food and shot are None when they are not tracked, or not needed."""

    hits: int
    full_hits: int
    save: int
    speed: int
    speed_class: str
    handling: int
    crew: Crew
    characters: int
    full_crew: int
    short_crew: bool
    min_crew: int
    rating: int
    food: Food | None
    broadsides_of_shot: int | None
    damage: list[str]
    place: str
    date: datetime.date
    prisoners: int
    spirits: Spirits | None

    @property
    def sailors(self) -> int:
        return self.crew.sailors + self.characters

    def hits_figure(self, working: Sequence[str] = (), see: str = "") -> Figure:
        alarm = 2 * self.hits <= self.full_hits
        return Figure("Hits", f"{self.hits}/{self.full_hits}", working, see, alarm)

    @property
    def at_a_glance(self) -> list[Figure]:
        found = [
            self.hits_figure(),
            Figure("Save", f"{self.save}+"),
            Figure("Crew", number(self.crew.hands), alarm=self.short_crew),
        ]
        if self.food:
            found.append(Figure("Days of food", number(self.food.days), alarm=self.food.low))
        if it := self.spirits:
            found.append(Figure("Mood", it.mood.label.capitalize(), alarm=it.mood < 0))
        return found


class ShipCard(State, frozen=True, kw_only=True):
    """What anyone who has sighted a ship can tell. `figures` are for those who know her."""

    id: UUID
    name: str
    hull: str
    full_masts: int
    masts: int
    fort: bool
    party: UUID | None
    sight: Sight
    condition: str
    fate: Fate
    voyage: UUID | None
    battle: UUID | None
    figures: ShipFigures | None


def visible(viewer: Viewer, **lookups: Any) -> list[Ship]:
    """The ships that the viewer knows to exist. Pass each through `card` before it is shown."""
    return ShipRow.all(viewer.campaign, **lookups, **ShipRow.known_to(viewer))


def lost(viewer: Viewer, skip: int) -> EntityPage[Ship]:
    return ShipRow.newest(viewer.campaign, skip, fate__gt="", **ShipRow.known_to(viewer))


def get_ship(viewer: Viewer, ship_id: UUID) -> Ship:
    for ship in visible(viewer, uid=ship_id):
        return ship
    raise Http404


def get_known(viewer: Viewer, ship_id: UUID) -> Ship:
    ship = get_ship(viewer, ship_id)
    if not knows(viewer, ship):
        raise Http404
    return ship


def knows(viewer: Viewer, ship: Ship) -> bool:
    return viewer.is_gm or ship.known


def whereabouts(viewer: Viewer, ship_ids: Collection[UUID]) -> dict[UUID, str]:
    found = dict.fromkeys(ship_ids, "Aboard a ship that is not the party's")
    return found | aboard(visible(viewer, uid__in=ship_ids)) if ship_ids else {}


def aboard(ships: Iterable[Ship]) -> dict[UUID, str]:
    """Where someone aboard each of these ships is."""
    return {
        ship.id: f"Aboard {ship.name}" + ("" if ship.party else ", which is not the party's")
        for ship in ships
    }


def food(ships: Iterable[Ship]) -> Food | None:
    """Of the worst-stored of these ships, at her present rations, and rounded down."""
    stocks = [(ship.days_of_food(ship.half_rations), ship.half_rations) for ship in ships]
    fed = [(days, half) for days, half in stocks if days is not None]
    if not fed:
        return None
    days, half = min(fed)
    shown = days.quantize(TENTH if days < 10 else Decimal(1), ROUND_DOWN)
    return Food(
        max(shown, TENTH) if days else days, days <= LOW_FOOD_DAYS, "half" if half else "full"
    )


def card(viewer: Viewer, ship: Ship, characters: Iterable[Character] = ()) -> ShipCard:
    """Any of these `characters` who are aboard her count among her sailors."""
    known = knows(viewer, ship)
    ours = viewer.is_gm or bool(ship.party)
    return ShipCard(
        id=ship.id,
        name=ship.name,
        hull=ship.fit.hull.name,
        full_masts=ship.fit.hull.masts,
        masts=ship.masts,
        fort=ship.fit.hull.is_fort,
        party=ship.party,
        sight=ship.sight,
        condition=ship.condition,
        fate=ship.fate,
        voyage=ship.voyage if ours else None,
        battle=ship.battle if ours else None,
        figures=_figures(viewer, ship, characters) if known else None,
    )


def damage(ship: Ship) -> list[str]:
    found = {
        f"{ship.masts_lost} of {ship.fit.hull.masts} masts lost": ship.masts_lost,
        "rigging cut": ship.rigging_cut,
        "rudder jammed": ship.rudder_jammed,
    }
    return [words for words, suffered in found.items() if suffered]


def _figures(viewer: Viewer, ship: Ship, characters: Iterable[Character]) -> ShipFigures:
    pcs = sum(each.ship == ship.id for each in characters)
    fit, tracked = ship.fit, viewer.options.track_stores
    return ShipFigures(
        hits=ship.hits,
        full_hits=fit.hits,
        save=ship.save,
        speed=fit.speed or fit.hull.rowed,
        speed_class=ship.speed_class.label,
        handling=fit.handling,
        crew=ship.crew,
        characters=pcs,
        full_crew=fit.full_crew,
        short_crew=bool(ship.short_crew(pcs)),
        min_crew=fit.min_crew,
        rating=fit.rating,
        food=food([ship]) if tracked else None,
        broadsides_of_shot=ship.broadsides_of_shot if tracked else None,
        damage=damage(ship),
        place=where(ship.location) if viewer.is_gm or ship.party else "",
        date=ship.date,
        prisoners=ship.prisoners if viewer.options.trade_or_life else 0,
        spirits=spirits(viewer, ship),
    )
