"""What the designer shows: hulls to pick from, a draft and its bill, designs and proposals."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from operator import attrgetter
from typing import Any, NamedTuple
from uuid import UUID

from django.http import Http404
from msgspec.structs import replace

from campaigns.display.company import party_choices
from campaigns.models import CharacterRow
from campaigns.rules.party import FIRST_PARTY, UNNAMED
from campaigns.viewer import Viewer
from engine.core.state import NOBODY, State
from engine.core.words import day, listing, signed
from shipyard import tables
from shipyard.display.chest import get_party
from shipyard.display.sheets import Difference, ShipSheet, sheet, side_by_side
from shipyard.models import DesignRow, ProposalRow, ShipRow
from shipyard.queries import may_edit, sized_harbour, trading_date
from shipyard.rules.bills import Bill, quote
from shipyard.rules.budgets import explain, worsened
from shipyard.rules.catalogue import Hull, Prices
from shipyard.rules.crew import Crew
from shipyard.rules.deals import unbought
from shipyard.rules.earnings import earnings, usual_run
from shipyard.rules.fit import Fit
from shipyard.rules.harbours import cannot_build, cannot_hire, hands_for_hire
from shipyard.rules.plans import Design, Plan, Proposal, provisioned
from shipyard.rules.ship import Ship
from world.queries.charts import harbour_at
from world.queries.gazetteer import gazetteer, seen_by
from world.queries.markets import market_of, tariff

MAX_COMPARED = 6


class Picker(State, frozen=True):
    hulls: list[Hull]
    chosen: str
    compared: list[Hull]


def picker(
    hulls: Mapping[str, Hull], chosen: str, compare: Collection[str], filters: Mapping[str, Any]
) -> Picker:
    """The chosen and compared hulls stay listed, whatever the filters."""
    most_price = filters.get("most_price")
    listed = [
        hull
        for hull in hulls.values()
        if hull.key == chosen
        or hull.key in compare
        or (
            (most_price is None or hull.price <= most_price)
            and hull.cargo >= filters.get("least_cargo", Decimal(0))
            and hull.max_guns >= filters.get("least_guns", 0)
            and max(hull.speed, hull.rowed) >= filters.get("least_speed", 0)
        )
    ]
    if order := filters.get("sort"):
        listed.sort(key=attrgetter(order.lstrip("-")), reverse=order.startswith("-"))
    return Picker(listed, chosen, [hull for hull in listed if hull.key in compare][:MAX_COMPARED])


class TradeOff(NamedTuple):
    """A year's trade as she would be, against her as she is, or against her bare hull.

    `fight` is what the difference adds in one.
    """

    tons: int
    profit: int
    loss: int
    fight: str


def trade_off(viewer: Viewer, before: Ship | None, after: Ship, prices: Prices) -> TradeOff:
    campaign, hull = viewer.campaign, after.fit.hull
    run = gazetteer(campaign).cached("usual run", lambda: usual_run(tariff(campaign)))
    crew = Crew(hull.full_crew)
    before = before or provisioned(Ship(NOBODY, "", fit=Fit(hull), date=after.date, crew=crew), 30)
    was, now = (earnings(ship, run, prices, viewer.options) for ship in (before, after))
    gains = {
        "lb of broadside": after.fit.broadside_pounds - before.fit.broadside_pounds,
        "hands to fight": after.crew.hands - before.crew.hands,
        "Hits": after.fit.hits - before.fit.hits,
    }
    fight = listing(f"{signed(more)} {what}" for what, more in gains.items() if more)
    return TradeOff(now.tons, round(now.profit, -2), round(was.profit - now.profit, -1), fight)


def yards(viewer: Viewer) -> list[tuple[object, str]]:
    """Where the parties' ships lie, if ports differ (T4); and then no port at all."""
    world, fleet = gazetteer(viewer.campaign), viewer.options.markets and viewer.is_gm
    ours = ShipRow.all(viewer.campaign, party__isnull=False, fate="") if fleet else []
    lying = {it.id: it.name for ship in ours if (it := harbour_at(world, ship.location))}
    return [*lying.items(), ("", "Elsewhere")] if lying else []


class Draft(State, frozen=True, kw_only=True):
    """A ship as she would be. `chest` is None when the party would not be paying."""

    sheet: ShipSheet
    differences: list[Difference]
    bill: Bill
    chest: int | None
    refusals: list[str]
    trade: TradeOff | None

    @property
    def due(self) -> int:
        """What the chest would pay."""
        return 0 if self.chest is None else self.bill.total


def draft(
    viewer: Viewer,
    before: Ship | None,
    after: Ship,
    prices: Prices,
    waived: Collection[str] = (),
    yard: object = None,
) -> Draft:
    options = viewer.options
    aboard = CharacterRow.all(viewer.campaign, ship=before.id) if before else []
    shown = sheet(viewer, replace(after, party=after.party or FIRST_PARTY), aboard)
    assert shown is not None
    bill = quote(before, after, prices, options, waived if viewer.is_gm else ())
    payer = get_party(viewer, after.party) if after.party else None
    refusals = [explain(after, *over) for over in worsened(before, after, options).items()]
    if payer and (short := payer.short_of(bill.total)):
        refusals.append(f"The bill is {viewer.money(short)} more than {payer.its_chest} holds.")
    refusals += filter(None, [unbought(before, after, options)])
    places = seen_by(viewer).places if payer and options.markets else {}
    if isinstance(yard, UUID) and (place := places.get(yard)):
        harbour = tariff(viewer.campaign).harbour(place)
        refusals += filter(None, [cannot_build(after.fit.hull, place, harbour)])
    hands = after.crew.hands - before.crew.hands if before else 0
    if before and hands > 0 and (place := sized_harbour(viewer.campaign, before)):
        market, date = market_of(viewer.campaign, place), trading_date(viewer.campaign, before)
        there = hands_for_hire(place, market, date, tariff(viewer.campaign))
        refusals += filter(None, [cannot_hire(hands, there, place)])
    return Draft(
        sheet=shown,
        differences=side_by_side(before, after, options) if before else [],
        bill=bill,
        chest=payer.chest if payer else None,
        refusals=refusals,
        trade=trade_off(viewer, before, after, prices) if payer and options.markets else None,
    )


def owner_key(party: UUID | None) -> str:
    """As the designer's form names an owner."""
    return {None: "gm", FIRST_PARTY: "party"}.get(party, str(party))


def owners(viewer: Viewer) -> list[tuple[str, str]]:
    """Whom a ship can be launched for."""
    paying = party_choices(viewer) or [(FIRST_PARTY, UNNAMED)]
    choices = [(owner_key(uid), f"{name}, who pay") for uid, name in paying]
    return [*choices, (owner_key(None), "The GM, hidden")]


class DesignCard(State, frozen=True):
    id: UUID
    name: str
    plan: Plan
    shared: bool
    may_edit: bool
    owner: UUID | None
    about: str


def designs(viewer: Viewer, **lookups: Any) -> list[DesignCard]:
    saved = DesignRow.all(viewer.campaign, **lookups)
    shown = [each for each in saved if each.shared or may_edit(viewer, each)]
    if not shown:
        return []
    hulls, authors = (
        tables.hulls(viewer.tables),
        dict(viewer.campaign.members.values_list("uid", "name")),
    )

    def about(design: Design) -> str:
        hull, author = hulls.get(design.plan.hull), design.author and authors.get(design.author)
        parts = [hull and hull.name, author and f"by {author}", design.saved and day(design.saved)]
        return " · ".join(part for part in parts if isinstance(part, str))

    return [
        DesignCard(
            each.id,
            each.name,
            each.plan,
            each.shared,
            may_edit(viewer, each),
            None if each.for_gm and viewer.is_gm else each.party,
            about(each),
        )
        for each in shown
    ]


def get_design(viewer: Viewer, design_id: UUID) -> DesignCard:
    for design in designs(viewer, uid=design_id):
        return design
    raise Http404


def proposals(viewer: Viewer, **lookups: Any) -> list[Proposal]:
    """A proposal concerns a party ship, so every player may read it."""
    return ProposalRow.all(viewer.campaign, **lookups)
