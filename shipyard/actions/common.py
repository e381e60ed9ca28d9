"""Steps that actions on ships share, in this app and in those above it."""

import datetime
from collections.abc import Iterable
from uuid import UUID, uuid4

from django.db.models import Q
from msgspec.structs import replace

from campaigns.journal import Act
from campaigns.journal.act import missing
from campaigns.models import Campaign, CharacterRow, PartyRow
from campaigns.models.prepared import select
from campaigns.rules.party import PARTY
from campaigns.rules.state import Refusal
from shipyard import tables
from shipyard.models import ProposalRow, ShipRow
from shipyard.rules.loadouts import fresh_name, outfit, roll_loadout
from shipyard.rules.ship import Ship, Sight

MOST_SHIPS = 1000


def campaign_date(campaign: Campaign) -> datetime.date:
    """The latest date of the party's ships (S17), as they were last saved."""
    return _latest_date(campaign) or campaign.options.first_day


def began_calendar(campaign: Campaign) -> bool:
    return _latest_date(campaign) is not None


def _latest_date(campaign: Campaign) -> datetime.date | None:
    ours = Q(campaign_id=campaign.pk, party=True, gone=False)
    return next((date for (date,) in select(ShipRow, ("date",), ours, ("-date",), 1)), None)


def afloat(act: Act, ship_id: UUID) -> Ship:
    """A ship that the viewer knows the figures of, and that is still in play."""
    if not act.viewer.is_gm:
        # Asked beside the act, which would call a secret ship stale and so give her away.
        found = ShipRow.find(act.campaign, ship_id)
        if not (found and found.known):
            raise missing(ShipRow)
    ship = act.get(ShipRow, ship_id)
    if ship.fate:
        raise Refusal(f"{ship.name} has been {ship.fate}.")
    return ship


def out_of_battle(act: Act, ship_id: UUID) -> Ship:
    ship = afloat(act, ship_id)
    if ship.engaged:
        raise Refusal(ship.engaged)
    return ship


def christened(act: Act, ship: Ship, name: str = "", sisters: Iterable[Ship] = ()) -> Ship:
    """Give a ship from the slipway an id, a name and today's date. The caller puts her.

    `sisters` were made by this same action, so their names are not saved yet.
    """
    # Read beside the act: a change to another ship does not make this one's launch stale.
    names = ShipRow.objects.filter(campaign=act.campaign, gone=False, fate="")
    taken = [*names.values_list("name", flat=True), *(each.name for each in sisters)]
    if len(taken) >= MOST_SHIPS:
        raise Refusal(f"A campaign holds {MOST_SHIPS:,} ships afloat at most.")
    name = name or fresh_name(act.table.chance, set(taken))
    return replace(ship, id=uuid4(), name=name, date=campaign_date(act.campaign))


def ready_made(
    act: Act,
    hull: str,
    loadout: str = "",
    name: str = "",
    sight: Sight = Sight.HIDDEN,
    sisters: Iterable[Ship] = (),
) -> Ship:
    """An armed, manned and named ship of the GM's (S15); with no loadout, a d6 picks one."""
    catalogue, loadouts = tables.catalogue(), tables.loadouts()
    if hull not in catalogue.hulls:
        raise Refusal("That hull is not offered in the ship tables.", "hull")
    if loadout and loadout not in loadouts:
        raise Refusal("That loadout is not offered in the ship tables.", "loadout")
    recipe = loadouts[loadout] if loadout else roll_loadout(act.table, list(loadouts.values()))
    ship = outfit(catalogue.hulls[hull], recipe, catalogue, act.options)
    ship = replace(christened(act, ship, name, sisters), sight=sight)
    act.say(f"{ship.name} is a {ship.fit.hull.name}: {recipe.name.lower()}.", secret=True)
    return ship


def hoist_flag(act: Act, flagship: Ship | None) -> None:
    """Make a ship the party's flagship. Characters who are aboard no ship go aboard her."""
    act.put(replace(act.get(PartyRow, PARTY), flagship=flagship.id if flagship else None))
    if flagship and flagship.in_port:
        ashore = [each for each in act.all(CharacterRow, ship=None) if not each.lost]
        act.put(*(replace(each, ship=flagship.id) for each in ashore))


def leave_party(act: Act, ship: Ship, berth: Ship | None = None) -> None:
    """A ship is lost to the party: her characters go to `berth` or ashore, and her flag moves."""
    for character in act.all(CharacterRow, ship=ship.id):
        if character.ship == ship.id:
            act.put(replace(character, ship=berth.id if berth and not character.lost else None))
    for proposal in act.all(ProposalRow, ship=ship.id):
        act.remove(proposal)
        act.notify(proposal.author, f"Your proposal has lapsed: the party has lost {ship.name}.")
    party = act.get(PartyRow, PARTY)
    if party.flagship == ship.id:
        others = [
            each
            for each in act.peek(ShipRow, party=True, fate="")
            if each.id != ship.id and each.party and not each.fate
        ]
        heir = berth if berth and berth.party else next(iter(others), None)
        act.put(replace(party, flagship=heir.id if heir else None))
