"""Steps that actions on ships share, in this app and in those above it."""

from collections.abc import Iterable
from uuid import UUID, uuid4

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import Party
from engine.actions.context import missing
from engine.core.state import Refusal
from shipyard import tables
from shipyard.actions.lading import from_nearby
from shipyard.models import MotionRow, ProposalRow, ShipRow
from shipyard.queries import campaign_date, party_date
from shipyard.rules.loadouts import fresh_name, outfit, roll_loadout
from shipyard.rules.motions import Motion
from shipyard.rules.plans import Proposal
from shipyard.rules.ship import Ship, Sight
from world.rules.locations import Location

MAX_SHIPS = 1000


def afloat(ctx: ActionContext, ship_id: UUID) -> Ship:
    """A ship that the viewer knows the figures of, and that is still in play."""
    if not ctx.viewer.is_gm:
        # Read without tracking, which would call a secret ship stale and so give her away.
        found = ShipRow.find(ctx.campaign, ship_id)
        if not (found and found.known):
            raise missing(ShipRow)
    ship = ctx.get(ShipRow, ship_id)
    if ship.fate:
        raise Refusal(f"{ship.name} has been {ship.fate}.")
    return ship


def out_of_battle(ctx: ActionContext, ship_id: UUID) -> Ship:
    ship = afloat(ctx, ship_id)
    if ship.busy_reason:
        raise Refusal(ship.busy_reason)
    return ship


def commissioned(
    ctx: ActionContext, ship: Ship, name: str = "", sisters: Iterable[Ship] = ()
) -> Ship:
    """Give a ship from the slipway an id, a name and today's date. The caller puts her.

    `sisters` were made by this same action, so their names are not saved yet.
    """
    # Read without tracking: a change to another ship does not make this launch stale.
    afloat = ShipRow.listed(ctx.campaign, "name", fate="")
    taken = [*(name for (name,) in afloat), *(each.name for each in sisters)]
    if len(taken) >= MAX_SHIPS:
        raise Refusal(f"A campaign holds {MAX_SHIPS:,} ships afloat at most.")
    name = name or fresh_name(ctx.roller.chance, set(taken), ship.fit.hull)
    return replace(ship, id=uuid4(), name=name, date=campaign_date(ctx.campaign))


def ready_made(
    ctx: ActionContext,
    hull: str,
    loadout: str = "",
    name: str = "",
    sight: Sight = Sight.HIDDEN,
    sisters: Iterable[Ship] = (),
    near: Location | None = None,
) -> Ship:
    """An armed, manned and named ship of the GM's (S15); with no loadout, a d6 picks one."""
    catalogue, loadouts = tables.catalogue(ctx.tables), tables.loadouts(ctx.tables)
    if hull not in catalogue.hulls:
        raise Refusal("That hull is not offered in the ship tables.", "hull")
    if loadout and loadout not in loadouts:
        raise Refusal("That loadout is not offered in the ship tables.", "loadout")
    # Nothing secret comes aboard unasked: no rolled loadout, and no boat.
    open_loadouts = tables.loadouts(ctx.tables.known) or loadouts
    recipe = loadouts[loadout] if loadout else roll_loadout(ctx.roller, [*open_loadouts.values()])
    parts = replace(
        catalogue, hulls={**tables.hulls(ctx.tables.known), hull: catalogue.hulls[hull]}
    )
    ship = outfit(parts.hulls[hull], recipe, parts, ctx.options)
    ship = from_nearby(ctx, replace(commissioned(ctx, ship, name, sisters), sight=sight), near)
    ctx.say(f"{ship.name} is a {ship.fit.hull.name}: {recipe.name.lower()}.", secret=True)
    return ship


def owner(ctx: ActionContext, ship: Ship) -> Party:
    if ship.party is None:
        raise Refusal(f"{ship.name} is not the party's.")
    return ctx.get(PartyRow, ship.party)


def hoist_flag(ctx: ActionContext, flagship: Ship) -> None:
    """Make a ship her party's flagship. Its characters who are aboard no ship go aboard her."""
    ctx.put(replace(owner(ctx, flagship), flagship=flagship.id))
    for each in ctx.peek(CharacterRow, ship=None) if flagship.in_port else ():
        if each.party == flagship.party and not each.lost:
            ctx.put(replace(ctx.get(CharacterRow, each.id), ship=flagship.id))


def withdraw(ctx: ActionContext, proposal: Proposal | Motion) -> str:
    """Begin the step in which the GM declines it, or its author withdraws it, and say which."""
    if not ctx.viewer.is_gm and proposal.author != ctx.viewer.member.uid:
        raise Refusal("That proposal is not yours to withdraw.")
    verb = "declined" if ctx.viewer.is_gm else "withdrawn"
    ctx.begin(f"{proposal.name}'s proposal is {verb}", proposal.ship)
    ctx.remove(proposal)
    return verb


def leave_party(ctx: ActionContext, ship: Ship, berth: Ship | None = None) -> None:
    """A ship is lost to the party: her characters go to `berth` or ashore, and her flag moves."""
    for character in ctx.all(CharacterRow, ship=ship.id):
        ctx.put(replace(character, ship=berth.id if berth and not character.lost else None))
    motions = ctx.all(MotionRow, ship=ship.id)
    proposals: list[Proposal | Motion] = [*ctx.all(ProposalRow, ship=ship.id), *motions]
    for proposal in proposals:
        ctx.remove(proposal)
        ctx.notify(proposal.author, f"Your proposal has lapsed: the party has lost {ship.name}.")
    parties, was = ctx.peek(PartyRow), ctx.read.get(ship.id, ship)
    theirs = was.party if isinstance(was, Ship) and len(parties) > 1 else None
    if theirs and ship.date >= party_date(ctx.campaign, theirs):
        # Or its date would go back to that of the ships that it has left.
        ctx.put(replace(ctx.rely_on(PartyRow, theirs), reached=ship.date))
    for party in parties:
        if party.flagship == ship.id:
            fleet = [berth, *ctx.peek(ShipRow, party=party.id, fate="")]
            heirs = (e.id for e in fleet if e and e.party == party.id and e.id != ship.id)
            heir = next(heirs, None)
            if heir and not (berth and berth.id == heir):
                ctx.rely_on(ShipRow, heir)
            ctx.put(replace(ctx.rely_on(PartyRow, party.id), flagship=heir))


MAX_PROPOSALS = 50
