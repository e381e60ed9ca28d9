"""A ship's business in port (S16). Trade is also allowed at sea; the yard is not."""

from decimal import Decimal
from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.rules.party import FIRST_PARTY
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import count, listing, number
from engine.viewer import For
from shipyard import tables
from shipyard.actions import harbour
from shipyard.actions.budgets import settle, within_budget
from shipyard.actions.calendar import catch_up
from shipyard.actions.chest import overruled, pay, post, require_funds
from shipyard.actions.common import leave_party, out_of_battle
from shipyard.actions.harbour import begin_business, begin_port_business, check_welcome
from shipyard.models import ShipRow
from shipyard.queries import consorts, ransom, sized_harbour
from shipyard.rules import mood, port
from shipyard.rules.bills import Bill, Charge, quote
from shipyard.rules.cargo import manifest, stowed, unloaded
from shipyard.rules.crew import ROLES, Crew
from shipyard.rules.harbours import cannot_repair, repairable
from shipyard.rules.inventory import gone_with
from shipyard.rules.news import CHANGE_OF_HANDS, TRADE
from shipyard.rules.ship import Fate, Lot, Ship
from world.queries.markets import life_aboard, tariff


def _priced(label: str, dollars: int) -> Bill:
    return Bill((Charge("port", label, dollars, "S16"),) if dollars else ())


@action("shipyard.repair", For.MEMBERS)
def repair(ctx: ActionContext, ship_id: UUID, hits: int, masts: int, override: str = "") -> None:
    _repair(ctx, ship_id, hits, masts, override)


def _repair(ctx: ActionContext, ship_id: UUID, hits: int, masts: int, override: str = "") -> None:
    """The days run from her own date, so that two ships are repaired side by side."""
    ship, prices = begin_business(ctx, ship_id, "repairs", in_port=True), tables.prices(ctx.tables)
    check_welcome(ctx, ship)
    mended = port.repaired(ship, hits, masts, prices)
    if mended == ship:
        raise Refusal("That would repair nothing.", "hits")
    if place := sized_harbour(ctx.campaign, ship):
        cause = cannot_repair(ship, hits, masts, place, tariff(ctx.campaign).harbour(place))
        overruled(ctx, cause, override, "hits")
    work = [count(many, what) for many, what in ((hits, "Hit"), (masts, "mast")) if many]
    if port.set_to_rights(ship) != ship:
        work.append("her Save, rigging and rudder")
    ctx.say(f"The yard repairs {listing(work)}. She is ready on {ctx.viewer.day(mended.date)}.")
    bill = _priced("Repairs", port.repair_price(ship, hits, masts, prices))
    settle(ctx, ship, mended, bill, override, "hits")


@action("shipyard.lie_in_port", For.GM)
def lie_in_port(ctx: ActionContext, ship_id: UUID, days: int, paying: bool = False) -> None:
    """The days run from her own date, so that two ships can spend the same week in port."""
    ship = begin_business(ctx, ship_id, f"{count(days, 'day')} in port", in_port=True)
    later = port.set_to_rights(ship).after(days)
    ctx.say(f"She lies in port until {ctx.viewer.day(later.date)}.")
    if paying and later.party:
        ctx.say("Her hands are paid as their wages fall due.")
        bill = _priced("Wages", port.wages_owed(later, tables.prices(ctx.tables)))
        later = replace(later, unpaid=0)
        if rates := life_aboard(ctx.campaign):
            later = mood.paid(later, ctx.roller)
            later = mood.after_days_in_port(later, days, rates, ctx.roller, paying=True)
        settle(ctx, ship, later, bill, field="days")
    else:
        ctx.put(later)


@action("shipyard.make_ready_for_sea", For.MEMBERS)
def ready_for_sea(ctx: ActionContext, ship_id: UUID) -> None:
    """All the repairs that the yard can make, the usual stores, and her wages."""
    ship = begin_business(ctx, ship_id, "made ready for sea", in_port=True)
    place = sized_harbour(ctx.campaign, ship)
    hits, masts = repairable(ship, tariff(ctx.campaign).harbour(place) if place else None)
    if hits or masts or port.set_to_rights(ship) != ship:
        _repair(ctx, ship_id, hits, masts)
    catch_up(ctx, ctx.get(ShipRow, ship_id))
    if ctx.options.track_stores and port.topped_up(ship, *port.USUAL_STORES) != ship:
        take_on_stores(ctx, ship_id, *port.USUAL_STORES)
    if ctx.get(ShipRow, ship_id).unpaid or not ctx.changes():
        _pay_wages(ctx, ship_id)
    begin_business(ctx, ship_id, "made ready for sea", in_port=True)


@action("shipyard.buy_stores", For.MEMBERS)
def buy_stores(
    ctx: ActionContext, ship_id: UUID, days: int, broadsides: int, override: str = ""
) -> None:
    """Top up to so many days of food and broadsides of shot."""
    take_on_stores(ctx, ship_id, days, broadsides, override)


def take_on_stores(
    ctx: ActionContext, ship_id: UUID, days: int, broadsides: int, override: str = ""
) -> None:
    ship = begin_port_business(ctx, ship_id, "stores")
    stored = port.topped_up(ship, days, broadsides)
    if stored == ship:
        raise Refusal("She has that much aboard already.", "days")
    ctx.say("She takes on stores.")
    settle(
        ctx,
        ship,
        stored,
        quote(ship, stored, tables.prices(ctx.tables), ctx.options),
        override,
        "days",
    )


@action("shipyard.muster", For.MEMBERS)
def muster(
    ctx: ActionContext, ship_id: UUID, people: Crew, hiring: bool, override: str = ""
) -> None:
    """Hire people, or discharge them. Wages already earned stay owed."""
    if hiring:
        ship = begin_port_business(ctx, ship_id, "hiring")
    else:
        [ship] = catch_up(ctx, begin_business(ctx, ship_id, "discharging"))
    if not people.heads:
        raise Refusal("Say how many.", "sailors")
    crew = ship.crew + people if hiring else ship.crew - people
    for role in ROLES:
        if getattr(crew, role) < 0:
            raise Refusal(f"She has only {count(getattr(ship.crew, role), role[:-1])}.", role)
    ctx.say(f"{'Come aboard' if hiring else 'Put ashore'}: {people}.")
    field = next(role for role in ROLES if getattr(people, role))
    harbour.hire(ctx, ship, crew.hands - ship.crew.hands, override, field)
    settle(ctx, ship, replace(ship, crew=crew), Bill(), override, field)


@action("shipyard.pay_wages", For.MEMBERS)
def pay_wages(ctx: ActionContext, ship_id: UUID, override: str = "") -> None:
    _pay_wages(ctx, ship_id, override)


def _pay_wages(ctx: ActionContext, ship_id: UUID, override: str = "") -> None:
    [ship] = catch_up(ctx, begin_business(ctx, ship_id, "wages"))
    if not (ship.unpaid or ctx.changes()):
        raise Refusal("No wages are owed.")
    ctx.say(f"Her hands are paid up to {ctx.viewer.day(ship.date)}.")
    bill = _priced("Wages", port.wages_owed(ship, tables.prices(ctx.tables)))
    settle(ctx, ship, replace(ship, unpaid=0), bill, override)


@action("shipyard.trade", For.GM)
def trade(
    ctx: ActionContext,
    ship_id: UUID,
    name: str,
    tons: Decimal,
    price: int,
    buying: bool,
    override: str = "",
    from_chest: bool | None = None,
    party: UUID = FIRST_PARTY,
) -> None:
    """Buy or sell cargo, at a `price` for the whole lot.

    For a ship of the GM's, `from_chest` says whether the money is that of the `party`.
    """
    deal = f"{'buy' if buying else 'sell'} {name}"
    ship = begin_port_business(ctx, ship_id, deal)
    if not tons:
        raise Refusal("Say how many tons.", "tons")
    if price and not ship.party and from_chest is None:
        raise Refusal(f"{ship.name} is not the party's. Say whose money it is.", "purse")
    ctx.take_typed_sum()
    after = stowed(ship, Lot(name, tons, price)) if buying else unloaded(ship, name, tons)[0]
    after = replace(after, lading=None)
    ctx.put(within_budget(ctx, ship, after, override, "tons"))
    verb = "bought" if buying else "sold"
    ctx.say(f"{number(tons)} t of {name} {verb} for {ctx.viewer.money(price)}.", TRADE)
    if ship.party or from_chest:
        purpose = ctx.label if ship.seen else f"Cargo {verb}: {name}"
        pay(ctx, ship.party or party, price if buying else -price, purpose, override, "tons")
    elif price:
        ctx.say("The money is her own people's, and the party's chest is not touched.")


@action("shipyard.sell_ship", For.GM)
def sell_ship(
    ctx: ActionContext,
    ship_id: UUID,
    price: int | None = None,
    with_cargo: bool = False,
    hands_to: UUID | None = None,
) -> None:
    """Her wages are paid from the price. Her cargo goes with her only `with_cargo`.

    As many of her hands as have berths go to the consort that `hands_to` names.
    """
    ship = begin_port_business(ctx, ship_id, "sold", in_port=True)
    if not ship.party:
        raise Refusal(f"{ship.name} is not the party's to sell.")
    if ship.cargo and not with_cargo:
        held = listing(manifest(ship.cargo))
        raise Refusal(f"She carries {held}. Sell it, move it, or give it up here.", "with_cargo")
    lines = port.sale_lines(ship, tables.prices(ctx.tables), price, ransom(ctx.campaign, ship))
    require_funds(ctx, ship.party, -sum(dollars for _, dollars in lines), "price")
    sold = replace(ship, fate=Fate.SOLD, crew=Crew(), unpaid=0)
    berth, kept = _take_hands(ctx, ship, hands_to) if hands_to else (None, Crew())
    ashore = f", and her people go ashore: {left}" if (left := ship.aboard - kept).heads else ""
    ctx.say(f"{ship.name} is sold{ashore}.", CHANGE_OF_HANDS)
    if gone := gone_with(sold):
        ctx.say(gone)
    for purpose, dollars in lines:
        post(ctx, ship.party, dollars, purpose)
    ctx.put(sold)
    leave_party(ctx, ship, berth)


def _take_hands(ctx: ActionContext, ship: Ship, consort_id: UUID) -> tuple[Ship, Crew]:
    if consort_id not in (each.id for each in consorts(ctx.campaign, ship)):
        raise Refusal(f"That ship does not lie beside {ship.name}.", "hands_to")
    consort = out_of_battle(ctx, consort_id)
    kept = port.with_berths_for(consort, ship.crew)
    ctx.say(f"{consort.name} takes aboard {(serving := port.taken_aboard(consort, ship.crew))}.")
    ctx.put(consort := replace(consort, crew=consort.crew + serving))
    return consort, kept
