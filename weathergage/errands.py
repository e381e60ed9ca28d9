"""The home page's list of what to do next."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaigns.viewer import Viewer
from engine.core.state import State
from engine.core.words import count, listing
from shipyard.display.ships import Figures, ShipCard
from voyages.display.summaries import VoyageSummary
from weathergage.display import Overview

NAMED_IN_PORT = 3
NAMED_ASHORE = 4


class Errand(State, frozen=True):
    """The `main` one has the page's main button."""

    icon: str
    name: str
    status: str
    button: str
    url: str
    main: bool = False
    secret: bool = False


def errands(viewer: Viewer, now: Overview) -> list[Errand]:
    found = [
        Errand("swords", it.name, it.status, it.next_step, viewer.url("battles:battle", it.id))
        for it in now.battles
    ]
    found += [_voyage(viewer, each) for each in now.voyages if not each.secret]
    found += _for_markets(viewer, now)
    if viewer.is_gm:
        found += _for_ships(viewer, now)
        prep = viewer.url("voyages:prep")
        found += [
            Errand("book", it.prep.name, f"{it.when}.", "Play it", prep, secret=True)
            for it in now.due
        ]
        if now.discord_fault:
            webhook = f"{viewer.url('campaigns:options')}#discord"
            dead = "Nothing is posted to Discord", now.discord_fault, "Set a webhook", webhook
            found.append(Errand("people", *dead))
        found += _for_people(viewer, now)
    return [replace(each, main=not (place or each.secret)) for place, each in enumerate(found)]


def _voyage(viewer: Viewer, it: VoyageSummary) -> Errand:
    url = viewer.url("voyages:voyage", it.id)
    return Errand("compass", it.name, it.status, it.next_step, url, secret=it.secret)


def _for_markets(viewer: Viewer, now: Overview) -> Iterator[Errand]:
    for each in [it for it in now.fleet if it.market][:NAMED_IN_PORT]:
        how = f"{each.card.name} has {each.hold.words}. See the prices, and the best runs."
        port = viewer.url("shipyard:port", each.card.id)
        yield Errand("scales", f"The market at {each.market}", how, "Go ashore", port)


def _for_ships(viewer: Viewer, now: Overview) -> Iterator[Errand]:
    in_port = [each.card for each in now.fleet if not (each.card.voyage or each.card.battle)]
    if not now.fleet:
        how = "Pick a hull and a loadout, or place every gun yourself."
        designer = viewer.url("shipyard:designer")
        yield Errand("ship", "A ship for the party", how, "Design a ship", designer)
    if in_port:
        names = listing(ship.name for ship in in_port[:NAMED_IN_PORT])
        lying = f"{names} {'lies' if len(in_port) == 1 else 'lie'} in port"
        how = "Plot a route on the chart, and draw the day's wind."
        yield Errand("compass", lying, how, "Set sail", viewer.url("voyages:list"))
    yield from (each for ship in in_port[:NAMED_IN_PORT] for each in _needs(viewer, ship))
    if not now.battles and (in_port or not now.fleet):
        how = "An enemy comes ready-armed."
        if not in_port:
            how = "Straight to the guns: both sides come ready-armed."
        battles = viewer.url("battles:list")
        yield Errand("swords", "A sail on the horizon", how, "Start a battle", battles)


def _needs(viewer: Viewer, ship: ShipCard) -> Iterator[Errand]:
    if ship.figures and (wants := _wants(ship.figures)):
        how = "The yard and the chandler are paid from the chest."
        port = viewer.url("shipyard:port", ship.id)
        yield Errand("anchor", f"{ship.name} needs {listing(wants)}", how, "See to her", port)


def _wants(it: Figures) -> list[str]:
    lacks = {
        "repairs": it.hits < it.full_hits or it.damage,
        "sailors": it.short_crew,
        "a happier crew": it.spirits and it.spirits.mood < 0,
        "food": it.food and it.food.low,
        "shot": it.broadsides_of_shot is not None and it.broadsides_of_shot < 2,
    }
    return [what for what, lacking in lacks.items() if lacking]


def _for_people(viewer: Viewer, now: Overview) -> Iterator[Errand]:
    afloat = {each.card.id for each in now.fleet}
    leading = {each.card.party: each.card.id for each in reversed(now.fleet)}
    for party, ship in () if now.battles else leading.items():
        theirs = [card.sheet for card in now.characters if card.sheet.party == party]
        if ashore := [each.name for each in theirs if not each.lost and each.ship not in afloat]:
            who = (
                listing(ashore) if len(ashore) <= NAMED_ASHORE else count(len(ashore), "character")
            )
            how = "Only those aboard a ship of the party's sail her and fight."
            sheet = viewer.url("shipyard:ship", ship)
            yield Errand("people", f"Not aboard: {who}", how, "Take them aboard", sheet)
    yield from (_voyage(viewer, each) for each in now.voyages if each.secret)
    if not viewer.campaign.members.filter(is_gm=False).exists():
        how = "They join from their phones, with a code and a name. One laptop works too."
        members = viewer.url("campaigns:members")
        yield Errand("people", "No players yet", how, "Invite players", members)
    if not now.characters:
        how = "Generic hands sail and fight until there are some."
        company = viewer.url("campaigns:company")
        yield Errand("helm", "No characters yet", how, "Add characters", company)
