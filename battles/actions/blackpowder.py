"""Pistols, muskets and grenades, in a battle or out of one."""

from uuid import UUID, uuid5

from msgspec.structs import replace

from battles.models import INJURIES, FirearmRow
from battles.rules import blackpowder
from battles.rules.blackpowder import Firearm, Lock
from campaigns.actions.characters import own_character
from campaigns.journal import Act, action
from campaigns.models import CharacterRow
from campaigns.rules.characters import CREW
from campaigns.rules.state import Refusal
from campaigns.rules.words import count
from campaigns.tables import roll_tables

POWDER = "powder"


@action()
def shoot(
    act: Act, shooter: UUID | None, gun: str, bonus: int, armour_class: int, cover: bool
) -> None:
    """With no `shooter` it is one of the GM's people, whose gun is not tracked."""
    if shooter is None and not act.viewer.is_gm:
        raise Refusal("Choose a character of yours.", "shooter")
    who = own_character(act, shooter) if shooter else replace(CREW, name="Someone")
    gun_id = uuid5(who.id, gun)
    held = next(iter(act.all(FirearmRow, uid=gun_id)), Firearm(gun_id, gun, who.id))
    if held.lock is not Lock.LOADED:
        raise Refusal(f"{who.name}'s {gun} is {held.lock}.", "gun")
    act.begin(f"{who.name} fires a {gun}")
    [injuries] = roll_tables(act.options, INJURIES)
    armour_class += blackpowder.COVER * cover
    lock = blackpowder.shoot(act.table, who, gun, bonus, armour_class, injuries)
    if shooter:
        act.put(replace(held, lock=lock))
    act.record(act.label, kind=POWDER)


@action()
def tend_gun(act: Act, gun_id: UUID, wounded: bool = False) -> None:
    """Repair a broken gun, or load an empty one. A wound while loading wastes the action."""
    gun = act.get(FirearmRow, gun_id)
    who = own_character(act, gun.owner)
    if gun.lock is Lock.LOADED:
        raise Refusal(f"{who.name}'s {gun.name} is loaded already.")
    broken = gun.lock is Lock.BROKEN
    act.begin(f"{who.name} {'repairs' if broken else 'loads'} a {gun.name}")
    if wounded and not broken:
        act.say(f"A wound interrupts {who.name}. The action is lost, and the {gun.name} is empty.")
    else:
        act.put(replace(gun, lock=Lock.EMPTY if broken else Lock.LOADED))
        act.say(f"The {gun.name} is {'mended, and empty' if broken else 'loaded'}.")
    act.record(act.label, kind=POWDER)


@action()
def explode(act: Act, grenades: int, victims: list[UUID], hands: int) -> None:
    """`hands` are generic crew caught in the blast. A player may name only their own characters."""
    caught = [own_character(act, each) for each in victims]
    caught += [replace(CREW, name=f"Crew {number + 1}") for number in range(hands)]
    act.begin(f"A blast of {count(grenades, 'grenade')}")
    blackpowder.explode(act.table, grenades, caught, *roll_tables(act.options, INJURIES))
    act.record(act.label, kind=POWDER)


@action()
def cannonade(act: Act, victim: UUID | None) -> None:
    who = act.get(CharacterRow, victim) if victim else CREW
    act.begin(f"Artillery is aimed at {who.name}")
    blackpowder.cannonade(act.table, who)
    act.record(act.label, kind=POWDER)
