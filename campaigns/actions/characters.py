"""Making, claiming and changing characters."""

from typing import Any
from uuid import UUID, uuid4

import msgspec
from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import CharacterRow, Member, PartyRow
from campaigns.rules.callings import starting_figures
from campaigns.rules.characters import (
    TRAITS,
    Attribute,
    Calling,
    Character,
    Skill,
    boating_for,
    intelligence_for,
    trait_name,
)
from campaigns.rules.checks import LUCK_CHECKS, check, luck_check
from campaigns.rules.party import FIRST_PARTY
from campaigns.rules.traits import trait_roll
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import changes, listing
from engine.viewer import For

MAX_CHARACTERS = 200
POOLS = ("luck", "bennies", "rerolls", "hit_points")


def own_character(ctx: ActionContext, character_id: UUID) -> Character:
    """A character for whom the viewer may act."""
    character = ctx.get(CharacterRow, character_id)
    if not ctx.viewer.may_act_for(character):
        raise Refusal(f"{character.name} is not your character.")
    return character


def _check_side(ctx: ActionContext, party: UUID) -> None:
    """Where a party acts for itself, a character in it is a key to its chest."""
    if ctx.viewer.is_gm or not ctx.options.parties_act:
        return
    theirs = {each.party for each in ctx.peek(CharacterRow) if ctx.viewer.plays(each)}
    if theirs and party not in theirs:
        raise Refusal(
            "You play in another party. Only the GM can give you a character in this one."
        )


@action("campaigns.make_character", For.MEMBERS, concurrent=True)
def make_character(ctx: ActionContext, figures: dict[str, Any], party: UUID = FIRST_PARTY) -> UUID:
    """A player's new character is theirs, and anyone's starts aboard their party's flagship."""
    if CharacterRow.rows(ctx.campaign).count() >= MAX_CHARACTERS:
        raise Refusal(f"A campaign holds {MAX_CHARACTERS} characters at most.", "name")
    _check_side(ctx, party)
    defaults: dict[str, Any] = {
        pool: figures[f"full_{pool}"] for pool in POOLS if f"full_{pool}" in figures
    }
    if "boating" in figures:
        defaults["intelligence"] = intelligence_for(figures["boating"])
    if "intelligence" in figures:
        defaults["boating"] = boating_for(figures["intelligence"])
    if calling := figures.get("calling"):
        start = starting_figures(Calling(calling))
        defaults = start | {pool: defaults[pool] for pool in POOLS if pool in defaults}
        figures = figures | {
            "skills": list(dict.fromkeys((*start.get("skills", ()), *figures.get("skills", ()))))
        }
    blank = Character(
        uuid4(),
        "",
        player=None if ctx.viewer.is_gm else ctx.viewer.member.uid,
        party=party,
        ship=ctx.get(PartyRow, party).flagship,
    )
    character = _with(blank, defaults | figures)
    ctx.begin(f"{character.name} signs on", character.id)
    ctx.say(f"{character.name} joins the company.")
    ctx.put(character)
    return character.id


@action("campaigns.correct_character", For.GM, overrules=True)
def correct_character(
    ctx: ActionContext, character_id: UUID, figures: dict[str, Any], note: str
) -> None:
    before = ctx.get(CharacterRow, character_id)
    _change(ctx, before, figures, note)


@action("campaigns.edit_own_character", For.MEMBERS)
def edit_own_character(
    ctx: ActionContext, character_id: UUID, figures: dict[str, Any], note: str
) -> None:
    _change(ctx, own_character(ctx, character_id), figures, note)


def _change(ctx: ActionContext, before: Character, figures: dict[str, Any], note: str) -> None:
    after = _with(before, figures)
    if bool(before.full_hit_points) != bool(after.full_hit_points):
        after = replace(after, hit_points=after.full_hit_points)
    ctx.begin(f"Change {before.name}'s sheet", before.id)
    if changed := changes(_sheet(before), _sheet(after)):
        ctx.say(f"{ctx.viewer.member.name} changes {listing(changed)}. {note}".strip())
    ctx.put(after)


def _with(character: Character, figures: dict[str, Any]) -> Character:
    return msgspec.convert(msgspec.to_builtins(character) | figures, Character)


def _sheet(character: Character) -> dict[str, object]:
    """Its figures, in the words that the sheet itself uses."""
    return {
        "the name": character.name,
        "the rank": character.rank,
        **{trait.title(): trait_name(getattr(character, trait)) for trait in TRAITS},
        **{attribute.short: character.score(attribute) for attribute in Attribute},
        "skills": listing(character.skills),
        "Luck": character.full_luck,
        "Luck now": character.luck,
        "Bennies": character.full_bennies,
        "Bennies now": character.bennies,
        "Reroll dice": character.full_rerolls,
        "Reroll dice now": character.rerolls,
        "healing kit uses": character.kit_uses,
        "hit points": character.full_hit_points,
        "hit points now": character.hit_points,
    }


@action("campaigns.give_character", For.MEMBERS, concurrent=True)
def give_character(ctx: ActionContext, character_id: UUID, player: UUID | None) -> None:
    """The GM gives a character to anyone. A player claims a free one, or gives up their own."""
    character = ctx.get(CharacterRow, character_id)
    members = {each.uid: each.name for each in Member.objects.filter(campaign=ctx.campaign)}
    viewer = ctx.viewer
    if not viewer.is_gm:
        if character.player in members and not viewer.plays(character):
            raise Refusal(f"{members[character.player]} already plays {character.name}.")
        if player not in (None, viewer.member.uid):
            raise Refusal("Only the GM can give a character to someone else.")
    if player:
        _check_side(ctx, character.party)
    if player and player not in members:
        raise Refusal("That player is not in this campaign.", "player")
    if player == character.player:
        raise Refusal(f"Nothing changes: {character.name} is played as before.")
    ctx.begin(f"{members[player] if player else 'No one'} plays {character.name}", character.id)
    ctx.say(f"{ctx.label}.")
    ctx.put(replace(character, player=player))


@action("campaigns.remove_character", For.GM, overrules=True)
def remove_character(ctx: ActionContext, character_id: UUID) -> None:
    character = ctx.get(CharacterRow, character_id)
    ctx.begin(f"Remove {character.name}", character.id)
    purse = f", with {ctx.viewer.money(character.purse)}" if character.purse else ""
    if purse:
        ctx.confirm(f"{character.name} would leave{purse} in their purse. Go on?", "Let them go")
    ctx.say(f"{character.name} leaves the company{purse}.")
    ctx.remove(character)


@action("campaigns.bring_back_character", For.GM, overrules=True)
def bring_back_character(ctx: ActionContext, character_id: UUID) -> None:
    """The GM's word that someone who was lost is alive after all."""
    character = ctx.get(CharacterRow, character_id)
    if not character.lost:
        raise Refusal(f"{character.name} is not lost.")
    ctx.begin(f"Bring {character.name} back", character.id)
    ctx.say(f"{character.name} is alive after all.")
    ctx.put(replace(character, lost=""))


@action("campaigns.refresh_pools", For.GM)
def refresh_pools(ctx: ActionContext) -> None:
    characters = ctx.all(CharacterRow)
    if all(character == character.refreshed() for character in characters):
        raise Refusal("Everyone's Luck, Bennies and Reroll dice are full already.")
    ctx.begin("Refresh Luck, Bennies and Reroll dice")
    ctx.say("Everyone's Luck, Bennies and Reroll dice are full again.")
    ctx.put(*(character.refreshed() for character in characters))


@action("campaigns.roll_for_character", For.MEMBERS, play=False)
def roll_for_character(
    ctx: ActionContext,
    character_id: UUID,
    what: str,
    skill: str = "",
    modifier: int = 0,
    advantage: bool = False,
    disadvantage: bool = False,
) -> None:
    """A trait roll or a check that no other rule has called for."""
    who = own_character(ctx, character_id)
    ctx.begin(f"{who.name} rolls", who.id)
    modifiers = [("modifier", modifier)]
    if what in TRAITS:
        trait_roll(ctx.roller, f"{who.name}'s {what.title()}", who, getattr(who, what), modifiers)
    elif what in LUCK_CHECKS:
        by = LUCK_CHECKS[what]
        prompt = f"{who.name}'s Luck" + (f" ({by.short})" if by else "")
        luck_check(
            ctx.roller, prompt, who, by, modifiers, advantage=advantage, disadvantage=disadvantage
        )
    else:
        attribute, used = Attribute(what), Skill(skill) if skill else None
        prompt = f"{who.name}'s {attribute.short}" + (f" ({used})" if used else "")
        check(
            ctx.roller,
            prompt,
            who,
            attribute,
            used,
            modifiers,
            advantage=advantage,
            disadvantage=disadvantage,
        )
