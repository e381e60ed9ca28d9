"""The home page's list of what to do next."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from battles.display.summaries import BattleSummary
from campaigns.rules.party import Party
from campaigns.viewer import Viewer
from engine.core.state import State
from engine.core.words import count, listing, some_of
from voyages.display.summaries import VoyageSummary
from voyages.queries.known_charts import uncharted
from weathergage.display import Overview, PartyShip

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


class Agenda(NamedTuple):
    """A party's errands, and the days that it is `behind` another. With no `party`, the table's."""

    party: Party | None
    date: datetime.date
    behind: int
    errands: list[Errand]


def agendas(viewer: Viewer, now: Overview) -> list[Agenda]:
    """One list, unless there are several parties. Then the viewer's own is first."""
    own = {card.sheet.party for card in now.mine}
    parties = sorted(now.parties.values(), key=lambda party: party.id not in own)
    found = [
        Agenda(
            it, now.dates[it.id], (now.date - now.dates[it.id]).days, [*_of_party(viewer, now, it)]
        )
        for it in parties
    ]
    found.append(Agenda(None, now.date, 0, [*_of_the_table(viewer, now)]))
    if len(parties) == 1:
        found = [found[1]._replace(errands=found[0].errands + found[1].errands)]
    if errands := next((each.errands for each in found if each.errands), None):
        errands[0] = replace(errands[0], main=not errands[0].secret)
    return [each for each in found if each.party or each.errands]


def _of_party(viewer: Viewer, now: Overview, party: Party) -> Iterator[Errand]:
    fleet = [each for each in now.fleet if each.card.party == party.id]
    ids, fighting = {it.card.id for it in fleet}, {it.card.battle for it in fleet}
    own = {it.card.battle for it in fleet if it.card.id in now.aboard}
    battles = sorted(now.battles, key=lambda battle: battle.id not in own)
    yield from (_battle(viewer, now, each) for each in battles if each.id in fighting)
    held = {battle.voyage for battle in now.battles}
    voyages = [it for it in now.voyages if not it.secret and not ids.isdisjoint(it.ships)]
    yield from (_voyage(viewer, each) for each in voyages if each.id not in held)
    yield from _markets(viewer, fleet)
    if not viewer.is_gm:
        return
    if not fleet:
        how = "Pick a hull and a loadout, or give them a ship of yours from her sheet."
        designer = viewer.url("shipyard:designer") + f"?party={party.id}" * (len(now.parties) > 1)
        yield Errand("ship", f"A ship for {party.called}", how, "Design a ship", designer)
    in_port = [each for each in fleet if not (each.card.voyage or each.card.battle)]
    planned = {ship for each in voyages for ship in each.ships}
    yield from _sailings(viewer, [each for each in in_port if each.card.id not in planned])
    yield from (each for ship in in_port[:NAMED_IN_PORT] for each in _needs(viewer, ship))
    theirs = [card.sheet for card in now.characters if card.sheet.party == party.id]
    afloat = {each.card.id for each in now.fleet}
    ashore = [each.name for each in theirs if not each.lost and each.ship not in afloat]
    if ashore and fleet and not now.battles:
        who = listing(ashore) if len(ashore) <= NAMED_ASHORE else count(len(ashore), "character")
        how = "Only those aboard a ship of the party's sail her and fight."
        sheet = viewer.url("shipyard:ship", fleet[0].card.id)
        yield Errand("people", f"Not aboard: {who}", how, "Take them aboard", sheet)


def _battle(viewer: Viewer, now: Overview, it: BattleSummary) -> Errand:
    aboard = {ship.card.id for ship in now.fleet if ship.card.battle == it.id}
    to_act = [c for c in now.mine if c.sheet.ship in aboard and c.sheet.id not in it.declared]
    button = it.next_step if viewer.is_gm or to_act else "Follow the battle"
    return Errand("swords", it.name, it.status, button, viewer.url("battles:battle", it.id))


def _voyage(viewer: Viewer, it: VoyageSummary) -> Errand:
    url = viewer.url("voyages:voyage", it.id)
    return Errand("compass", it.name, it.status, it.next_step, url, secret=it.secret)


def _markets(viewer: Viewer, fleet: list[PartyShip]) -> Iterator[Errand]:
    """One for each port, by way of a ship that has something to sell there."""
    first: dict[str, PartyShip] = {}
    for each in sorted((it for it in fleet if it.market), key=lambda it: not it.wanted):
        first.setdefault(each.market, each)
    for each in list(first.values())[:NAMED_IN_PORT]:
        how = f"{each.card.name} has {each.hold.words}. See the prices, and the best runs."
        if each.wanted:
            how = f"{each.card.name} carries what is wanted here: {some_of(each.wanted)}."
        port = viewer.url("shipyard:port", each.card.id)
        yield Errand("scales", f"The market at {each.market}", how, "Go ashore", port)


def _sailings(viewer: Viewer, in_port: list[PartyShip]) -> Iterator[Errand]:
    by_place = defaultdict(list)
    for card in (each.card for each in in_port if not each.card.fort):
        by_place[card.figures.place if card.figures else ""].append(card)
    if viewer.options.markets and (adrift := by_place.get("")) and not uncharted(viewer):
        how = f"To trade, {adrift[0].name} must lie at a place on the Chart."
        places = viewer.url("voyages:chart_places")
        yield Errand("anchor", "Which port?", how, "Choose a port", places)
    for place, cards in list(by_place.items())[:NAMED_IN_PORT]:
        names, plan = [it.name for it in cards], f"{viewer.url('voyages:list')}?ship={cards[0].id}"
        lying = f"{some_of(names, NAMED_IN_PORT)} {'lies' if len(names) == 1 else 'lie'} in port"
        how = f"{place}. " * bool(place) + "Plot a route on the chart, and draw the day's wind."
        yield Errand("compass", lying, how, "Set sail", plan)


def _needs(viewer: Viewer, ship: PartyShip) -> Iterator[Errand]:
    if not (it := ship.card.figures):
        return
    lacks = {
        "repairs": ship.mendable,
        "sailors": it.short_crew,
        "food": it.food and it.food.low,
        "shot": it.broadsides_of_shot is not None and it.broadsides_of_shot < 2,
        "her wages paid": it.spirits and it.spirits.owed,
        "a happier crew": it.spirits and it.spirits.mood < 0,
    }
    if wants := [what for what, lacking in lacks.items() if lacking]:
        how = "The yard and the chandler are paid from the chest."
        if lacks["a happier crew"]:
            how = "Back pay, shore leave or a share-out would cheer them."
        if ship.wages:
            how += f" She owes {viewer.money(ship.wages)} in wages."
        port = viewer.url("shipyard:port", ship.card.id)
        yield Errand("anchor", f"{ship.card.name} needs {listing(wants)}", how, "See to her", port)


def _of_the_table(viewer: Viewer, now: Overview) -> Iterator[Errand]:
    ids, fighting = {it.card.id for it in now.fleet}, {it.card.battle for it in now.fleet}
    yield from (_battle(viewer, now, each) for each in now.battles if each.id not in fighting)
    others = [each for each in now.voyages if each.secret or ids.isdisjoint(each.ships)]
    yield from (_voyage(viewer, each) for each in others if not each.secret)
    if not viewer.is_gm:
        return
    if uncharted(viewer):
        how = "Upload a picture of it, set its scale, and add its ports."
        maps = f"{viewer.url('voyages:list')}?maps=on#maps"
        yield Errand("compass", "Your world has no map", how, "Upload a map", maps)
    free = any(not each.card.voyage for each in now.fleet)
    if not now.battles and (free or not now.fleet):
        how = "An enemy comes ready-armed." if free else "Both sides come ready-armed."
        battles = viewer.url("battles:list")
        yield Errand("swords", "Straight to the guns", how, "Start a battle", battles)
    prep = viewer.url("voyages:prep")
    for it in now.due:
        yield Errand("book", it.prep.name, f"{it.when}.", "Play it", prep, secret=True)
    if now.discord_fault:
        webhook = f"{viewer.url('campaigns:options')}#discord"
        dead = "Nothing is posted to Discord", now.discord_fault, "Set a webhook", webhook
        yield Errand("people", *dead)
    yield from (_voyage(viewer, each) for each in others if each.secret)
    if not viewer.campaign.members.filter(is_gm=False).exists():
        how = "They join from their phones, with a code and a name. One laptop works too."
        members = viewer.url("campaigns:members")
        yield Errand("people", "No players yet", how, "Invite players", members)
    if not now.characters:
        how = "Generic hands sail and fight until there are some."
        company = viewer.url("campaigns:company")
        yield Errand("helm", "No characters yet", how, "Add characters", company)
