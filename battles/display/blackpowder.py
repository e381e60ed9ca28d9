"""Who has which firearm, and in what state. None of it is secret."""

from uuid import UUID

from battles.models import FirearmRow
from battles.rules.blackpowder import Lock
from campaigns.models import CharacterRow
from campaigns.viewer import Viewer
from engine.core.state import State


class Holster(State, frozen=True):
    id: UUID
    owner: str
    gun: str
    lock: Lock
    may_tend: bool


class Armoury(State, frozen=True):
    """`characters` are those for whom the viewer may act."""

    characters: list[tuple[UUID, str]]
    holsters: list[Holster]


def armoury(viewer: Viewer) -> Armoury:
    characters = {each.id: each for each in CharacterRow.all(viewer.campaign)}
    return Armoury(
        [(each.id, each.name) for each in characters.values() if viewer.may_act_for(each)],
        [
            Holster(gun.id, owner.name, gun.name, gun.lock, viewer.may_act_for(owner))
            for gun in FirearmRow.all(viewer.campaign)
            if (owner := characters.get(gun.owner))
        ],
    )
