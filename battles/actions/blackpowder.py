"""Pistols, muskets and grenades, in a battle or out of one."""

from uuid import UUID, uuid5

from msgspec.structs import replace

from battles.models import INJURIES, FirearmRow
from battles.rules import blackpowder
from battles.rules.blackpowder import Firearm, Lock
from campaigns.actions.characters import own_character
from campaigns.context import ActionContext
from campaigns.models import CharacterRow
from campaigns.rules.characters import CREW
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import count
from engine.viewer import For

POWDER = "powder"


@action("battles.shoot", For.MEMBERS)
def shoot(
    ctx: ActionContext, shooter: UUID | None, gun: str, bonus: int, armour_class: int, cover: bool
) -> None:
    """With no `shooter` it is one of the GM's people, whose gun is not tracked."""
    if shooter is None and not ctx.viewer.is_gm:
        raise Refusal("Choose a character of yours.", "shooter")
    who = own_character(ctx, shooter) if shooter else replace(CREW, name="Someone")
    gun_id = uuid5(who.id, gun)
    held = next(iter(ctx.all(FirearmRow, uid=gun_id)), Firearm(gun_id, gun, who.id))
    if held.lock is not Lock.LOADED:
        raise Refusal(f"{who.name}'s {gun} is {held.lock}.", "gun")
    ctx.begin(f"{who.name} fires a {gun}")
    [injuries] = ctx.tables.roll_tables(ctx.options.roll_tables, INJURIES)
    armour_class += blackpowder.COVER * cover
    lock = blackpowder.shoot(ctx.roller, who, gun, bonus, armour_class, injuries)
    if shooter:
        ctx.put(replace(held, lock=lock))
    ctx.record(ctx.label, kind=POWDER)


@action("battles.tend_gun", For.MEMBERS)
def tend_gun(ctx: ActionContext, gun_id: UUID, wounded: bool = False) -> None:
    """Repair a broken gun, or load an empty one. A wound while loading wastes the action."""
    gun = ctx.get(FirearmRow, gun_id)
    who = own_character(ctx, gun.owner)
    if gun.lock is Lock.LOADED:
        raise Refusal(f"{who.name}'s {gun.name} is loaded already.")
    broken = gun.lock is Lock.BROKEN
    ctx.begin(f"{who.name} {'repairs' if broken else 'loads'} a {gun.name}")
    if wounded and not broken:
        ctx.say(f"A wound interrupts {who.name}. The action is lost, and the {gun.name} is empty.")
    else:
        ctx.put(replace(gun, lock=Lock.EMPTY if broken else Lock.LOADED))
        ctx.say(f"The {gun.name} is {'mended, and empty' if broken else 'loaded'}.")
    ctx.record(ctx.label, kind=POWDER)


@action("battles.explode", For.MEMBERS)
def explode(ctx: ActionContext, grenades: int, victims: list[UUID], hands: int) -> None:
    """`hands` are generic crew caught in the blast. A player may name only their own characters."""
    caught = [own_character(ctx, each) for each in victims]
    caught += [replace(CREW, name=f"Crew {number + 1}") for number in range(hands)]
    ctx.begin(f"A blast of {count(grenades, 'grenade')}")
    blackpowder.explode(
        ctx.roller, grenades, caught, *ctx.tables.roll_tables(ctx.options.roll_tables, INJURIES)
    )
    ctx.record(ctx.label, kind=POWDER)


@action("battles.cannonade", For.GM)
def cannonade(ctx: ActionContext, victim: UUID | None) -> None:
    who = ctx.get(CharacterRow, victim) if victim else CREW
    ctx.begin(f"Artillery is aimed at {who.name}")
    blackpowder.cannonade(ctx.roller, who)
    ctx.record(ctx.label, kind=POWDER)
