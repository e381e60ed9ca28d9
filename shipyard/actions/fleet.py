"""Who and what is aboard which ship, and who knows of her."""

from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import CharacterRow, PartyRow
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import listing
from engine.viewer import For
from shipyard.actions.budgets import within_budget
from shipyard.actions.calendar import bring_together
from shipyard.actions.chest import coin_stowed
from shipyard.actions.common import afloat, hoist_flag, leave_party, out_of_battle, owner
from shipyard.models import ShipRow
from shipyard.queries import party_date
from shipyard.rules.inventory import gone_with
from shipyard.rules.news import CHANGE_OF_HANDS, SHIP_LOST
from shipyard.rules.ship import Fate, Ship, Sight
from shipyard.rules.transfers import Load, transfer


@action("shipyard.move", For.GM)
def move(
    ctx: ActionContext, giver_id: UUID, taker_id: UUID, load: Load, override: str = ""
) -> None:
    giver, taker = out_of_battle(ctx, giver_id), out_of_battle(ctx, taker_id)
    if giver.id == taker.id:
        raise Refusal("Choose another ship.", "to")
    if not transfer(giver, taker, load)[2]:
        raise Refusal("Say what to move.")
    ctx.begin("Transfer between ships", secret=not (giver.party or taker.party))
    giver, taker = bring_together(ctx, giver, taker)
    lighter, heavier, moved = transfer(giver, taker, load)
    if load.cargo:
        lighter, heavier = (replace(each, lading=None) for each in (lighter, heavier))
    giver_name, taker_name = (each.name if each.seen else "elsewhere" for each in (giver, taker))
    ctx.say(
        f"From {giver.name} to {taker.name}: {listing(moved)}.",
        player_text=""
        if giver.seen and taker.seen
        else f"From {giver_name} to {taker_name}: {listing(moved)}.",
    )
    # The giver is only lightened, so her budgets are checked just to drop an old override.
    ctx.put(within_budget(ctx, giver, lighter, ""), within_budget(ctx, taker, heavier, override))


@action("shipyard.embark", For.GM, overrules=True)
def embark(ctx: ActionContext, ship_id: UUID, aboard: list[UUID]) -> None:
    """Have exactly these characters aboard; any others who were go ashore."""
    ship = afloat(ctx, ship_id)
    coming = [each for uid in aboard if (each := ctx.get(CharacterRow, uid)).ship != ship.id]
    going = [each for each in ctx.all(CharacterRow, ship=ship.id) if each.id not in aboard]
    for lost in (each for each in coming if each.lost):
        raise Refusal(f"{lost.name} is lost. Their own sheet can bring them back.")
    if not (coming or going):
        raise Refusal("Those are the characters aboard already.")
    ctx.begin(f"{ship.name}: characters aboard", ship.id, secret=not ship.seen)
    for characters, words, berth in ((coming, "Come aboard", ship.id), (going, "Go ashore", None)):
        if characters:
            ctx.say(f"{words}: {listing(each.name for each in characters)}.")
            ctx.put(*(replace(each, ship=berth) for each in characters))


@action("shipyard.make_flagship", For.GM)
def make_flagship(ctx: ActionContext, ship_id: UUID) -> None:
    ship = afloat(ctx, ship_id)
    if owner(ctx, ship).flagship == ship.id:
        raise Refusal(f"{ship.name} is the flagship already.")
    ctx.begin(f"{ship.name} becomes the flagship", ship.id)
    ctx.say(f"The flag of {owner(ctx, ship).called} is hoisted aboard {ship.name}.")
    hoist_flag(ctx, ship)


@action("shipyard.reveal", For.GM, overrules=True)
def reveal(ctx: ActionContext, ship_id: UUID, sight: Sight) -> None:
    ship = afloat(ctx, ship_id)
    if ship.party or ship.sight is sight:
        raise Refusal(f"That is what players know of {ship.name} already.")
    if ship.voyage:
        # No Undo may bring a party's ship back into her company while she is hidden.
        ctx.rely_on_id(ship.voyage)
    if ship.known and ship.voyage and ctx.peek(ShipRow, voyage=ship.voyage, party__isnull=False):
        raise Refusal(f"{ship.name} sails with the party. Have her leave the convoy first.")
    hiding = sight is Sight.HIDDEN
    ctx.begin(f"{'Hide' if hiding else 'Reveal'} {ship.name}", ship.id, secret=hiding)
    told = {Sight.HIDDEN: "is hidden", Sight.SEEN: "is sighted", Sight.KNOWN: "is known in full"}
    ctx.say(f"{ship.name}, a {ship.fit.hull.name}, {told[sight]}.")
    ctx.put(replace(ship, sight=sight))


@action("shipyard.change_hands", For.GM)
def change_hands(ctx: ActionContext, ship_id: UUID, party: UUID | None) -> None:
    """Give a ship to a party, or with none to the GM, for nothing. Her coin goes with her."""
    ship = _free(ctx, ship_id)
    if ship.party == party:
        raise Refusal(f"{ship.name} is in those hands already.")
    concerned = ctx.get(PartyRow, party) if party else owner(ctx, ship)
    ctx.begin(f"{ship.name} {'joins' if party else 'leaves'} {concerned.called}", ship.id)
    ctx.say(f"{ctx.label}.", CHANGE_OF_HANDS)
    # She takes her new party's date, so she has no idle days, and moves its date neither way.
    date = party_date(ctx.campaign, party) if party else ship.date
    unpaid = ship.unpaid if ship.party and party else 0
    if ship.party and ship.unpaid:
        ctx.say(f"The wages that she owes {'go with her' if party else 'are written off'}.")
    given = replace(ship, party=party, sight=Sight.SEEN, unpaid=unpaid, date=date)
    ctx.put(given := coin_stowed(ctx, given))
    if ship.party:
        leave_party(ctx, ship)
    if party and concerned.flagship is None:
        hoist_flag(ctx, given)


@action("shipyard.strike_off", For.GM)
def strike_off(ctx: ActionContext, ship_id: UUID) -> None:
    """Her row stays, since old logs and battles name her."""
    ship = _free(ctx, ship_id)
    ctx.begin(f"Strike off {ship.name}", ship.id, secret=not ship.party)
    ctx.say(f"{ship.name} is struck off the list.", SHIP_LOST)
    if gone := gone_with(ship):
        ctx.say(gone)
    ctx.put(replace(ship, fate=Fate.STRUCK_OFF))
    leave_party(ctx, ship)


def _free(ctx: ActionContext, ship_id: UUID) -> Ship:
    ship = out_of_battle(ctx, ship_id)
    if ship.voyage:
        raise Refusal(f"{ship.name} is at sea. End her voyage, or part her from it, first.")
    return ship
