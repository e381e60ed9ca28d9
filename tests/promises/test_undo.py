"""Whatever is played on several ships and parties, each Undo that is offered leaves it whole.

Whole means that every reference holds, and that money, people and goods are what the steps still
in force add up to. Redo then returns exactly.
"""

import random
from collections import Counter

import pytest

from battles.models import BattleRow
from campaigns.actions.parties import add_party
from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import FIRST_PARTY, LEDGER, Posting
from engine import history
from engine.actions import runner, undo
from engine.actions.undo import Verb
from engine.core.names import fold
from engine.models import Event, Step
from engine.models.entities import entity_rows
from engine.models.history import StepState
from shipyard.actions.chest import adjust_chest
from shipyard.models import ProposalRow, ShipRow
from shipyard.queries import campaign_date
from tests.promises.test_conservation import any_step
from tests.support.factories import CharacterFactory, ShipFactory, default_catalogue, place
from voyages.models import VoyageRow
from voyages.rules.voyage import Stage


def everything(gm):
    campaign = gm.campaign
    return {each.id: each for row in entity_rows().values() for each in row.all(campaign)}


def totals(world):
    """Each party's money, and all the people and goods that there are."""
    found = Counter()
    for each in world.values():
        if isinstance(each, PartyRow.holds):
            found[each.id] = each.chest
        elif isinstance(each, ShipRow.holds) and not each.fate:
            found["people"] += each.aboard.heads + each.overboard.heads
            found["food"] += each.provisions
            found["shot"] += each.shot
            for lot in each.cargo:
                found[fold(lot.name)] += lot.tons
    return found


def of_kind(world, row):
    return [each for each in world.values() if isinstance(each, row.holds)]


def assert_references_hold(world):
    afloat = {ship.id: ship for ship in of_kind(world, ShipRow) if not ship.fate}
    for party in of_kind(world, PartyRow):
        assert party.flagship is None or afloat[party.flagship].party == party.id
    for character in of_kind(world, CharacterRow):
        assert character.party in world and character.ship in (None, *afloat)
    for proposal in of_kind(world, ProposalRow):
        assert afloat[proposal.ship].party
    at_sea = {
        posts.ship: voyage.id
        for voyage in of_kind(world, VoyageRow)
        if voyage.stage is Stage.AT_SEA
        for posts in voyage.convoy
    }
    fighting = {
        status.ship: battle.id
        for battle in of_kind(world, BattleRow)
        if not battle.over
        for status in battle.ships
    }
    assert at_sea == {ship.id: ship.voyage for ship in afloat.values() if ship.voyage}
    assert fighting == {ship.id: ship.battle for ship in afloat.values() if ship.battle}
    assert all(ship.party in (None, *world) for ship in afloat.values())


def assert_ledgers_add_up(gm, world):
    balances = Counter()
    for each in history.paragraphs(history.events(gm.viewer, kind=LEDGER)):
        posting = each.data(Posting)
        balances[each.subject] += posting.dollars
        assert balances[each.subject] == posting.balance
    assert all(party.chest == balances[party.id] for party in of_kind(world, PartyRow))


def with_people(gm, player, rng):
    """The steps that move characters, flags and owners, and those that are not play."""
    ship = rng.choice(ShipRow.all(gm.campaign, fate=""))
    party = rng.choice(PartyRow.all(gm.campaign)).id
    who = rng.choice(CharacterRow.all(gm.campaign)).id
    purse = {"party": party, "dollars": 900, "purpose": "Dues", "way": rng.choice(["in", "out"])}
    return rng.choice(
        [
            (gm, "shipyard:embark", [ship.id], {"aboard": [who][: rng.randrange(2)]}),
            (gm, "shipyard:make_flagship", [ship.id], {}),
            (gm, "shipyard:change_hands", [ship.id], {"party": rng.choice([party, ""])}),
            (gm, "shipyard:adjust_chest", [], purse),
            (gm, "shipyard:lie_in_port", [ship.id], {"days": 3}),
            (gm, "campaigns:join_party", [who], {"party": party}),
            (gm, "campaigns:make_character", [], {"name": "Hand", "party": party}),
            (gm, "campaigns:refresh_pools", [], {}),
            (gm, "campaigns:roll_character", [who], {"what": "luck"}),
            (gm, "campaigns:note", [], {"text": "A note"}),
        ]
    )


class Game:
    """Plays, and remembers what each step did to the totals."""

    def __init__(self, gm, player, rng):
        self.gm, self.player, self.rng = gm, player, rng
        self.start, self.effects = totals(everything(gm)), {}
        self.seen = Counter()

    def play(self):
        gm, before = self.gm, totals(everything(self.gm))
        choose = any_step if self.rng.random() < 0.7 else with_people
        who, name, ids, form = choose(gm, self.player, self.rng)
        last = Step.objects.latest("id").pk
        who.post(name, *ids, **form)
        gm.go_on()
        while gm.pending_action:
            gm.answer(app_rolls=True)
        if (step := Step.objects.latest("id").pk) != last:
            self.effects[step] = totals(everything(gm))
            self.effects[step].subtract(before)

    def check(self):
        world, expected = everything(self.gm), self.start.copy()
        for step in Step.objects.filter(state=StepState.IN_FORCE).values_list("id", flat=True):
            expected.update(self.effects.get(step, {}))
        assert totals(world) == expected
        assert_references_hold(world)
        assert_ledgers_add_up(self.gm, world)

    def picture(self):
        told = list(Event.objects.filter(undone=False).values_list("id", flat=True).order_by("id"))
        return everything(self.gm), campaign_date(self.gm.campaign), told

    def take(self, verb, key):
        selection = undo.select(self.gm.campaign, verb, key)
        getattr(undo, verb)(self.gm.viewer, key, selection.digest)
        self.check()
        return selection

    def try_an_undo(self):
        """One that a page offers, or Undo to here. Most are redone at once, and some are left."""
        rng, world = self.rng, everything(self.gm)
        pages = [each.id for row in (ShipRow, VoyageRow, BattleRow) for each in of_kind(world, row)]
        offer = self.gm.steps_of(rng.choice([None, *pages])).back
        in_force = Step.objects.filter(state=StepState.IN_FORCE, pk__in=self.effects)
        recent = list(in_force.order_by("-id").values_list("id", flat=True)[:15])
        if not (offer and recent):
            return
        key = offer.key if rng.random() < 0.6 else str(rng.choice(recent))
        before = self.picture()
        taken = self.take(Verb.UNDO, key)
        self.seen["together" if len(taken.steps) > 1 else "alone"] += 1
        self.seen["out of order"] += in_force.filter(play=True, pk__gt=taken.named).exists()
        if rng.random() < 0.8 or len(taken.steps) > 6:
            self.take(Verb.REDO, self.gm.steps.forward.key)
            assert self.picture() == before

    def try_a_late_redo(self):
        undone = Step.objects.filter(state=StepState.UNDONE).order_by("id")
        if keys := list(undone.values_list("id", flat=True)):
            self.take(Verb.REDO, str(self.rng.choice(keys)))
            self.seen["late redo"] += 1


@pytest.mark.parametrize("seed", range(3))
def test_every_undo_that_is_offered_adds_up_and_redo_returns_exactly(gm, player, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(runner, "chance", rng.random)
    owners = [FIRST_PARTY, add_party(gm.viewer, "The Brethren").result]
    boats = (default_catalogue().hulls["longboat"],)
    for number in range(9):
        owner = [*owners, None][number % 3]
        ship = ShipFactory(hull="small-brig", berths=90, party=owner, boats=boats)
        place(gm.campaign, ship, CharacterFactory(ship=ship.id, party=owner or FIRST_PARTY))
    for party in owners:
        adjust_chest(gm.viewer, 10**6, "A fortune", party=party)
    game = Game(gm, player, rng)
    for _ in range(80):
        if ShipRow.all(gm.campaign, fate=""):
            game.play()
        game.try_an_undo()
        if rng.random() < 0.2:
            game.try_a_late_redo()
    game.check()
    assert gm.read("campaign") and player.read("campaign")
    assert min(game.seen[kind] for kind in ("alone", "together", "out of order", "late redo")) > 0
