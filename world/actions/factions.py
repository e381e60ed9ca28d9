"""Factions, and how they stand toward each party (W3)."""

from uuid import UUID, uuid4

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import PartyRow
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.viewer import For
from world.actions.common import for_editing, refuse_twin
from world.models import FactionRow
from world.queries.gazetteer import gazetteer
from world.rules.factions import STANDING, Faction, Flag, Standing

MAX_FACTIONS = 200


def open_faction(ctx: ActionContext, faction_id: UUID) -> Faction:
    return for_editing(ctx, FactionRow, gazetteer(ctx.campaign).factions, faction_id)


@action("world.add_faction", For.GM, concurrent=True)
def add_faction(ctx: ActionContext, name: str, flag: Flag, secret: bool = True) -> UUID:
    factions = gazetteer(ctx.campaign).factions
    if len(factions) >= MAX_FACTIONS:
        raise Refusal(f"A campaign holds {MAX_FACTIONS} factions at most.", "name")
    faction = Faction(uuid4(), name, flag=flag, secret=secret)
    refuse_twin(ctx, faction, None, factions.values())
    ctx.begin(f"Add the faction {name}", faction.id, secret=True)
    ctx.say(f"{name} is a faction{', in secret' if secret else ''}.")
    ctx.put(faction)
    return faction.id


@action("world.change_faction", For.GM)
def change_faction(ctx: ActionContext, faction_id: UUID, name: str, flag: Flag) -> None:
    before = open_faction(ctx, faction_id)
    after = replace(before, name=name, flag=flag)
    if after == before:
        raise Refusal(f"Nothing changes: {name} is as before.")
    refuse_twin(ctx, after, before, gazetteer(ctx.campaign).factions.values())
    ctx.begin(f"Change {before.name}", before.id, secret=True)
    ctx.say(f"{name} is changed.")
    ctx.put(after)


@action("world.show_faction", For.GM)
def show_faction(ctx: ActionContext, faction_id: UUID, secret: bool) -> None:
    faction = open_faction(ctx, faction_id)
    if faction.secret == secret:
        raise Refusal(f"{faction.name} is {'secret' if secret else 'known'} already.")
    ctx.begin(f"{'Hide' if secret else 'Reveal'} {faction.name}", faction.id, secret=secret)
    ctx.say(f"{faction.name} is {'hidden' if secret else 'known'}.")
    ctx.put(replace(faction, secret=secret))


@action("world.remove_faction", For.GM)
def remove_faction(ctx: ActionContext, faction_id: UUID) -> None:
    """Its ports, ships and people are nobody's, until Undo brings it back."""
    faction = open_faction(ctx, faction_id)
    ctx.reserve(f"Faction {faction.name}")
    ctx.begin(f"Remove {faction.name}", faction.id, secret=True)
    ctx.say(f"{faction.name} is no longer a faction.")
    ctx.put(replace(faction, removed=True))


@action("world.set_standing", For.GM)
def set_standing(ctx: ActionContext, faction_id: UUID, party_id: UUID, standing: Standing) -> None:
    faction = open_faction(ctx, faction_id)
    if faction.toward(party_id) is standing:
        raise Refusal(f"{faction.name} is {standing.label} already.")
    ctx.begin(f"The standing of {faction.name}", faction.id, secret=faction.secret)
    stand(ctx, faction, party_id, standing)


def stand(ctx: ActionContext, faction: Faction, party_id: UUID, standing: Standing) -> None:
    party = ctx.rely_on(PartyRow, party_id)
    said = f"{faction.name} is now {standing.label} toward {party.called}."
    ctx.roller.say(said, STANDING, faction, secret=faction.secret)
    ctx.put(faction.with_standing(party.id, standing))


def offer_a_step_down(ctx: ActionContext, faction_id: UUID, party_id: UUID, deed: str) -> None:
    """A party has taken or sunk a ship of theirs. The GM says whether word gets back."""
    faction = gazetteer(ctx.campaign).faction(faction_id)
    if faction is None or faction.toward(party_id) is Standing.HOSTILE:
        return
    now = faction.toward(party_id)
    lower = Standing(now - 1)
    options = {"yes": f"They are now {lower.label}", "keep": f"They stay {now.label}"}
    if ctx.ask_gm(f"{deed} Does word of it reach {faction.called}?", options, "yes") == "yes":
        stand(ctx, open_faction(ctx, faction_id), party_id, lower)
