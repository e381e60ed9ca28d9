"""Tons of each good, people and money are conserved, unless the journal says where they went."""

import random
import re
from collections import Counter
from decimal import Decimal

import pytest
from msgspec.structs import replace

from battles.models import BattleRow
from campaigns.context import ActionContext
from campaigns.rules.party import FIRST_PARTY
from engine import history
from engine.actions import runner
from engine.actions.runner import action
from engine.core.names import fold
from engine.models import Event
from engine.viewer import For
from shipyard.actions import chest as purse
from shipyard.models import ProposalRow, ShipRow
from shipyard.rules.crew import ROLES
from shipyard.rules.ship import Lot
from tests.shipyard.helpers import chest, fields_of
from tests.support.factories import ShipFactory, default_catalogue, place
from tests.voyages.support import encounter
from voyages.models import VoyageRow
from voyages.rules.voyage import Stage

GOODS = (
    "Rum",
    "rum",
    "RUM",
    "salvage",
    "Salvage",
    "Açúcar",
    "acucar",
    "Widow’s lace",
    "widow's lace",
)
PEOPLE, MONEY = "people", "money"
NUMBER = r"([\d,.]*\d|none)"
CREW = rf"{NUMBER} (?:sailor|gunner|marine|passenger)"


def figure(text):
    return Decimal(0 if text == "none" else text.replace(",", ""))


def aboard(ship, people=None):
    held = Counter({PEOPLE: ship.aboard.heads if people is None else people})
    for lot in ship.cargo:
        held[fold(lot.name)] += lot.tons
    return held


def holdings(gm):
    """By ship. A battle's people are counted as it began, until its aftermath gives the account."""
    began = {
        status.ship: status.before.people
        for battle in BattleRow.all(gm.campaign, over=False)
        for status in battle.ships
    }
    ships = ShipRow.all(gm.campaign, fate="")
    return {ship.id: aboard(ship, began.get(ship.id)) for ship in ships}, chest(gm)


def told(line):
    """What one line of the journal says has come into play, or has left it."""
    change = Counter()
    heads = sum(map(figure, re.findall(CREW, line)))
    if found := re.match(rf"{NUMBER} t of (.+) (bought|sold) for", line):
        change[fold(found[2])] += figure(found[1]) * (1 if found[3] == "bought" else -1)
    elif found := re.search(rf"takes in {NUMBER} tons? of salvage", line):
        change["salvage"] += figure(found[1])
    elif found := re.search(rf"takes {NUMBER} castaway", line):
        change[PEOPLE] += figure(found[1])
    elif found := re.match(rf"\${NUMBER} (goes into|is paid from) the chest", line):
        change[MONEY] += figure(found[1]) * (1 if found[2] == "goes into" else -1)
    elif line.startswith("Come aboard"):
        change[PEOPLE] += heads
    elif re.match("Put ashore|Dead aboard|Gone with|.* her people go ashore", line):
        change[PEOPLE] -= heads
        for tons, good in re.findall(rf"{NUMBER} t of (.+?)(?=, | and |\.$)", line):
            change[fold(good)] -= figure(tons)
    elif not line.startswith("Proposed"):
        for what, was, now in re.findall(
            rf"(?:: |, | and )([^,:]+?) from {NUMBER} to {NUMBER}", line
        ):
            if what in (*ROLES, PEOPLE) or what.startswith("tons of "):
                good = fold(what.removeprefix("tons of ")) if "tons of" in what else PEOPLE
                change[good] += figure(now) - figure(was)
    return change


def any_step(gm, player, rng):
    """Who presses what: a command, its ids and its form."""
    ships = ShipRow.all(gm.campaign, fate="")
    ship, other = rng.choice(ships), rng.choice(ships)
    good, tons, few = rng.choice(GOODS), rng.randint(1, 9), rng.randint(1, 3)
    more = {"lot.new1.name": good, "lot.new1.tons": tons, "override": "For the test"}
    deal = {"name": good, "tons": tons, "price": 50 * tons, "purse": rng.choice(["chest", "own"])}
    carried = {f"cargo.{lot.name}": 1 for lot in ship.cargo[:2]}
    steps = [
        (gm, "shipyard:trade", [ship.id], deal | {"way": "buy"}),
        (gm, "shipyard:trade", [ship.id], deal | {"way": "sell"}),
        (
            gm,
            "shipyard:muster",
            [ship.id],
            {"sailors": few, "way": rng.choice(["hire", "discharge"])},
        ),
        (gm, "shipyard:move", [ship.id], {"to": other.id, "gunners": few} | carried),
        (gm, "shipyard:commit_refit", [ship.id], fields_of(ship, **more, marines=few)),
        (player, "shipyard:propose", [ship.id], fields_of(ship, **more)),
        (gm, "shipyard:pay_wages", [ship.id], {}),
        (gm, "shipyard:divide_loot", [], {"dollars": 100, "share.a.heads": 7, "share.a.weight": 1}),
        (gm, "voyages:plan", [], {"ships": [ship.id, other.id], "chart": "grid", "prevailing": 90}),
    ]
    if rng.random() < 0.15:
        steps += [
            (gm, "shipyard:sell", [ship.id], {"with_cargo": rng.choice(["on", ""])}),
            (gm, "shipyard:strike_off", [ship.id], {}),
            *[(gm, "battles:start", [], {"ours": [ship.id], "hull": "medium-sloop"})] * 4,
        ]
    steps += [(gm, "shipyard:approve", [each.id], {}) for each in ProposalRow.all(gm.campaign)[:2]]
    for voyage in VoyageRow.all(gm.campaign, stage__in=(Stage.PLOTTING, Stage.AT_SEA))[:2]:
        steps += at_sea(gm, voyage, other, rng)
    for battle in BattleRow.all(gm.campaign, over=False):
        steps += [
            (gm, "battles:play_out" if battle.fighting else "battles:settle", [battle.id], {})
        ] * 9
    return rng.choice(steps)


@action("tests.meet", For.GM)
def meet(ctx: ActionContext, voyage_id, met):
    ctx.begin("Meet something", voyage_id)
    ctx.put(voyage := replace(ctx.get(VoyageRow, voyage_id), encounters=(met,)))
    return voyage


def at_sea(gm, voyage, other, rng):
    if voyage.stage is Stage.PLOTTING:
        name = "weigh_anchor" if voyage.route else "add_legs"
        return [(gm, f"voyages:{name}", [voyage.id], {"legs": "W 9000"})] * 2
    if voyage.today and not voyage.encounters and rng.random() < 0.3:
        met = encounter(rng.choice(["A wreck", "Castaways", "Fever"]))
        voyage = meet(gm.viewer, voyage.id, met).result
    if voyage.encounters:
        return [(gm, "voyages:encounter", [voyage.id, 0], {"verb": "apply"})] * 4
    fate = {"people": rng.choice(["", "boats", other.id])}
    return [
        *[(gm, "voyages:sail_on", [voyage.id], {"days": 9, "on_encounter": "apply"})] * 2,
        (gm, "voyages:abandon", [voyage.id, voyage.convoy[0].ship], fate)
        if rng.random() < 0.3
        else (gm, "voyages:end", [voyage.id], {}),
    ]


def lines_after(gm, head):
    found = history.paragraphs(history.events(gm.viewer, id__gt=head))
    return [line.text for each in found if each.kind != purse.LEDGER for line in each.lines]


def accounted(before, after, lines):
    """What is left of a step's changes when the journal's account of them is taken away."""
    (had, chest_had), (has, chest_has) = before, after
    left = Counter({MONEY: chest_has - chest_had})
    text = " ".join(lines)
    for ship, held in has.items():
        # A ship that is made comes with all aboard her. After a battle, her boats get no row.
        if ship in had or "Her people take to the boats" in text:
            left.update(held)
        else:
            assert re.search("for action|survivors take to the boats", text)
    for held in had.values():
        left.subtract(held)
    for line in lines:
        left.subtract(told(line))
    # Shot that spoils the cargo gives one figure for all of it.
    if spoiled := sum(map(figure, re.findall(rf"loses {NUMBER} t of cargo", text))):
        goods = [good for good in left if good not in (PEOPLE, MONEY)]
        left["cargo"] = sum(left.pop(good) for good in goods) + spoiled
    return {what: amount for what, amount in left.items() if amount}


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_made_or_lost_that_the_journal_does_not_tell(gm, player, monkeypatch, seed):
    rng, done = random.Random(seed), set()
    monkeypatch.setattr(runner, "chance", rng.random)
    purse.adjust_chest(gm.viewer, 10**6, "A fortune")
    boats = (default_catalogue().hulls["longboat"],)
    for number in range(7):
        # An earlier version could leave two lots of one good.
        cargo = tuple(Lot(name, Decimal(5)) for name in rng.sample(GOODS, 4))
        stores = {"provisions": Decimal(rng.choice([0, 2000])), "boats": boats, "cargo": cargo}
        place(
            gm.campaign,
            ShipFactory(
                hull="small-brig", berths=90, party=FIRST_PARTY if number else None, **stores
            ),
        )
    for _ in range(130):
        if not ShipRow.all(gm.campaign, fate=""):
            break
        who, name, ids, form = any_step(gm, player, rng)
        before, head = holdings(gm), Event.objects.latest("id").pk
        status = who.post(name, *ids, **form).status_code
        gm.go_on()
        while gm.pending_action:
            gm.answer("yes")
        lines = lines_after(gm, head)
        assert accounted(before, holdings(gm), lines) == {}, (name, lines)
        done |= {name} if status == 200 else set()
    assert len(done) >= 13
    assert gm.read("campaign") and player.read("campaign")
