"""Who and what is aboard which ship, and who knows of her."""

from uuid import UUID

from msgspec.structs import replace

from campaigns.journal import Act, action
from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import PARTY
from campaigns.rules.state import Refusal
from campaigns.rules.words import listing
from shipyard.actions.common import afloat, hoist_flag, leave_party, out_of_battle
from shipyard.actions.yard import within_budget
from shipyard.models import ShipRow
from shipyard.rules.inventory import gone_with
from shipyard.rules.ship import Ship, Sight
from shipyard.rules.transfers import Load, transfer


@action()
def move(act: Act, giver_id: UUID, taker_id: UUID, load: Load, override: str = "") -> None:
    giver, taker = out_of_battle(act, giver_id), out_of_battle(act, taker_id)
    if giver.id == taker.id:
        raise Refusal("Choose another ship.", "to")
    lighter, heavier, moved = transfer(giver, taker, load)
    if not moved:
        raise Refusal("Say what to move.")
    act.begin("Transfer between ships", secret=not (giver.party or taker.party))
    giver_name, taker_name = (each.name if each.seen else "elsewhere" for each in (giver, taker))
    act.say(
        f"From {giver.name} to {taker.name}: {listing(moved)}.",
        cover=""
        if giver.seen and taker.seen
        else f"From {giver_name} to {taker_name}: {listing(moved)}.",
    )
    # The giver is only lightened, so her budgets are checked just to drop an old override.
    act.put(within_budget(act, giver, lighter, ""), within_budget(act, taker, heavier, override))


@action(overrules=True)
def embark(act: Act, ship_id: UUID, aboard: list[UUID]) -> None:
    """Have exactly these characters aboard; any others who were go ashore."""
    ship = afloat(act, ship_id)
    coming = [each for uid in aboard if (each := act.get(CharacterRow, uid)).ship != ship.id]
    going = [each for each in act.all(CharacterRow, ship=ship.id) if each.id not in aboard]
    for lost in (each for each in coming if each.lost):
        raise Refusal(f"{lost.name} is lost. Their own sheet can bring them back.")
    if not (coming or going):
        raise Refusal("Those are the characters aboard already.")
    act.begin(f"{ship.name}: characters aboard", ship.id, secret=not ship.seen)
    for characters, words, berth in ((coming, "Come aboard", ship.id), (going, "Go ashore", None)):
        if characters:
            act.say(f"{words}: {listing(each.name for each in characters)}.")
            act.put(*(replace(each, ship=berth) for each in characters))


@action()
def make_flagship(act: Act, ship_id: UUID) -> None:
    ship = afloat(act, ship_id)
    if not ship.party:
        raise Refusal(f"{ship.name} is not the party's.")
    if act.get(PartyRow, PARTY).flagship == ship.id:
        raise Refusal(f"{ship.name} is the flagship already.")
    act.begin(f"{ship.name} becomes the flagship", ship.id)
    act.say(f"The party's flag is hoisted aboard {ship.name}.")
    hoist_flag(act, ship)


@action(overrules=True)
def reveal(act: Act, ship_id: UUID, sight: Sight) -> None:
    ship = afloat(act, ship_id)
    if ship.party or ship.sight is sight:
        raise Refusal(f"That is what players know of {ship.name} already.")
    if ship.known and ship.voyage and act.peek(ShipRow, voyage=ship.voyage, party=True):
        raise Refusal(f"{ship.name} sails with the party. Have her leave the convoy first.")
    hiding = sight is Sight.HIDDEN
    act.begin(f"{'Hide' if hiding else 'Reveal'} {ship.name}", ship.id, secret=hiding)
    told = {Sight.HIDDEN: "is hidden", Sight.SEEN: "is sighted", Sight.KNOWN: "is known in full"}
    act.say(f"{ship.name}, a {ship.fit.hull.name}, {told[sight]}.")
    act.put(replace(ship, sight=sight))


@action()
def change_hands(act: Act, ship_id: UUID, party: bool) -> None:
    """Give a ship to the party or take her from it, with no money changing hands."""
    ship = _free(act, ship_id)
    if ship.party == party:
        raise Refusal(f"{ship.name} is in those hands already.")
    act.begin(f"{ship.name} {'joins' if party else 'leaves'} the party", ship.id)
    act.say(f"{act.label}.")
    ship = replace(ship, party=party, sight=Sight.SEEN, unpaid=0)
    act.put(ship)
    if not party:
        leave_party(act, ship)
    elif act.get(PartyRow, PARTY).flagship is None:
        hoist_flag(act, ship)


@action()
def strike_off(act: Act, ship_id: UUID) -> None:
    """Her row stays, since old logs and battles name her."""
    ship = _free(act, ship_id)
    act.begin(f"Strike off {ship.name}", ship.id, secret=not ship.party)
    act.say(f"{ship.name} is struck off the list.")
    if gone := gone_with(ship):
        act.say(gone)
    act.put(replace(ship, fate="struck off"))
    leave_party(act, ship)


def _free(act: Act, ship_id: UUID) -> Ship:
    ship = out_of_battle(act, ship_id)
    if ship.voyage:
        raise Refusal(f"{ship.name} is at sea. End her voyage, or part her from it, first.")
    return ship
