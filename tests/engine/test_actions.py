"""What the engine promises to whoever writes an action."""

import uuid

import pytest
from django.db import connection
from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import Campaign, CharacterRow, PartyRow
from campaigns.rules.party import FIRST_PARTY
from engine.actions.runner import ACTIONS, action
from engine.core.state import Refusal
from engine.models.entities import entity_rows
from engine.reading import consistent_read
from engine.transactions import write
from engine.viewer import For
from tests.support.factories import CharacterFactory, place
from tests.support.remote import in_another_thread

SHIP = uuid.uuid4()


@action("tests.change_berths", For.GM)
def change_berths(ctx: ActionContext):
    ctx.begin("Change berths")
    [leaving], [joining] = (ctx.all(CharacterRow, ship=each) for each in (SHIP, None))
    ctx.put(replace(leaving, ship=None), replace(joining, ship=SHIP))
    ctx.put(CharacterFactory(name="New", ship=SHIP))
    return [each.name for each in ctx.all(CharacterRow, ship__in=[SHIP])]


@action("tests.cheat", For.MEMBERS, play=False)
def cheat(ctx: ActionContext):
    ctx.put(replace(ctx.get(PartyRow, FIRST_PARTY), chest=1))


def test_an_actions_queries_see_its_own_writes(gm):
    place(
        gm.campaign, CharacterFactory(name="Leaving", ship=SHIP), CharacterFactory(name="Joining")
    )
    assert change_berths(gm.viewer).result == ["Joining", "New"]


def test_an_action_is_refused_to_those_it_is_not_for(gm, player):
    for viewer in (player.viewer, gm.viewer.as_player()):
        with pytest.raises(Refusal, match="for the GM"):
            change_berths(viewer)


def test_what_is_not_play_can_change_nothing_that_undo_guards(gm):
    with pytest.raises(TypeError, match="only actors' counters"):
        cheat(gm.viewer)


def test_the_names_that_are_saved_never_change():
    assert {row.saved_as for row in entity_rows().values()} >= {
        *("battle", "character", "chart", "design", "firearm"),
        *("party", "proposal", "ship", "voyage"),
    }
    assert {"voyages.sail_day", "battles.next_phase", "campaigns.roll_dice"} <= set(ACTIONS)


@pytest.mark.django_db(transaction=True)
def test_an_action_is_worked_out_without_the_lock_and_again_if_a_write_lands_meanwhile(gm):
    runs = []

    def prepare(campaign):
        runs.append((connection.in_atomic_block, len(CharacterRow.all(campaign))))
        if len(runs) == 1:
            in_another_thread(lambda: place(campaign, CharacterFactory()))
        return lambda: len(runs)

    revision = gm.campaign.revision
    assert write(gm.campaign, prepare) == 2
    assert (runs, gm.campaign.revision) == ([(False, 0), (True, 1)], revision + 2)


@pytest.mark.django_db(transaction=True)
def test_a_page_reads_one_moment_and_holds_no_writer_up(gm):
    with consistent_read():
        before = Campaign.objects.get()
        in_another_thread(lambda: place(before, CharacterFactory()))
        assert (Campaign.objects.get().revision, CharacterRow.all(before)) == (before.revision, [])
    assert len(CharacterRow.all(before)) == 1
