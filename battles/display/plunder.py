"""What a beaten ship holds and what it is likely worth, by what the party knows (T5)."""

import datetime
import json
from decimal import Decimal
from typing import NamedTuple
from uuid import UUID

from battles.rules import aftermath
from battles.rules.battle import Plunder
from battles.rules.fight import Scene, Vessel
from battles.rules.plunder import field_of, people_ransom, ship_ransom
from campaigns.viewer import Viewer
from engine.core.state import State
from shipyard import tables
from shipyard.display.outlets import Outlets, as_seen, best_sale, open_to
from shipyard.rules.bills import gun_resale
from shipyard.rules.budgets import free_tons
from shipyard.rules.cargo import merged
from shipyard.rules.deals import whole_tons_free
from shipyard.rules.port import sale_price
from shipyard.rules.ship import Lot, Ship
from voyages.models import VoyageRow
from world.queries import markets
from world.queries.charts import harbour_at
from world.queries.gazetteer import gazetteer
from world.rules.charts import paper_of


class Item(NamedTuple):
    """Something to take out of her: its field, how much she has, and how much is typed."""

    field: str
    label: str
    held: Decimal | int
    taken: Decimal | int
    worth: str = ""


class PlunderSheet(State, frozen=True, kw_only=True):
    """Players get the `cargo` and the `coin`. `best` is the fields that take the most that fits."""

    cargo: list[Item]
    coin: int
    stores: list[Item] = []
    takers: list[tuple[UUID, str]] = []
    room: float = 0.0
    best: str = ""
    hands: int = 0
    head_ransom: int = 0
    ransom: int = 0
    sale: int = 0


def plunder_sheet(viewer: Viewer, scene: Scene, vessel: Vessel, given: Plunder) -> PlunderSheet:
    prize, taker, load = vessel.ship, scene.by_id[given.taker].ship, given.load
    outlets, lots = _outlets(viewer, taker), merged(prize.cargo)
    worths = {lot: _worth(viewer, lot, outlets, taker.date) for lot in lots}

    def item(name: str, label: str, held: Decimal | int, taken: Decimal | int, worth: str) -> Item:
        return Item(field_of(prize.id, name), label, held, taken, worth)

    cargo = [
        item(f"cargo.{lot.name}", f"{lot.name}, t", lot.tons, load.cargo.get(lot.name, 0), words)
        for lot, (_, words) in worths.items()
    ]
    if not viewer.is_gm:
        return PlunderSheet(cargo=[it._replace(taken=0) for it in cargo], coin=prize.coin)
    prices, tariff = tables.prices(viewer.tables), markets.tariff(viewer.campaign)
    stores = [
        item("provisions", "Provisions, man-days", prize.provisions, load.provisions, ""),
        item("shot", "Shot, lb", prize.shot, load.shot, ""),
    ] * viewer.options.track_stores
    for guns in prize.fit.batteries:
        each = int(gun_resale(guns.cannon.ge, prices))
        label, taken = f"{guns.cannon.name}, {guns.mount}", load.guns.get(guns.key, 0)
        stores.append(
            item(f"gun.{guns.key}", label, guns.count, taken, f"{viewer.money(each)} each")
        )
    left, best = Decimal(whole_tons_free(taker, viewer.options)), {}
    for lot in sorted(lots, key=lambda lot: -worths[lot][0] / lot.tons):
        best[field_of(prize.id, f"cargo.{lot.name}")] = str(tons := min(lot.tons, left))
        left -= tons
    return PlunderSheet(
        cargo=cargo,
        coin=prize.coin,
        stores=[each for each in stores if each.held],
        takers=[(each.id, each.name) for each in aftermath.plunderers(scene, vessel)],
        room=max(float(free_tons(taker, viewer.options)), 0),
        best=json.dumps(best) if best else "",
        hands=prize.aboard.hands,
        head_ransom=people_ransom(1, tariff),
        ransom=ship_ransom(prize, prices, tariff),
        sale=sale_price(prize, prices),
    )


def _outlets(viewer: Viewer, ship: Ship) -> Outlets:
    """The markets nearest to where the party reckons that it is."""
    campaign, known = viewer.campaign, gazetteer(viewer.campaign).known
    voyage = VoyageRow.find(campaign, ship.voyage) if ship.voyage else None
    if voyage:
        near = markets.nearest_markets(known, paper_of(voyage.chart), voyage.reckoned)
    else:
        here = harbour_at(known, ship.location)
        near = markets.nearest_markets(known, here.chart, here.point) if here else []
    near = open_to(campaign, ship.party, near)
    return as_seen(near, markets.markets(campaign, *(each.id for each in near)))


def _worth(viewer: Viewer, lot: Lot, outlets: Outlets, date: datetime.date) -> tuple[int, str]:
    good = markets.tariff(viewer.campaign).good(lot.name)
    if good is None:
        return 0, "Whatever a buyer will give"
    best = best_sale(viewer.campaign, outlets, good.key, lot.tons, date)
    dollars, where = (best[0], f" at {best[1]}") if best else (int(good.price * lot.tons), "")
    return dollars, f"About {viewer.money(int(float(f'{dollars:.2g}')))}{where}"
