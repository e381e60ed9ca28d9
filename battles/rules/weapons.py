"""What an attack names: a battery (B11), a division (B18), or a whole side (B19)."""

from collections import Counter
from collections.abc import Sequence

from campaigns.rules.options import Gunnery
from engine.core.state import State
from shipyard.rules.catalogue import Cannon
from shipyard.rules.fit import Fit, Mount


class Weapon(State, frozen=True):
    """`guns` are those that fire, one by one. `reach` is the shortest of their long ranges."""

    key: str
    name: str
    guns: tuple[Cannon, ...]
    pounds: int
    reach: int

    def loaded(self, yards: int, shot: int | None) -> "Weapon | None":
        """As much of it as carries so far and has a round. Shot that is not tracked is None."""
        if self.reach >= yards and (shot is None or shot >= self.pounds):
            return self
        left = self.pounds if shot is None else shot
        guns = []
        for gun in self.guns:
            if gun.long_range >= yards and gun.pounds <= left:
                left -= gun.pounds
                guns.append(gun)
        return _weapon(self.key, self.name, guns) if guns else None

    @property
    def listed(self) -> str:
        """`1 × Short 32, 2 × Long 8`."""
        return ", ".join(f"{n} × {name}" for name, n in Counter(g.name for g in self.guns).items())


def weapons_of(fit: Fit, gunnery: Gunnery) -> tuple[Weapon, ...]:
    """Heaviest first."""
    batteries = sorted(fit.batteries, key=lambda each: (-each.cannon.pounds, -each.cannon.ge))
    if gunnery is Gunnery.BOOK:
        found = [
            _weapon(each.key, _MOUNTS[each.mount], [each.cannon] * each.firing)
            for each in batteries
        ]
        return tuple(sorted(found, key=lambda each: -each.pounds))
    side: list[Cannon] = []
    chasers: list[Cannon] = []
    for each in batteries:
        (side if each.mount is Mount.BROADSIDE else chasers).extend([each.cannon] * each.firing)
    if gunnery is Gunnery.METAL:
        found = [
            _weapon(n, n, guns) for n, guns in (("broadside", side), ("chasers", chasers)) if guns
        ]
        return tuple(sorted(found, key=lambda each: -each.pounds))
    divisions = (
        ("first", "first division", side[::2]),
        ("second", "second division", side[1::2]),
        ("chasers", "chasers", chasers),
    )
    return tuple(_weapon(key, name, guns) for key, name, guns in divisions if guns)


_MOUNTS = {Mount.BROADSIDE: "broadside", Mount.BOW: "bow chasers", Mount.STERN: "stern chasers"}


def _weapon(key: str, name: str, guns: Sequence[Cannon]) -> Weapon:
    pounds = sum([gun.pounds for gun in guns])
    return Weapon(key, name, tuple(guns), pounds, min([gun.long_range for gun in guns]))


def band(gun: Cannon, yards: int) -> int:
    """0 at short range, 1 at medium, 2 at long and 3 beyond."""
    return (yards > gun.short_range) + (yards > gun.medium_range) + (yards > gun.long_range)
