"""Where a ship in port might go next: the best runs, and what her players have proposed."""

import datetime
from typing import NamedTuple
from uuid import UUID

from campaigns.models import CharacterRow
from campaigns.viewer import Viewer
from engine.core.state import State
from engine.core.words import listing
from shipyard import tables
from shipyard.display import harbour
from shipyard.display.chest import get_party
from shipyard.display.motions import MotionCard, priced_motions
from shipyard.queries import trading_date
from shipyard.rules.deals import Quay
from shipyard.rules.ship import Ship
from voyages.display.runs import Run, ranked_runs
from voyages.forecasts.pace import usual_pace
from voyages.queries.waters import winds_for
from voyages.rules.posts import best_posts
from world.queries.gazetteer import seen_by
from world.queries.markets import markets
from world.rules.factions import Flag
from world.rules.usual import SLOWEST, Sailer

RUNS_SHOWN = 5
# A run that pays less than this share of the best is not worth a line.
LEAST_SHARE = 0.2


class RunCard(NamedTuple):
    """`seen` is when the party last saw its prices. With none, the figures go by its repute."""

    place: UUID
    name: str
    flag: Flag | None
    days: int
    daily: int
    profit: int
    seen: datetime.date | None
    goods: dict[str, int]
    cargo: str
    cost: int


class Counsel(State, frozen=True):
    """`runs` is None where she has no market to start from."""

    ship: UUID
    port: UUID | None
    rights: harbour.Rights
    motions: list[MotionCard]
    runs: list[RunCard] | None
    calling: bool


def counsel(viewer: Viewer, ship: Ship) -> Counsel:
    campaign, place = viewer.campaign, harbour.port_of(viewer, ship)
    characters, known = CharacterRow.all(campaign), markets(campaign)
    market, date = known.get(place.id) if place else None, trading_date(campaign, ship)
    quay, cards = harbour.quay_of(viewer, ship, place, market, date), None
    if quay and ship.party:
        aboard = {each.id: each for each in characters if each.ship == ship.id}
        posts = best_posts(ship, aboard.values(), viewer.options.life_aboard)
        sailer = Sailer(
            usual_pace((ship,), (posts,), aboard), winds_for(campaign, quay.place.chart)
        )
        chest, prices = get_party(viewer, ship.party).chest, tables.prices(viewer.tables)
        able = sailer.run > SLOWEST
        runs = ranked_runs(campaign, ship, chest, quay, known, sailer, prices) if able else []
        least = max(LEAST_SHARE * runs[0].daily, 1) if runs else 1
        cards = [_card(viewer, run, quay) for run in runs[:RUNS_SHOWN] if run.daily >= least]
    rights, motions = harbour.rights(viewer, ship, characters), priced_motions(viewer, ship, quay)
    return Counsel(ship.id, place.id if place else None, rights, motions, cards, bool(ship.voyage))


def _card(viewer: Viewer, run: Run, quay: Quay) -> RunCard:
    faction, goods = seen_by(viewer).faction(run.place.faction), run.venture.tons
    lots = [f"{tons:,} t of {quay.stalls[key].good.name}" for key, tons in goods.items()]
    return RunCard(
        run.place.id,
        run.place.name,
        faction.flag if faction else None,
        run.days,
        run.daily,
        run.profit,
        run.seen.date if run.seen else None,
        goods,
        listing([*(["what is aboard"] if run.carried else []), *lots]),
        run.venture.cost,
    )
