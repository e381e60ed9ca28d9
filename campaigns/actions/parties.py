"""Founding, naming and joining parties (W3)."""

from uuid import UUID, uuid4

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import Party
from engine.actions.runner import action
from engine.core.names import named
from engine.core.state import Refusal
from engine.viewer import For

MAX_PARTIES = 20


@action("campaigns.add_party", For.GM, concurrent=True)
def add_party(ctx: ActionContext, name: str) -> UUID:
    """It starts with an empty chest, and no ships or characters."""
    if len(ctx.peek(PartyRow)) >= MAX_PARTIES:
        raise Refusal(f"A campaign holds {MAX_PARTIES} parties at most.", "name")
    party = Party(uuid4(), name)
    _refuse_twin(ctx, party)
    ctx.begin(f"Add the party {name}", party.id)
    ctx.say(f"A new party is formed: {name}.")
    ctx.put(party)
    return party.id


@action("campaigns.rename_party", For.GM, concurrent=True)
def rename_party(ctx: ActionContext, party_id: UUID, name: str) -> None:
    before = ctx.get(PartyRow, party_id)
    if name == before.name:
        raise Refusal("That is its name already.", "name")
    _refuse_twin(ctx, party := replace(before, name=name))
    ctx.reserve(before.name)
    ctx.begin(f"Rename {before.called}", party.id)
    ctx.say(f"{before.name} is now called {party.called}.")
    ctx.put(party)


def _refuse_twin(ctx: ActionContext, party: Party) -> None:
    ctx.reserve(party.name)
    if twin := named((each for each in ctx.peek(PartyRow) if each.id != party.id), party.name):
        raise Refusal(f"There is a party named {twin.name} already.", "name")


@action("campaigns.join_party", For.GM, concurrent=True)
def join_party(ctx: ActionContext, character_id: UUID, party_id: UUID) -> None:
    """They stay aboard whichever ship they are on."""
    character, party = ctx.get(CharacterRow, character_id), ctx.get(PartyRow, party_id)
    if character.party == party.id:
        raise Refusal(f"{character.name} is in that party already.", "party")
    ctx.begin(f"{character.name} joins {party.called}", party.id)
    ctx.say(f"{ctx.label}.")
    ctx.put(replace(character, party=party.id))
