"""The people aboard, counted by role. Characters are not among them."""

from engine.core.state import State
from engine.core.words import count, listing

ROLES = ("sailors", "gunners", "marines", "passengers")


class Crew(State, frozen=True):
    sailors: int = 0
    gunners: int = 0
    marines: int = 0
    passengers: int = 0

    @property
    def hands(self) -> int:
        """Those who work and fight: everyone but passengers."""
        return self.sailors + self.gunners + self.marines

    @property
    def heads(self) -> int:
        return self.hands + self.passengers

    def __add__(self, other: "Crew") -> "Crew":
        return Crew(
            self.sailors + other.sailors,
            self.gunners + other.gunners,
            self.marines + other.marines,
            self.passengers + other.passengers,
        )

    def __sub__(self, other: "Crew") -> "Crew":
        return Crew(
            self.sailors - other.sailors,
            self.gunners - other.gunners,
            self.marines - other.marines,
            self.passengers - other.passengers,
        )

    def __str__(self) -> str:
        counts = {role[:-1]: getattr(self, role) for role in ROLES}
        return listing(count(many, role) for role, many in counts.items() if many) or "no one"

    def share(self, wanted: int, *, passengers: bool = False) -> "Crew":
        """So many of these people, spread over their roles in proportion (B2); all, if too few."""
        counts = [self.sailors, self.gunners, self.marines, self.passengers if passengers else 0]
        return Crew(*apportion(min(wanted, sum(counts)), counts))

    def spared(self, wanted: int) -> "Crew":
        """So many hands to work another ship. Her own sailors are the last that she parts with."""
        others = Crew(0, self.gunners, self.marines).share(wanted)
        return others + Crew(sailors=wanted - others.hands)


def apportion(total: int, weights: list[int]) -> list[int]:
    """Split a whole number by weight. What is left over goes to the largest remainders."""
    whole = sum(weights)
    if total <= 0 or not whole:
        return [0] * len(weights)
    parts = [total * weight // whole for weight in weights]
    remainders = [total * weight % whole for weight in weights]
    for _ in range(total - sum(parts)):
        largest = remainders.index(max(remainders))
        parts[largest] += 1
        remainders[largest] = -1
    return parts
