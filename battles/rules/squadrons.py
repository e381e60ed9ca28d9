"""Who is chosen for each side, before a battle begins."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from msgspec.structs import replace

from battles.rules.battle import MAX_SHIPS
from campaigns.rules.characters import Character
from campaigns.rules.party import Party
from engine.core.state import Refusal, State
from shipyard.rules.ship import Ship


class Squadron(State, frozen=True):
    """Ships of the campaign, and `many` more to be made on the spot if a `hull` is named."""

    ships: tuple[UUID, ...] = ()
    hull: str = ""
    loadout: str = ""
    many: int = 1

    @property
    def size(self) -> int:
        return len(self.ships) + (self.many if self.hull else 0)


def check_sides(ours: Squadron, theirs: Squadron) -> None:
    if not ours.size:
        raise Refusal("Tick a ship for the party, or choose a ready-made one.", "own_hull")
    if not theirs.size:
        raise Refusal("Tick a ship for the enemy, or choose a ready-made one.", "hull")
    if (size := ours.size + theirs.size) > MAX_SHIPS:
        raise Refusal(f"A battle holds {MAX_SHIPS} ships at most, not {size}.", "many")


def in_line(ours: Sequence[Ship], parties: Iterable[Party]) -> list[Ship]:
    """A flagship leads."""
    flagships = {party.flagship for party in parties}
    return sorted(ours, key=lambda ship: ship.id not in flagships)


def brought_aboard(characters: Iterable[Character], line: Sequence[Ship]) -> list[Character]:
    """These characters, aboard the first of the party's own ships. The odds go by this too."""
    lead = next((ship for ship in line if ship.party), line[0])
    return [replace(each, ship=lead.id) for each in characters if not each.lost]
