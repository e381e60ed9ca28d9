"""Lining encounters up, which Undo passes by, and playing one in port (W6)."""

from uuid import UUID, uuid4

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import Campaign
from engine.actions.context import missing
from engine.actions.runner import action
from engine.core.state import NOBODY, Refusal
from engine.viewer import For
from shipyard.actions.common import out_of_battle
from shipyard.queries import campaign_date
from voyages.actions.common import mark_played, world_of
from voyages.actions.encounters import bring_in
from voyages.models import PrepRow
from voyages.queries.waters import lined_up
from voyages.rules.encounters import on_the_ship, telling
from voyages.rules.news import GREAT_ENCOUNTER
from voyages.rules.prep import Prep
from voyages.rules.voyage import Posts, Voyage
from world.queries.gazetteer import gazetteer
from world.rules.charts import GRID

MAX_LINED_UP = 200


def still_to_come(campaign: Campaign, prep_id: UUID) -> Prep:
    if prep_id not in lined_up(campaign):
        raise missing(PrepRow)
    return lined_up(campaign)[prep_id]


@action("voyages.line_up", For.GM, recorded=False)
def line_up(ctx: ActionContext, prep: Prep, prep_id: UUID | None = None) -> None:
    """A new one, or with an id in place of that one."""
    prep, others = replace(prep, id=prep_id or uuid4()), lined_up(ctx.campaign)
    if prep_id:
        ctx.get(PrepRow, still_to_come(ctx.campaign, prep_id).id)
    elif len(others) >= MAX_LINED_UP:
        raise Refusal(f"{MAX_LINED_UP} encounters are lined up, which is the most.")
    elif any(replace(each, id=prep.id) == prep for each in others.values()):
        raise Refusal("That very encounter is lined up already.")
    if prep.place and prep.place not in gazetteer(ctx.campaign).places:
        raise Refusal("That place is not on the chart, or not any more.", "at")
    moved = not prep_id or others[prep_id].date != prep.date
    if moved and prep.date and prep.date < campaign_date(ctx.campaign):
        ctx.begin(f"Line up {prep.name}", secret=True)
        past = f"{ctx.viewer.day(prep.date)} is past, so it would be due at once. Go on?"
        ctx.confirm(past, "Line it up")
    ctx.put(prep)
    ctx.say(f"{prep.name} is lined up.")


@action("voyages.drop_prep", For.GM, recorded=False)
def drop_prep(ctx: ActionContext, prep_id: UUID) -> None:
    ctx.remove(prep := ctx.get(PrepRow, still_to_come(ctx.campaign, prep_id).id))
    ctx.say(f"{prep.name} is struck out.")


@action("voyages.play_ashore", For.GM)
def play_ashore(ctx: ActionContext, prep_id: UUID, ship_id: UUID) -> None:
    """Tell the players, and do all that the row says but what needs a voyage."""
    prep, ship = still_to_come(ctx.campaign, prep_id), out_of_battle(ctx, ship_id)
    if not ship.party or ship.voyage:
        raise Refusal(f"{ship.name} is not a party's ship in port.", "ship")
    ctx.begin(prep.name, ship.id)
    ctx.say(telling(prep.row), GREAT_ENCOUNTER)
    world = world_of(ctx, Voyage(NOBODY, "", chart=GRID, convoy=(Posts(ship.id),)))
    for effect in prep.row.effects:
        ship = on_the_ship(effect, ship, world, ctx.roller)
    ctx.put(ship)
    bring_in(ctx, prep.row, ship, ship.location)
    mark_played(ctx, prep.id)
