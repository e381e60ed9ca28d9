"""What a viewer may see of a voyage, panel by panel."""

from uuid import UUID

from campaigns.viewer import Viewer
from engine.core.state import State
from engine.core.words import number
from engine.figures import Figure
from shipyard.display import ships as ship_display
from shipyard.display.ships import ShipCard
from shipyard.models import ShipRow
from shipyard.rules.company import Mood
from shipyard.rules.port import wages_owed
from shipyard.tables import prices
from voyages.display import chart, prep, route, summaries, today
from voyages.display.duties import Hand, hands
from voyages.display.situation import Situation
from voyages.queries.waters import described
from voyages.rules import sailing
from voyages.rules.convoy import hands_across
from voyages.rules.encounters import is_a_sail
from voyages.rules.navigation import off_course
from voyages.rules.orders import Order, orders
from voyages.rules.posts import GENERIC, helpless, holder
from voyages.rules.speed import mage_aboard
from voyages.rules.voyage import Encounter, Mage, SailOn, Ships, Sighting, Stage
from world.models import FactionRow
from world.queries.gazetteer import gazetteer, seen_by
from world.rules.wind import Wind

Choices = list[tuple[UUID, str]]


class Consort(State, frozen=True, kw_only=True):
    """A ship of the convoy. `posts` gives each post's holder, by id and name.

    One that is `stuck` must be abandoned, unless `relief` says who could be sent across to her.
    """

    ship: ShipCard
    posts: dict[str, tuple[UUID, str]]
    mage: Mage | None
    mage_name: str
    aboard: Choices
    boats: int
    open_boat: bool
    jury_rigged: bool
    stuck: bool
    relief: str
    wages: int


class EncounterCard(State, frozen=True, kw_only=True):
    title: str
    text: str
    revealed: bool
    effects: list[str] = []
    sail: bool = False
    flags: list[tuple[object, str]] = []
    sighting: Sighting | None = None
    ships: str = ""
    mutiny: UUID | None = None
    appeased: bool = False
    source: str = ""
    applies: bool = False
    prepared: bool = False


class Helm(State, frozen=True, kw_only=True):
    """The GM's own part of the screen."""

    hindrance: str
    orders: dict[Order, str]
    halted: bool
    sail_on: SailOn
    owed_roll: str
    on_coast: bool
    wind: Wind
    calm: int
    blind: bool
    error: int
    miles_out: Figure
    may_join: Choices
    coming: list[prep.Coming]
    makings: prep.Makings | None


class VoyageCard(State, frozen=True, kw_only=True):
    id: UUID
    name: str
    version: int
    stage: Stage
    secret: bool
    status: str
    place: UUID | None
    battle: UUID | None
    drawing: chart.Drawing
    route: route.Route
    today: today.Today | None
    convoy: list[Consort]
    encounters: list[EncounterCard]
    helm: Helm | None
    hands: list[Hand]
    calling: str
    ashore: UUID | None
    common_stores: bool


def voyage_card(now: Situation) -> VoyageCard:
    voyage, is_gm, plotted = now.voyage, now.viewer.is_gm, route.route(now)
    battles = [ship.battle for ship in now.ships if ship.battle and ship.voyage == voyage.id]
    ended_at = seen_by(now.viewer).place(voyage.chart, voyage.ending)
    ours = [
        ship for ship in now.ships if ship.party and (is_gm or now.viewer.options.trade_or_life)
    ]
    lying = [ship.id for ship in ours if ship.location.place == voyage.ending != ""]
    return VoyageCard(
        id=voyage.id,
        name=voyage.name,
        version=now.version,
        stage=voyage.stage,
        secret=not voyage.public,
        status=summaries.status(voyage),
        place=ended_at.id if ended_at else None,
        battle=battles[0] if battles else None,
        drawing=chart.voyage_drawing(now, plotted),
        route=plotted,
        today=today.today(now, plotted),
        convoy=_convoy(now),
        encounters=[
            _encounter(met, now.viewer, voyage.public, now.ships)
            for met in voyage.encounters
            if is_gm or met.revealed
        ],
        helm=_helm(now) if is_gm else None,
        hands=hands(now),
        calling=now.ships[0].location.call if now.ships and voyage.stage is Stage.AT_SEA else "",
        ashore=next(iter(lying), None),
        common_stores=voyage.common_stores,
    )


def _convoy(now: Situation) -> list[Consort]:
    consorts = []
    for ship, posts in zip(now.ships, now.voyage.convoy, strict=True):
        aboard = {each.id: each.name for each in now.characters.values() if each.ship == ship.id}
        holders = {post: holder(post, posts, now.characters).id for post in GENERIC}
        mage = mage_aboard(posts, now.characters)
        short = bool(helpless(ship, now.characters))
        spared = hands_across(ship, now.ships) if short and ship.hits else None
        consort = Consort(
            ship=ship_display.card(now.viewer, ship, now.characters.values()),
            wages=wages_owed(ship, prices(now.viewer.tables)) if ship.company.days_unpaid else 0,
            stuck=short or not ship.hits,
            relief=f"{spared[1].crew} from {spared[0].name}" if spared else "",
            posts={post: (who, aboard.get(who, "a hand")) for post, who in holders.items()},
            mage=mage,
            mage_name=aboard[mage.who] if mage and mage.who else "a hand",
            aboard=list(aboard.items()),
            boats=len(ship.boats),
            open_boat=ship.fit.hull.is_boat,
            jury_rigged=posts.jury_rigged and not ship.masts,
        )
        consorts.append(consort)
    return consorts


def _encounter(met: Encounter, viewer: Viewer, party: bool, convoy: Ships) -> EncounterCard:
    is_gm, traffic = viewer.is_gm, met.sighting and not met.sighting.is_place and met.sighting.id
    ships = ShipRow.all(viewer.campaign, itinerary=traffic) if is_gm and traffic else []
    sail = is_gm and party and is_a_sail(met)
    return EncounterCard(
        ships=described(ships, gazetteer(viewer.campaign)) if ships else "",
        title=met.row.title,
        sighting=met.sighting if is_gm else None,
        text=met.row.text,
        revealed=met.revealed,
        effects=prep.meanings(viewer, met.row) if is_gm else [],
        applies=is_gm and any(effect.word != "sail" for effect in met.row.effects),
        source=met.source if is_gm else "",
        prepared=is_gm and bool(met.prep) and not met.revealed,
        mutiny=met.mutiny,
        appeased=any(it.id == met.mutiny and it.company.mood > Mood.MUTINOUS for it in convoy),
        sail=sail,
        flags=_flags(viewer) if sail and not met.sighting else [],
    )


def _flags(viewer: Viewer) -> list[tuple[object, str]]:
    """The local power's will do, unless the GM has made factions or given one a standing."""
    factions = gazetteer(viewer.campaign).known.factions
    if not FactionRow.listed(viewer.campaign, "uid"):
        return []
    return [("", "As she is"), *((uid, each.name) for uid, each in factions.items())]


def _helm(now: Situation) -> Helm:
    voyage, surface = now.voyage, now.sea.surface
    truth = [
        f"She is really at {surface.describe(voyage.true)}.",
        f"The errors add up to {off_course(voyage.error)}. Players learn of it at a fix.",
    ]
    miles_out = number(surface.miles(voyage.reckoned, voyage.true), 0)
    rolled = [met for met in voyage.encounters if not (met.sighting or met.mutiny)]
    return Helm(
        hindrance=sailing.hindrance(voyage, now.ships, now.characters),
        orders=orders(voyage, now.sea),
        halted=bool(voyage.halt),
        sail_on=voyage.sail_on,
        owed_roll=voyage.owed_roll,
        on_coast=voyage.landfall is not None or voyage.today is None,
        wind=voyage.wind,
        calm=voyage.calm,
        blind=voyage.blind,
        error=voyage.error,
        miles_out=Figure("miles out, secretly", miles_out, truth, "V11"),
        may_join=[(ship.id, ship.name) for ship in now.in_port if not ship.fit.hull.is_fort],
        coming=prep.coming(now.viewer, now.ships, now.date) if voyage.public else [],
        makings=prep.makings(now.viewer, rolled[0].source) if rolled else None,
    )
