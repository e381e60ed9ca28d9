"""Play at sea and in battle outlasts a double click, a restart, and a move to another site."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest

from battles.actions import play
from battles.models import BattleRow
from battles.rules import muster
from battles.rules.battle import Duty, Phase
from engine.actions import runner
from engine.core.cards import JOKERS
from tests.battles.support import Fray, at_the_guns, hand
from tests.support.cast import notices
from tests.support.dice import seeded_roller
from tests.support.factories import ShipFactory
from tests.support.remote import seated
from tests.voyages.support import Trip, saved, to_panama
from tests.weathergage.backup.files import exported, imported
from voyages.display import log
from voyages.rules.voyage import Day, Posts


def far_voyage(gm):
    return Trip((0, 10**6), ships=[ShipFactory(provisions=10**6)]).save(gm.campaign)


def test_a_form_sent_twice_at_the_same_instant_happens_once(server, gm):
    voyage, fray = far_voyage(gm), Fray(gm)
    tabs = [seated(server, gm) for _ in range(2)]

    def twice(name, *ids, **form):
        url, form = gm.url(name, *ids), {"base_revision": gm.campaign.revision} | form
        with ThreadPoolExecutor() as both:
            answers = list(both.map(lambda tab: tab.command(url, **form), tabs))
        done, refused = sorted(answers, key=lambda answer: answer.status_code)
        assert (done.status_code, refused.status_code) == (200, 409)
        assert notices(refused)[""]

    twice("voyages:sail", voyage)
    twice("battles:next_phase", fray.id)
    assert (saved(gm, voyage).day.number, fray.battle.phase) == (1, Phase.POSITIONING)
    twice("campaigns:undo", step=gm.steps.back.key)
    assert (saved(gm, voyage).day.number, fray.battle.phase) == (1, Phase.ACTIONS)


def test_the_deck_outlasts_a_restart(server, gm):
    voyage = far_voyage(gm)

    def sail_sixty_days():
        form = {"base_revision": gm.campaign.revision, "days": 60, "on_encounter": "log"}
        seated(server, gm).command(gm.url("voyages:sail_on", voyage), **form)

    sail_sixty_days()
    server.stop()
    server.start()
    sail_sixty_days()
    out = []
    for row in log.whole(gm.viewer, voyage):
        assert row.reading.card not in out
        out = [] if row.reading.card in JOKERS else [*out, row.reading.card]
    assert (saved(gm, voyage).day.number, list(saved(gm, voyage).drawn)) == (120, out)


def test_an_export_in_mid_battle_comes_back_equal_with_its_deck_and_plays_on(gm):
    voyage = far_voyage(gm)
    gm.do("voyages:sail_on", voyage, days=9, on_encounter="log")
    fray = Fray(gm, pcs=[hand()])
    gm.do("battles:play_out", fray.id)
    gm.do("battles:skip", fray.id)

    copy, _ = imported(exported(gm.campaign))
    assert exported(copy.campaign) == exported(gm.campaign)
    assert saved(copy, voyage).drawn == saved(gm, voyage).drawn != ()
    assert BattleRow.find(copy.campaign, fray.id) == fray.battle
    copy.do("battles:play_out", fray.id)
    copy.do("voyages:sail_on", voyage, days=1, on_encounter="log")
    assert (BattleRow.find(copy.campaign, fray.id).turn, fray.battle.turn) == (3, 2)
    assert (saved(copy, voyage).day.number, saved(gm, voyage).day.number) == (10, 9)


@pytest.mark.parametrize(
    ("enemy", "duty", "form", "typed"),
    [(True, Duty.COVER, {}, (1, 10, 1)), (False, Duty.AIM, {"modifier": 1}, (1,))],
)
def test_a_player_can_roll_in_the_midst_of_an_attack_that_only_the_gm_could_make(
    gm, player, enemy, duty, form, typed
):
    pc = hand(player=player.member.uid)
    fray = Fray(gm, pcs=[pc])
    play.declare(player.viewer, fray.id, pc.id, 1, duty)
    gm.set_options(ask_dice=True)
    fray.next(1)
    fray.next(*((20, 10) if enemy else (10, 20)))
    ships = (fray.vixen, fray.petrel) if enemy else (fray.petrel, fray.vixen)
    gm.do(
        "battles:fire", fray.id, ships[0].id, weapon="long-8.broadside", target=ships[1].id, **form
    )
    for answer in typed:
        gm.answer(answer)
    asked = gm.pending_action
    assert asked.question.by == pc.id
    player.do("campaigns:answer", asked.asked, how="app")
    assert not gm.pending_action or gm.pending_action.asked > asked.asked


def test_giving_battle_may_stop_to_ask(gm):
    ship = ShipFactory()
    captain = hand(ship=ship.id, boating=4, bennies=3)
    trip = to_panama(ships=[ship], characters=[captain], convoy=(Posts(ship.id, captain.id),))
    trip.change(today=Day(1, ship.date, "5♣"))
    voyage = trip.save(gm.campaign)
    gm.do("voyages:add_encounter", voyage, title="A squall", effects="storm; sail pirate")
    with patch.object(runner, "chance", lambda: 0.3):
        gm.do("battles:engage", voyage, place=0)
    assert "Bennies" in gm.pending_action.question.prompt


def test_a_fight_that_is_taken_up_again_keeps_nothing_of_its_last_turn():
    fight = at_the_guns(weight_of_metal=True, roller=seeded_roller())
    ours, theirs = fight.vessels
    ours.update_status(laid=True, saved=True, steady=True)
    for signal in (muster.Signal.STRIKE, muster.Signal.RETURN):
        muster.obey(fight, theirs, signal)
    assert not (ours.status.laid or ours.status.saved or ours.status.steady)
